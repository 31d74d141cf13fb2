; A demo that never ends: each frame it turns the palette, draws, beeps and asks for a key.
%include "workload.inc"

prepare:
        xor di, di
.fill:  mov ax, di
        xor al, ah
        stosb
        cmp di, PIXELS
        jb .fill
        in al, 61h
        or al, 3
        out 61h, al
        ret

round:  AWAIT_RETRACE

        inc bp
        mov dl, 0C8h
        xor al, al
        out dx, al
        inc dx
        mov cx, 256
.color: mov ax, bp
        add al, cl
        out dx, al
        shr al, 1
        out dx, al
        not al
        out dx, al
        loop .color

        mov ax, bp
        mov cx, 2 * WIDTH
        rep stosw
        out 42h, al
        mov al, 8
        out 42h, al
        mov ah, 1
        int 16h
        jmp round
