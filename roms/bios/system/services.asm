; INT 11h to 15h and 17h.

FLAG_CARRY              equ 0x01
FLAG_ZERO               equ 0x40
SERIAL_TIMEOUT          equ 0x80
PRINTER_TIMEOUT         equ 0x01

; Ends a handler, giving the caller its own flags but for the one named, which is as it is now.
%macro RETURN_FLAG 2
        push    bp
        mov     bp, sp
        j%+2    %%set
        and     byte [bp + 6], ~%1
        pop     bp
        iret
%%set:  or      byte [bp + 6], %1
        pop     bp
        iret
%endmacro

return_carry:
        RETURN_FLAG FLAG_CARRY, c
return_zero:
        RETURN_FLAG FLAG_ZERO, z

int11_equipment:
        push    ds
        USE_BDA
        mov     ax, [BDA_EQUIPMENT]
        pop     ds
        iret

int12_memory:
        push    ds
        USE_BDA
        mov     ax, [BDA_MEMORY_KIB]
        pop     ds
        iret

int13_disk:
        push    ds
        USE_BDA
        cmp     ah, 1
        je      .status
        HOST    HOST_DISK
        TAKE_TIME 5000
        mov     [BDA_DISK_STATUS], ah
.status:
        mov     ah, [BDA_DISK_STATUS]
        pop     ds
        cmp     ah, 1
        cmc
        jmp     return_carry

; Step rate, head load, motor delay, 512 bytes, 18 sectors, gaps, filler, settling and start times.
floppy_parameters:
        db      0xDF, 0x02, 0x25, 0x02, 18, 0x1B, 0xFF, 0x6C, 0xF6, 0x0F, 0x08

int14_serial:
        MISSING_CALL 0x14
        mov     ax, SERIAL_TIMEOUT << 8
        iret

int17_printer:
        MISSING_CALL 0x17
        mov     ah, PRINTER_TIMEOUT
        iret

int15_system:
        cmp     ah, 0x4F                ; a hook for scan codes: CF set keeps this one
        stc
        je      return_carry
        cmp     ah, 0x83
        je      start_wait_call
        cmp     ah, 0x86
        je      wait_call
        cmp     ah, 0x88                ; the size of extended memory
        je      .zero
        cmp     ah, 0x90                ; hooks for multitasking
        je      .zero
        cmp     ah, 0x91
        je      .zero
        cmp     ah, 0xC0
        je      .configuration
        cmp     ah, 0x10                ; probes for TopView and DESQview, which expect no answer
        je      .absent
        MISSING_CALL 0x15
.absent:
        mov     ah, NOT_SUPPORTED
        stc
        jmp     return_carry
.configuration:
        push    cs
        pop     es
        mov     bx, configuration
.zero:  xor     ax, ax
        jmp     return_carry

configuration:
        dw      8
        db      MODEL, 0, 0
        db      01110000b               ; a second interrupt controller, a calendar, and call 4Fh
        db      0, 0, 0, 0
