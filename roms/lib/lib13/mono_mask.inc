; Converters to transparent sprites, for the routines of mono.inc. These OR the shadow into the
; screen and then clear the white pixels, so each row has a line of shadow and then, for each plane
; that is drawn with it, a line of the pixels to clear.
;
; They take a sprite at DS:SI and its silhouette, a one-bit sprite of the same size, at DS:BX. The
; result goes to DS:DI, and DI ends past it.

%ifdef NEED_mono_mask
lib13_define mono_mask, lib13_mask
        mov ax, 0101h
        jmp lib13_mask
%endif

%ifdef NEED_grey_tall_mask
lib13_define grey_tall_mask, lib13_mask
        mov ax, 0201h
        jmp lib13_mask
%endif

%ifdef NEED_grey_wide_mask
lib13_define grey_wide_mask, lib13_mask
        mov ax, 0102h
        jmp lib13_mask
%endif

; Converts AH pictures that follow each other, each with AL planes side by side.
%ifdef NEED_lib13_mask
lib13_define lib13_mask
        push bp
        push es
        push ds
        pop es
        cld
        mov bp, [si]
        mov dx, [si + 2]
        movsw
        movsw
        add bp, 7
        mov cl, 3
        shr bp, cl                      ; bytes in a line
        jz .done
        test dx, dx
        jz .done
        add bx, 4
.picture:
        push bx
        push dx
.row:   push ax
        mov ah, al
        xchg si, bx
        mov cx, bp
        rep movsb
        xchg si, bx
.plane: sub bx, bp
        mov cx, bp
.byte:  lodsb
        not al
        and al, [bx]
        stosb
        inc bx
        loop .byte
        dec ah
        jnz .plane
        pop ax
        dec dx
        jnz .row
        pop dx
        pop bx
        dec ah
        jnz .picture
.done:  pop es
        pop bp
        ret
%endif
