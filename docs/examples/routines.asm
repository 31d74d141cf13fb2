; Three routines for test_routines.c.

; Plots colour AL at column CX of row DX. Changes BX, DX and ES.
putpixel:
        cmp     cx, 320
        jae     .outside
        cmp     dx, 200
        jae     .outside
        mov     bx, 0xA000
        mov     es, bx
        xchg    dh, dl
        mov     bx, dx                  ; y * 256
        shr     dx, 1
        shr     dx, 1
        add     bx, dx                  ; + y * 64
        add     bx, cx
        mov     [es:bx], al
.outside:
        ret

; Sets DAC entry AL to the grey AH.
set_grey:
        mov     dx, 0x3C8
        out     dx, al
        inc     dx
        mov     al, ah
        times 3 out dx, al
        ret

; Waits for the start of a vertical retrace.
wait_retrace:
        mov     dx, 0x3DA
.during:
        in      al, dx
        test    al, 8
        jnz     .during
.before:
        in      al, dx
        test    al, 8
        jz      .before
        ret
