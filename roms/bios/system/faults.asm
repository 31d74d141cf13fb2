; Vectors that a program has left alone.

OPCODE_INT              equ 0xCD

missing_interrupt:
        HOST    HOST_MISSING_INTERRUPT
just_return:
        iret

reboot:
        HOST    HOST_REBOOT

; Returning from a fault would run the same instruction again, or go on with a wrong result.
%macro FAULT 2
%1:     mov     al, %2
        HOST    HOST_FAULT
%endmacro

        FAULT   divide_error, 0
        FAULT   bound_range, 5
        FAULT   invalid_opcode, 6
        FAULT   no_coprocessor, 7
        FAULT   stack_fault, 12
        FAULT   general_fault, 13

; IBM gave vector 5 to Print Screen before Intel gave it to BOUND. There is no printer.
bound_or_print_screen:
        push    bp
        mov     bp, sp
        push    ds
        lds     bp, [bp + 2]
        cmp     word [ds:bp - 2], 5 << 8 | OPCODE_INT
        pop     ds
        pop     bp
        jne     bound_range
        iret
