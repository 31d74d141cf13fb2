; In each frame turns colour 0 from red to blue half way down the screen.
        org 100h
        mov ax, 13h
        int 10h
frame:  call retrace
        mov bl, 63
        xor bh, bh
        call paint
        mov cx, 3000
.busy:  loop .busy
        xchg bl, bh
        call paint
        jmp frame

retrace:
        mov dx, 3DAh
.out:   in al, dx
        test al, 8
        jnz .out
.in:    in al, dx
        test al, 8
        jz .in
        ret

; Colour 0 gets red from BL and blue from BH.
paint:  mov dx, 3C8h
        xor al, al
        out dx, al
        inc dx
        mov al, bl
        out dx, al
        xor al, al
        out dx, al
        mov al, bh
        out dx, al
        ret
