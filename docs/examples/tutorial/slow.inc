        cpu 8086
SIZE    equ 32

; Fills a square with colour AL. Its top left corner is at column SI, row BX.
box:    mov bp, SIZE
.row:   mov cx, SIZE
.dot:   call plot
        inc si
        loop .dot
        sub si, SIZE
        inc bx
        dec bp
        jnz .row
        ret

; Sets the pixel at column SI, row BX to colour AL.
plot:   push ax
        mov ax, 320
        mul bx
        add ax, si
        mov di, ax
        pop ax
        mov [es:di], al
        ret
