; The fire effect: averages neighbours in a back buffer, and copies it to the screen.
%include "workload.inc"

prepare:
        mov bp, 1
        ret

round:  mov ds, [back]
        mov si, PIXELS
        mov cx, 2 * WIDTH
.fuel:  mov ax, 25173
        mul bp
        add ax, 13849
        mov bp, ax
        mov [si], ah
        inc si
        loop .fuel

        xor si, si
        xor bh, bh
.burn:  xor ah, ah
        mov al, [si + WIDTH - 1]
        mov bl, [si + WIDTH]
        add ax, bx
        mov bl, [si + WIDTH + 1]
        add ax, bx
        mov bl, [si + 2 * WIDTH]
        add ax, bx
        shr ax, 1
        shr ax, 1
        jz .cold
        dec ax
.cold:  mov [si], al
        inc si
        cmp si, PIXELS
        jb .burn

        xor si, si
        xor di, di
        mov cx, PIXELS / 2
        rep movsw
        ret
