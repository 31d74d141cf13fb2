; 11h: fonts for text and for graphics.

VIDEO_GLYPH_SLOT        equ 32          ; bytes for each character in plane 2
VIDEO_FONT_RESIZES      equ 0x10        ; in AL: the rows follow the font's height

video_font:
        VIDEO_SELECT al
        VIDEO_CASE 0x30, video_get_font
        VIDEO_CASE 0x00, video_load_user_font
        VIDEO_CASE 0x10, video_load_user_font
        VIDEO_CASE 0x01, .text_14
        VIDEO_CASE 0x11, .text_14
        VIDEO_CASE 0x02, .text_8
        VIDEO_CASE 0x12, .text_8
        VIDEO_CASE 0x04, .text_16
        VIDEO_CASE 0x14, .text_16
        VIDEO_CASE 0x03, video_select_fonts
        VIDEO_CASE 0x20, video_set_upper_font
        VIDEO_CASE 0x21, video_set_user_graphics_font
        VIDEO_CASE 0x22, .graphics_14
        VIDEO_CASE 0x23, .graphics_8
        VIDEO_CASE 0x24, .graphics_16
        VIDEO_END_SELECT
.text_8:
        mov     bh, 8
        jmp     video_load_rom_font
.text_14:
        mov     bh, 14
        jmp     video_load_rom_font
.text_16:
        mov     bh, 16
        jmp     video_load_rom_font
.graphics_8:
        mov     bh, 8
        jmp     .graphics
.graphics_14:
        mov     bh, 14
        jmp     .graphics
.graphics_16:
        mov     bh, 16
.graphics:
        call    video_find_rom_font
        jmp     video_set_graphics_font

; ES:DI = the ROM's font of height BH.
video_find_rom_font:
        push    cs
        pop     es
        cmp     bh, 14
        mov     di, video_font_8x8
        jb      .done
        mov     di, video_font_8x14
        je      .done
        mov     di, video_font_8x16
.done:  ret

; The font of a mode that has just been set. In text the vector has the 8x8 font, as on IBM's card.
video_load_default_font:
        mov     bh, [BDA_CHARACTER_HEIGHT]
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        jne     .vector
        xor     ax, ax
        xor     bl, bl
        call    video_load_rom_font
        mov     bh, 8
.vector:
        call    video_find_rom_font
        mov     bx, VIDEO_FONT_VECTOR
        jmp     video_set_vector

; 1101h, 1102h, 1104h and the same with VIDEO_FONT_RESIZES: loads block BL with the ROM's font.
video_load_rom_font:
        call    video_find_rom_font
        mov     cx, 256
        xor     dx, dx
        jmp     video_load_font

; 1100h and 1110h: loads block BL with CX glyphs of BH lines from ES:BP, from character DX on.
video_load_user_font:
        mov     di, [bp + VideoCaller.bp]
        ; Falls through.

video_load_font:
        jcxz    .loaded
        push    ax
        push    bx
        push    si
        push    ds
        mov     si, di
        push    es
        pop     ds
        call    video_glyph_slot
        dec     cx
        mov     bl, cl
        mov     ah, 1 << 2
        mov     cx, video_copy_glyphs
        call    video_with_planes
        pop     ds
        pop     si
        pop     bx
        pop     ax
.loaded:
        test    al, VIDEO_FONT_RESIZES
        jnz     video_resize_rows
        ret

; ES:DI = character DL of block BL. Blocks 0-3 are 16 KiB apart, and 4-7 lie between them.
video_glyph_slot:
        mov     ax, 0xA000
        mov     es, ax
        mov     al, VIDEO_GLYPH_SLOT
        mul     dl
        test    bl, 4
        jz      .block
        or      ah, 0x20
.block: mov     dh, bl
        ror     dh, 1
        ror     dh, 1
        and     dh, 0xC0
        or      ah, dh
        xchg    ax, di
        ret

; Copies BL + 1 glyphs of BH lines from DS:SI to the slots from ES:DI on.
video_copy_glyphs:
        xor     ch, ch
.glyph: lea     ax, [di + VIDEO_GLYPH_SLOT]
        mov     cl, bh
        shr     cl, 1
        rep movsw
        adc     cl, cl
        rep movsb
        xchg    ax, di
        sub     bl, 1
        jnc     .glyph
        ret

