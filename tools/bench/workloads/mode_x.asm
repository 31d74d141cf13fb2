; Mode X: draws columns through the map mask, then copies the page through the latches.
%include "workload.inc"

SEQUENCER equ 3C4h
GRAPHICS equ 3CEh
CRTC    equ 3D4h
ROW     equ WIDTH / 4
PAGE    equ ROW * HEIGHT

prepare:
        mov dx, SEQUENCER
        mov ax, 0604h                   ; chain-4 off
        out dx, ax
        mov dx, CRTC
        mov ax, 0014h                   ; doubleword addressing off
        out dx, ax
        mov ax, 0E317h                  ; byte addressing on
        out dx, ax
        ret

round:  mov dx, SEQUENCER
        xor bx, bx
.column:
        mov cl, bl
        and cl, 3
        mov ax, 0102h
        shl ah, cl
        out dx, ax
        mov di, bx
        shr di, 1
        shr di, 1
        mov al, bl
        mov cx, HEIGHT
.pixel: mov [es:di + PAGE], al
        add di, ROW
        inc ax
        loop .pixel
        inc bx
        cmp bx, WIDTH
        jb .column

        mov ax, 0F02h                   ; all planes
        out dx, ax
        mov dx, GRAPHICS
        mov ax, 4105h                   ; write mode 1
        out dx, ax
        push es
        pop ds
        mov si, PAGE
        xor di, di
        mov cx, PAGE
        rep movsb
        mov ax, 4005h
        out dx, ax
        ret
