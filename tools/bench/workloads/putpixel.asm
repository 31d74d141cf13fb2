; Fills the screen through a putpixel routine that multiplies.
%include "workload.inc"

prepare:
        ret

round:  xor si, si
.row:   xor cx, cx
.pixel: mov bx, cx
        xor bx, si
        add bl, [rounds_left]
        call putpixel
        inc cx
        cmp cx, WIDTH
        jb .pixel
        inc si
        cmp si, HEIGHT
        jb .row
        ret

; Colour BL at CX, SI.
putpixel:
        push di
        mov ax, WIDTH
        mul si
        add ax, cx
        mov di, ax
        mov [es:di], bl
        pop di
        ret
