        cpu 8086
SIZE    equ 32

; Fills a square with colour AL. Its top left corner is at column SI, row BX.
box:    mov ah, al              ; two pixels in a word
        mov di, ax
        mov ax, 320
        mul bx
        add ax, si
        xchg ax, di             ; DI is the corner, and AX the pixels again
        mov dx, SIZE
.row:   mov cx, SIZE / 2
        rep stosw
        add di, 320 - SIZE
        dec dx
        jnz .row
        ret
