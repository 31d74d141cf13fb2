global fill

segment code
fill:   mov cx, 0A000h          ; AL is the colour
        mov es, cx
        xor di, di
        mov cx, 64000
        rep stosb
        ret
