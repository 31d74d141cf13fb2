; Fills the screen of mode MODE with noise for ever. With -DUNCHAINED, mode 13h has 400 planar rows.
; With -DBARS, it fills once and then changes colour 0 on every scan line.
        org 100h
        mov ax, MODE
        int 10h
%ifdef UNCHAINED
        mov dx, 3C4h
        mov ax, 0604h
        out dx, ax
        mov dx, 3D4h
        mov ax, 0014h
        out dx, ax
        mov ax, 0E317h
        out dx, ax
        mov ax, 4009h
        out dx, ax
%endif
%if MODE == 7
        mov ax, 0B000h
%elif MODE < 7
        mov ax, 0B800h
%else
        mov ax, 0A000h
%endif
        mov es, ax

fill:   mov cx, 4000h
        xor di, di
.next:  rol ax, 1
        add ax, 9E37h
        stosw
        loop .next
%ifndef BARS
        jmp fill
%else
bar:    mov dx, 3DAh
.blank: in al, dx
        test al, 1
        jnz .blank
.shown: in al, dx
        test al, 1
        jz .shown
        mov dl, 0C8h
        xor al, al
        out dx, al
        inc dx
        out dx, al
        out dx, al
        inc bx
        mov al, bl
        out dx, al
        jmp bar
%endif
