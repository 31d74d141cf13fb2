; The same without MUL: 320 * Y is 256 * Y + 64 * Y.
plot:   mov ah, [Y]
        xor al, al
        mov di, ax
        shr ax, 1
        shr ax, 1
        add di, ax
        add di, [X]
        mov al, [Color]
        stosb
        ret
