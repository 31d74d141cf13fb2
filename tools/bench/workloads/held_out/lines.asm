; Bresenham's lines in a fan, reading and changing video memory.
%include "workload.inc"

prepare:
        ret

round:  mov bp, HEIGHT - 1
.line:  xor di, di
        mov cx, WIDTH
        mov si, -(WIDTH / 2)
        mov ax, bp
.pixel: xor [es:di], al
        inc di
        add si, bp
        js .level
        sub si, WIDTH
        add di, WIDTH
.level: loop .pixel
        dec bp
        jnz .line
        ret
