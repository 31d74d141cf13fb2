; A scaler that writes each row's step and each span's colour into its own instructions.
%include "workload.inc"

SPAN    equ 16

prepare:
        ret

round:  xor di, di
        mov bp, HEIGHT
.row:   lea ax, [bp + 100]
        mov [.step + 2], ax
        xor bx, bx
        mov si, WIDTH / SPAN
.span:  inc byte [.shade + 1]
        mov cx, SPAN
        jmp short .step                 ; empties the queue
.step:  add bx, strict word 0
        mov al, bh
.shade: xor al, 0
        stosb
        loop .step
        dec si
        jnz .span
        dec bp
        jnz .row
        ret
