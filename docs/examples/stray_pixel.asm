; Draws a box in a back buffer and shows it, ten times. One pixel comes out wrong.
        org 100h
start:  mov ax, 13h
        int 10h
        mov ax, cs
        add ax, 1000h
        mov [back], ax
.frame: mov es, [back]
        mov di, 50 * 320 + 100
        call box
        call show
        dec word [frames]
        jnz .frame
.wait:  mov ah, 0
        int 16h
        ret

; A green box of 40x20 at ES:DI.
box:    mov al, 2
        mov dx, 20
.row:   mov cx, 40
        rep stosb
        add di, 320 - 40
        dec dx
        jnz .row
        mov [es:di], al                 ; one row too far
        ret

show:   push ds
        mov ds, [back]
        mov ax, 0A000h
        mov es, ax
        xor si, si
        xor di, di
        mov cx, 32000
        rep movsw
        pop ds
        ret

back:   dw 0
frames: dw 10
