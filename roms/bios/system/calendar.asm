; INT 1Ah's calls for the calendar clock, in BCD.

RTC_SECOND              equ 0x00
RTC_MINUTE              equ 0x02
RTC_HOUR                equ 0x04
RTC_DAY                 equ 0x07
RTC_MONTH               equ 0x08
RTC_YEAR                equ 0x09
RTC_B                   equ 0x0B
RTC_C                   equ 0x0C
RTC_CENTURY             equ 0x32
RTC_SPARE               equ 0x0E        ; stands for the daylight-saving flag, which stays as set

%macro RTC_READ 2
        OUT_BYTE PORT_RTC_INDEX, %2
        in      al, PORT_RTC_DATA
%ifnidn %1, al
        mov     %1, al
%endif
%endmacro

%macro RTC_WRITE 2
        OUT_BYTE PORT_RTC_INDEX, %2
        OUT_BYTE PORT_RTC_DATA, %1
%endmacro

; Applies %1 to CH, CL, DH and DL with four registers of the clock.
%macro RTC_EACH 5
        %1      ch, %2
        %1      cl, %3
        %1      dh, %4
        %1      dl, %5
        jmp     .done
%endmacro

calendar_call:
        cmp     ah, 5
        jbe     .known
        MISSING_CALL 0x1A
        stc
        jmp     return_carry
.known: push    ax
        cmp     ah, 3
        je      .set_time
        ja      .date
        RTC_EACH RTC_READ, RTC_HOUR, RTC_MINUTE, RTC_SECOND, RTC_SPARE
.set_time:
        RTC_EACH RTC_WRITE, RTC_HOUR, RTC_MINUTE, RTC_SECOND, RTC_SPARE
.date:  cmp     ah, 5
        je      .set_date
        RTC_EACH RTC_READ, RTC_CENTURY, RTC_YEAR, RTC_MONTH, RTC_DAY
.set_date:
        RTC_EACH RTC_WRITE, RTC_CENTURY, RTC_YEAR, RTC_MONTH, RTC_DAY
.done:  pop     ax
        clc
        jmp     return_carry
