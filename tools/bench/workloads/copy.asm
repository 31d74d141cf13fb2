; Block moves: clears a back buffer, then copies it to the screen whole and in short rows.
%include "workload.inc"

prepare:
        ret

round:  mov bp, 8
        mov ds, [back]
.frame: push es
        push ds
        pop es
        xor di, di
        mov ax, bp
        mov cx, PIXELS / 2
        rep stosw
        pop es

        xor si, si
        xor di, di
        mov cx, PIXELS / 2
        rep movsw

        xor si, si
        mov di, 33
        mov dx, HEIGHT
.row:   mov cx, 64
        rep movsb
        add di, WIDTH - 64
        dec dx
        jnz .row
        dec bp
        jnz .frame
        ret
