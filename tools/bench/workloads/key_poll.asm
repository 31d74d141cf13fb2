; Asks the BIOS for a key until 18 timer ticks have passed.
%include "workload.inc"

TICKS   equ 46Ch

prepare:
        ret

round:  xor ax, ax
        mov ds, ax
        mov bx, [TICKS]
        add bx, 18
.ask:   mov ah, 1
        int 16h
        cmp bx, [TICKS]
        jne .ask
        ret
