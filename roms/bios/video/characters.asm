; Writing and reading characters, in any mode.

VIDEO_WITH_ATTRIBUTE    equ 0x09        ; the two functions that write characters
VIDEO_KEEP_ATTRIBUTE    equ 0x0A
VIDEO_TALLEST_GLYPH     equ 32

; 09h and 0Ah: writes character AL, CX times, from the cursor of page BH on. BL is the colour in
; graphics, and for 09h the attribute in text. The cursor stays.
video_write_character:
        call    video_find_cursor
        jcxz    .done
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        je      video_put_text
.glyph: call    video_put_glyph
        call    video_next_cell
        loop    .glyph
.done:  ret

; Moves DH, DL on by one cell, and sets ZF if that begins a row.
video_next_cell:
        inc     dl
        cmp     dl, [BDA_COLUMNS]
        jne     .done
        inc     dh
        xor     dl, dl
.done:  ret

; Writes one character at row DH, column DL as function AH would. Changes AX, CX, DI and ES.
video_put_character:
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        jne     video_put_glyph
        mov     cx, 1
        ; Falls through.

video_put_text:
        push    ax
        call    video_cell_address
        pop     ax
        cmp     ah, VIDEO_WITH_ATTRIBUTE
        jne     .keep
        mov     ah, bl
        rep stosw
        ret
.keep:  stosb
        inc     di
        loop    .keep
        ret

; 08h: AL = the character at the cursor of page BH; AH = its attribute, or 0 in graphics.
video_read_character:
        call    video_find_cursor
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        jne     .graphics
        call    video_cell_address
        mov     ax, [es:di]
        mov     [bp + VideoCaller.ax], ax
        ret
.graphics:
        sub     sp, VIDEO_TALLEST_GLYPH
        mov     di, sp
        call    video_glyph_height
        jcxz    .unknown
        cmp     cx, VIDEO_TALLEST_GLYPH
        ja      .unknown
        call    video_scan_cell
        xor     ax, ax
.try:   mov     bx, sp
        call    video_match_glyph
        je      .found
        inc     al
        jnz     .try
.unknown:
        xor     ax, ax
.found: add     sp, VIDEO_TALLEST_GLYPH
        mov     [bp + VideoCaller.ax], ax
        ret

; Stores at SS:DI which pixels are lit in the CX lines of the cell at DH, DL of page BH.
video_scan_cell:
        mov     al, 8
        mul     dl
        push    ax
        mov     al, cl
        mul     dh
        xchg    ax, dx                  ; y
        mov     bl, cl
        pop     cx                      ; x
.line:  push    di
.pixel: push    ax
        call    video_get_pixel
        neg     al
        pop     ax
        rcl     al, 1
        inc     cx
        test    cl, 7
        jnz     .pixel
        pop     di
        mov     [ss:di], al
        inc     di
        sub     cx, 8
        inc     dx
        dec     bl
        jnz     .line
        ret

; ZF = whether the glyph of character AL is the pattern at SS:BX. Changes BX, CX, DL, DI and ES.
video_match_glyph:
        call    video_find_glyph
.line:  mov     dl, [ss:bx]
        inc     bx
        cmp     dl, [es:di]
        lea     di, [di + 1]
        loope   .line
        ret
