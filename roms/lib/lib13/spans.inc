; Transparent sprites stored as their runs of opaque pixels, so that no pixel is tested and the
; holes cost nothing. After `dw width, height` (at most 320 by 200), each span is:
;       dw skip         bytes of the surface from the end of the last span, or from the top left
;       db length       1 to 255, all in one row
;       db pad          0, and only if the length is even
;       db pixels...
; `dw 0, 0` ends the list. Every span is a whole number of words.

; Anywhere. A sprite that crosses an edge takes a slower way.
%ifdef NEED_blit_spans_clipped
lib13_define blit_spans_clipped, blit_spans, lib13_clip, lib13_copy_rows
        mov ax, SCREEN_WIDTH
        sub ax, [si]
        cmp di, ax
        ja .edge
        mov ax, SCREEN_HEIGHT
        sub ax, [si + 2]
        cmp bx, ax
        ja .edge
        jmp blit_spans
.edge:  cmp di, SCREEN_WIDTH
        jge .done
        cmp bx, SCREEN_HEIGHT
        jge .done
        cld
        add si, 4
        xor dx, dx                      ; the column in the sprite
.span:  lodsw
        add dx, ax
.wrap:  cmp dx, SCREEN_WIDTH
        jb .length
        sub dx, SCREEN_WIDTH
        inc bx
        jmp .wrap
.length:
        lodsb
        xor ah, ah
        xchg cx, ax
        jcxz .done
        inc si
        shr cx, 1
        sbb ax, ax
        add si, ax                      ; back again if there is no pad
        shl cx, 1
        sub cx, ax
        cmp bx, SCREEN_HEIGHT
        jb .draw
.next:  add si, cx
        add dx, cx
        jmp .span
.done:  ret
.draw:  push bx
        push cx
        push dx
        push si
        push di
        add di, dx
        mov dx, 1
        call lib13_clip
        jc .drawn
        lib13_address
        call lib13_copy_rows
.drawn: pop di
        pop si
        pop dx
        pop cx
        pop bx
        jmp .next
%endif

%ifnmacro lib13_next_span
; Leaves the span's words in CX, CF set if AH is a pixel, and ZF set if there are no words.
%macro lib13_next_span 0
        lodsw
        add di, ax
        lodsw
        mov cl, al
        shr cl, 1
%endmacro
%endif

; The sprite must lie on the screen. The loop is written twice, so that a span takes one jump.
%ifdef NEED_blit_spans
lib13_define blit_spans
        cld
        lib13_address
        add si, 4
        xor cx, cx
        jmp .next
        align 2
.odd:   mov al, ah
        stosb
        rep movsw
.next:  lib13_next_span
        jc .odd
        jz .done
.even:  rep movsw
        lib13_next_span
        jc .odd
        jnz .even
.done:  ret
%endif

; Converts the image at DS:SI, in which colour 0 is transparent, to spans at DS:DI. DI ends past
; them. They take at most 8 + 2 * (width + 1) * height bytes.
%ifdef NEED_spans_make
lib13_define spans_make
        push bp
        push es
        push ds
        pop es
        mov bp, [si]
        mov dx, [si + 2]
        cld
        movsw
        movsw
        xor bx, bx                      ; the skip so far
        jmp .more
.row:   mov cx, bp
.seek:  jcxz .next
        cmp byte [si], 0
        jne .span
        inc si
        inc bx
        dec cx
        jmp .seek
.span:  xchg ax, bx
        stosw
        xor bx, bx
.count: inc bx
        dec cx
        jz .copy
        cmp bl, 255
        je .copy
        cmp byte [bx + si], 0
        jne .count
.copy:  push cx
        mov ax, bx
        mov cx, bx
        shr cx, 1
        jnc .head
        mov ah, [si]
        inc si
.head:  stosw
        rep movsw
        pop cx
        xor bx, bx
        jmp .seek
.next:  sub bx, bp
        add bx, SCREEN_WIDTH
.more:  dec dx
        jns .row
        xor ax, ax
        stosw
        stosw
        pop es
        pop bp
        ret
%endif
