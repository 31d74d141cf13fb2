; Plots the pixel at X, Y in the colour Color.
plot:   mov ax, 320
        mul word [Y]
        add ax, [X]
        mov di, ax
        mov al, [Color]
        stosb
        ret
