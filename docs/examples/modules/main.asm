extern fill

segment code
..start:
        mov ax, 13h
        int 10h
        mov al, 2
        call fill
        mov ax, 4C00h
        int 21h

segment stack stack
        resb 256
