; The board's ports, and what the system BIOS's handlers share.

MODEL                   equ 0xFA        ; a PS/2 Model 30: an 8086 with a calendar and 101 keys

PORT_MASTER             equ 0x20
PORT_MASTER_MASK        equ 0x21
PORT_TIMER_0            equ 0x40
PORT_TIMER_CONTROL      equ 0x43
PORT_KEYBOARD           equ 0x60
PORT_RTC_INDEX          equ 0x70
PORT_RTC_DATA           equ 0x71
PORT_SLAVE              equ 0xA0
PORT_SLAVE_MASK         equ 0xA1

END_OF_INTERRUPT        equ 0x20
NOT_SUPPORTED           equ 0x86        ; in AH, with CF set

; Points DS at the data area.
%macro USE_BDA 0
        mov     ds, [cs:bda_segment]
%endmacro

; Writes AL = %2 to port %1.
%macro OUT_BYTE 2
        mov     al, %2
        out     %1, al
%endmacro

; Spends %1 turns of a loop (assumed) on work that the host did in no time, so that a program which
; asks for it again and again cannot make an emulated second last minutes.
%macro TAKE_TIME 1
        push    cx
        mov     cx, %1
%%turn: loop    %%turn
        pop     cx
%endmacro

%macro PUSH_EACH 1-*
%rep %0
        push    %1
%rotate 1
%endrep
%endmacro

; Takes the same list as PUSH_EACH.
%macro POP_EACH 1-*
%rep %0
%rotate -1
        pop     %1
%endrep
%endmacro
