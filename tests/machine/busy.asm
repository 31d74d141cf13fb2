; Uses every device at once, so that any slip in timing or replay changes memory, sound or picture.

        mov     ax, 0x13
        int     0x10
        HOOK    8, timer
        mov     al, 0x36
        out     0x43, al
        mov     al, 0x77
        out     0x40, al
        mov     al, 0x0B
        out     0x40, al
        mov     ax, 0x0C
        mov     cx, 0x7F
        mov     dx, mouse
        int     0x33
        mov     ax, 1
        int     0x33
        mov     al, 3
        out     0x61, al
        mov     ax, 0xA000
        mov     es, ax

next:   in      al, 0x40
        call    stir
        mov     dx, 0x201               ; stubbed
        in      al, dx
        call    stir
        mov     dx, 0x3DA
        in      al, dx
        call    stir
        out     0x42, al
        mov     dx, 0x3C9
        out     dx, al
        mov     cx, 150
        rep     stosb
        mov     [patched + 1], al
        inc     word [turns]
        test    byte [turns], 63
        jnz     next
        mov     dx, 0x3DA
retrace:
        in      al, dx
        test    al, 8
        jz      retrace
        mov     ah, 6                   ; redirected input, then keys
        mov     dl, 0xFF
        int     0x21
        jz      next
        call    stir
        and     al, 15
        add     al, 'a'
        mov     dl, al
        mov     ah, 2
        int     0x21
        cmp     word [turns], 64 * 8
        jb      next
%ifdef LATER
        shl     ax, 3
%endif
        jmp     next

stir:   add     ax, [cs:mix]
        rol     ax, 1
patched:
        xor     al, 0
        mov     [cs:mix], ax
        ret

timer:  push    ax
        mov     ax, di
        call    stir
        mov     al, 0x20
        out     0x20, al
        pop     ax
        iret

mouse:  add     ax, cx
        call    stir
        retf

mix:    dw      1
turns:  dw      0
