; Drawing characters in the graphics modes.

; CX = the lines of a glyph.
video_glyph_height:
        mov     cx, 8
        cmp     byte [cs:si + VideoMode.layout], VIDEO_CGA
        je      .done
        mov     cl, [BDA_CHARACTER_HEIGHT]
.done:  ret

; ES:DI = the glyph of character AL, and CX = its lines. The CGA's modes take characters from 128 on
; from a table of their own.
video_find_glyph:
        push    ax
        call    video_glyph_height
        mov     di, VIDEO_FONT_VECTOR
        cmp     byte [cs:si + VideoMode.layout], VIDEO_CGA
        jne     .index
        test    al, al
        jns     .index
        mov     di, VIDEO_UPPER_FONT_VECTOR
        and     al, 0x7F
.index: call    video_get_vector
        mul     cl
        add     di, ax
        pop     ax
        ret

; Draws character AL in colour BL at row DH, column DL of page BH. Changes only DI and ES.
video_put_glyph:
        push    ax
        push    bx
        push    cx
        push    dx
        push    si
        push    bp
        push    ds
        call    video_find_glyph
        jcxz    .done
        push    es
        push    di
        call    video_cell_address
        mov     ax, [BDA_COLUMNS]
        call    video_cells_to_bytes
        xchg    ax, bp
        mov     bh, [cs:si + VideoMode.cell_shift]
        cmp     byte [cs:si + VideoMode.layout], VIDEO_PLANAR
        pop     si
        pop     ds
        mov     ax, video_draw_cga_glyph
        jb      .draw
        mov     ax, video_draw_planar_glyph
        je      .draw
        mov     ax, video_draw_linear_glyph
.draw:  call    ax
.done:  pop     ds
        pop     bp
        pop     si
        pop     dx
        pop     cx
        pop     bx
        pop     ax
        ret

; These draw CX lines from DS:SI at ES:DI, BP bytes apart, in colour BL on colour 0. BH is the
; mode's cell shift.

video_draw_linear_glyph:
        lodsb
        mov     dl, al
%rep 4
        shl     dl, 1
        sbb     al, al
        shl     dl, 1
        sbb     ah, ah
        and     al, bl
        and     ah, bl
        stosw
%endrep
        lea     di, [bp + di - 8]
        loop    video_draw_linear_glyph
        ret

; Set/reset forces zeros into the planes that the colour lacks; the others take the glyph.
video_draw_planar_glyph:
        call    video_open_planes
        mov     al, VIDEO_GR_ENABLE
        mov     ah, bl
        not     ah
        and     ah, 0x0F
        out     dx, ax
        call    video_select_function
.line:  lodsb
        xchg    al, [es:di]             ; the read loads the latches, for XOR
        add     di, bp
        loop    .line
        jmp     video_plain_writes

video_draw_cga_glyph:
        lodsb
        test    bh, bh
        jz      .narrow
        call    .widen
        xchg    al, ah
        call    .store
        inc     di
        mov     al, ah
        call    .store
        dec     di
        jmp     .next
.narrow:
        call    .store
.next:  xor     di, VIDEO_CGA_BANK
        test    cl, 1
        jz      .counted
        add     di, bp                  ; after each odd line
.counted:
        loop    video_draw_cga_glyph
        ret

.store: test    bl, VIDEO_XOR
        jz      .put
        xor     al, [es:di]
.put:   mov     [es:di], al
        ret

; AX = the bits of AL as two-bit pixels of colour BL.
.widen: push    cx
        mov     dl, al
        mov     cx, 8
.bit:   shl     ax, 1
        shl     ax, 1
        shl     dl, 1
        sbb     dh, dh
        and     dh, bl
        and     dh, 3
        or      al, dh
        loop    .bit
        pop     cx
        ret