; Makes the text rows BH lines high, with as many as fit.
video_resize_rows:
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        jne     .done
        mov     cl, bh
        dec     bh
        cmp     bh, VIDEO_GLYPH_SLOT
        jae     .done
        cmp     cl, 2                   ; the count of rows must fit a byte
        jb      .done
        xor     ch, ch
        mov     [BDA_CHARACTER_HEIGHT], cx
        mov     dx, [BDA_CRTC_PORT]
        mov     al, VIDEO_CR_MAX_SCAN
        call    video_read_register
        and     ah, 0xE0
        or      ah, bh
        out     dx, ax
        cmp     dx, VIDEO_MONO_CRTC_PORT
        jne     .rows
        mov     al, VIDEO_CR_UNDERLINE
        mov     ah, bh
        out     dx, ax

.rows:  call    video_count_scan_lines
        shl     bx, 1
        mov     ax, [cs:video_scan_line_counts + bx]
        div     cl
        mov     ch, al
        dec     ax
        mov     [BDA_LAST_ROW], al
        mov     al, ch
        mul     cl
        test    bx, bx
        jnz     .end
        shl     ax, 1                   ; 200 lines are scanned twice
.end:   dec     ax
        mov     ah, al
        mov     al, VIDEO_CR_DISPLAY_END
        out     dx, ax
        mov     al, [BDA_COLUMNS]
        mul     ch
        shl     ax, 1
        inc     ah                      ; IBM leaves 256 bytes between pages
        mov     [BDA_PAGE_SIZE], ax
        mov     cx, VIDEO_UNDERLINE_CURSOR
        jmp     video_set_cursor_shape
.done:  ret

video_scan_line_counts:
        dw      200, 350, 400, 480

; BX = 0, 1, 2 or 3 for a picture of 200, 350, 400 or 480 lines. Changes AX.
video_count_scan_lines:
        push    dx
        xor     bx, bx
        call    video_crtc_port
        mov     al, VIDEO_CR_MAX_SCAN
        call    video_read_register
        test    ah, 0x80
        jnz     .done
        cmp     byte [cs:si + VideoMode.layout], VIDEO_LINEAR
        je      .done
        mov     dx, VIDEO_MISC_READ_PORT ; the sync polarities tell the monitor
        in      al, dx
        inc     bx
        test    al, 0x40
        jz      .done
        inc     bx
        test    al, 0x80
        jz      .done
        inc     bx
.done:  pop     dx
        ret

; 1103h: BL picks the blocks that attribute bit 3 switches between.
video_select_fonts:
        mov     dx, VIDEO_SEQUENCER_PORT
        mov     al, VIDEO_SR_FONTS
        mov     ah, bl
        out     dx, ax
        ret

; 1120h: the CGA's graphics modes take characters from 128 on from ES:BP.
video_set_upper_font:
        mov     di, [bp + VideoCaller.bp]
        mov     bx, VIDEO_UPPER_FONT_VECTOR
        jmp     video_set_vector

; 1121h: graphics modes take glyphs of CX lines from ES:BP.
video_set_user_graphics_font:
        mov     di, [bp + VideoCaller.bp]
        mov     bh, cl
        ; Falls through.

; 1122h to 1124h too. The screen gets DL rows if BL is 0, or 14, 25 or 43 if it is 1, 2 or 3.
video_set_graphics_font:
        mov     [BDA_CHARACTER_HEIGHT], bh
        and     bx, 3
        jz      .rows
        mov     dl, [cs:.counts + bx - 1]
.rows:  dec     dl
        mov     [BDA_LAST_ROW], dl
        mov     bx, VIDEO_FONT_VECTOR
        jmp     video_set_vector
.counts:
        db      14, 25, 43

; 1130h: ES:BP = font BH; CX = the height of the characters on screen; DL = the last row.
video_get_font:
        mov     ax, [BDA_CHARACTER_HEIGHT]
        mov     [bp + VideoCaller.cx], ax
        mov     al, [BDA_LAST_ROW]
        mov     [bp + VideoCaller.dx], al
        cmp     bh, (.end - .fonts) / 2
        jae     .done
        mov     bl, bh
        xor     bh, bh
        shl     bx, 1
        mov     di, [cs:.fonts + bx]
        push    cs
        pop     es
        cmp     bl, .in_rom - .fonts
        jae     .found
        call    video_get_vector
.found: mov     [bp + VideoCaller.bp], di
        mov     [bp + VideoCaller.es], es
.done:  ret
.fonts: dw      VIDEO_UPPER_FONT_VECTOR, VIDEO_FONT_VECTOR
.in_rom:
        dw      video_font_8x14, video_font_8x8, video_font_8x8 + VIDEO_HALF_FONT
        dw      video_no_alternates, video_font_8x16, video_no_alternates
.end:
