; Scrolling a window, in any mode.

VIDEO_SCROLL_UP         equ 0x06

; A scroll in terms of memory.
struc VideoScroll
        .first:         resw 1          ; the line that is written first
        .width:         resw 1          ; bytes
        .step:          resw 1          ; to the next line; negative when scrolling down
        .moved:         resw 1          ; lines
        .blanked:       resw 1
        .fill:          resw 1
endstruc

; 06h and 07h: scrolls rows CH to DH, columns CL to DL up or down by AL rows; 0 clears them all. New
; cells get attribute BH, which in graphics is the colour (in the CGA's modes, a byte of pixels).
video_scroll:
        mov     bl, [BDA_ACTIVE_PAGE]
        ; Falls through.

; The same on page BL. Changes AX, BX, CX, DX, DI and ES.
video_scroll_page:
        call    video_clip_window
        jb      .done
        push    bp
        sub     sp, VideoScroll_size
        mov     bp, sp
        call    video_plan_scroll
        call    video_scroll_bank
        cmp     byte [cs:si + VideoMode.layout], VIDEO_CGA
        jne     .finish
        add     word [bp + VideoScroll.first], VIDEO_CGA_BANK
        call    video_scroll_bank
.finish:
        add     sp, VideoScroll_size
        pop     bp
.done:  ret

; Cuts DH, DL to the screen. CF = whether nothing is left.
video_clip_window:
        cmp     dh, [BDA_LAST_ROW]
        jbe     .columns
        mov     dh, [BDA_LAST_ROW]
.columns:
        cmp     dl, [BDA_COLUMNS]
        jb      .check
        mov     dl, [BDA_COLUMNS]
        dec     dl
.check: cmp     dh, ch
        jb      .done
        cmp     dl, cl
.done:  ret

; Fills in the VideoScroll at SS:BP, and loads ES.
video_plan_scroll:
        push    ax
        push    bx
        mov     bl, bh
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        jne     .fill
        mov     bl, ' '
.fill:  mov     [bp + VideoScroll.fill], bx

        mov     bh, dh                  ; becomes the rows to move, and BL those to blank
        sub     bh, ch
        mov     bl, al
        dec     bl
        cmp     bl, bh
        jbe     .counted
        mov     bl, bh
.counted:
        sub     bh, bl
        inc     bl
        call    video_cell_lines
        mul     bl
        mov     [bp + VideoScroll.blanked], ax
        call    video_cell_lines
        mul     bh
        mov     [bp + VideoScroll.moved], ax

        xor     ah, ah
        mov     al, dl
        sub     al, cl
        inc     ax
        call    video_cells_to_bytes
        mov     [bp + VideoScroll.width], ax
        mov     ax, [BDA_COLUMNS]
        call    video_cells_to_bytes
        mov     [bp + VideoScroll.step], ax

        pop     bx
        mov     bh, bl
        pop     ax
        cmp     ah, VIDEO_SCROLL_UP
        jne     .down
        mov     dx, cx
        call    video_cell_address
        mov     [bp + VideoScroll.first], di
        ret
.down:  mov     dl, cl
        inc     dh
        call    video_cell_address
        neg     word [bp + VideoScroll.step]
        add     di, [bp + VideoScroll.step]
        mov     [bp + VideoScroll.first], di
        ret

video_scroll_bank:
        mov     di, [bp + VideoScroll.first]
        cmp     byte [cs:si + VideoMode.layout], VIDEO_PLANAR
        je      .planar
        call    video_move_lines
        jmp     video_blank_lines
.planar:
        call    video_open_planes
        VIDEO_SET VIDEO_GR_MODE, 1      ; copies all planes through the latches
        call    video_move_lines
        mov     dx, VIDEO_GRAPHICS_PORT
        VIDEO_SET VIDEO_GR_MODE, 2      ; takes each byte as a colour
        call    video_blank_lines
        mov     dx, VIDEO_GRAPHICS_PORT
        VIDEO_SET VIDEO_GR_MODE, 0
        ret

; Leaves DI at the first line to blank.
video_move_lines:
        mov     ax, [bp + VideoScroll.step]
        mul     word [bp + VideoScroll.blanked] ; how far away each line's source is
        mov     bl, [cs:si + VideoMode.layout]
        mov     dx, [bp + VideoScroll.moved]
        push    ds
        push    si
        push    es
        pop     ds
        jmp     .test
.line:  mov     si, di
        add     si, ax
        mov     cx, [bp + VideoScroll.width]
        cmp     bl, VIDEO_PLANAR        ; the latches hold only one byte
        je      .bytes
        shr     cx, 1
        rep movsw
        adc     cx, cx
.bytes: rep movsb
        sub     di, [bp + VideoScroll.width]
        add     di, [bp + VideoScroll.step]
.test:  sub     dx, 1
        jnc     .line
        pop     si
        pop     ds
        ret

video_blank_lines:
        mov     ax, [bp + VideoScroll.fill]
        mov     dx, [bp + VideoScroll.blanked]
        jmp     .test
.line:  mov     cx, [bp + VideoScroll.width]
        shr     cx, 1
        rep stosw
        adc     cx, cx
        rep stosb
        sub     di, [bp + VideoScroll.width]
        add     di, [bp + VideoScroll.step]
.test:  sub     dx, 1
        jnc     .line
        ret
