; The cursor, pages, and where a character cell lies in memory.

VIDEO_UNDERLINE_CURSOR  equ 0x0607

; 01h: the cursor covers scan lines CH to CL of its cell. Bit 5 of CH hides it.
video_set_cursor_shape:
        mov     [BDA_CURSOR_SHAPE], cx
        test    byte [BDA_VIDEO_CONTROL], VIDEO_CONTROL_RAW_CURSOR
        jnz     .write
        call    video_scale_cursor
.write: mov     al, VIDEO_CR_CURSOR_START
        jmp     video_write_crtc_pair

; Programs give shapes for the CGA's 8-line cell. Turns CX into the like shape in a taller one.
video_scale_cursor:
        mov     al, [BDA_CHARACTER_HEIGHT]
        cmp     al, 8
        jbe     .done
        test    cx, 0xF8F8              ; hidden, or meant for a tall cell
        jnz     .done
        cmp     ch, cl
        ja      .done
        cmp     cl, 3                   ; an overbar
        jbe     .done
        mov     ah, cl
        sub     ah, ch
        mov     cl, al
        dec     cl
        cmp     ah, 2
        jbe     .underline
        cmp     ch, 2                   ; a full block
        jbe     .done
        shr     al, 1
        mov     ch, al
.done:  ret
.underline:
        dec     cl
        mov     ch, cl
        sub     ch, ah
        ret

; DI = where the data area keeps the cursor of page BH.
video_cursor_slot:
        mov     di, bx
        xchg    bl, bh
        xchg    di, bx
        and     di, VIDEO_PAGES - 1
        shl     di, 1
        add     di, BDA_CURSORS
        ret

; 02h: puts the cursor of page BH at row DH, column DL. Changes only AX, DI and ES.
video_set_cursor:
        cmp     bh, VIDEO_PAGES
        jae     .done
        call    video_cursor_slot
        mov     [di], dx
        cmp     bh, [BDA_ACTIVE_PAGE]
        jne     .done
        push    cx
        push    dx
        mov     al, [BDA_COLUMNS]
        mul     dh
        xor     dh, dh
        mov     cx, [BDA_PAGE_START]
        shr     cx, 1
        add     cx, ax
        add     cx, dx
        mov     al, VIDEO_CR_CURSOR
        call    video_write_crtc_pair
        pop     dx
        pop     cx
.done:  ret

; 03h: DH, DL = the row and column of page BH's cursor; CX = its shape.
video_get_cursor:
        call    video_cursor_slot
        mov     ax, [di]
        mov     [bp + VideoCaller.dx], ax
        mov     ax, [BDA_CURSOR_SHAPE]
        mov     [bp + VideoCaller.cx], ax
        ret

; 04h: AH = 0, since a VGA has no light pen.
video_read_light_pen:
        mov     byte [bp + VideoCaller.ax + 1], 0
        ret

; 05h: shows page AL.
video_set_page:
        cmp     al, [cs:si + VideoMode.page_mask]
        ja      .done
        mov     [BDA_ACTIVE_PAGE], al
        mov     bh, al
        call    video_page_address
        mov     [BDA_PAGE_START], di
        mov     cx, di
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        jne     .start
        shr     cx, 1                   ; text is addressed in words
.start: mov     al, VIDEO_CR_START
        call    video_write_crtc_pair
        call    video_find_cursor
        jmp     video_set_cursor
.done:  ret

; Brings page BH into the mode's range, and returns its cursor in DX. Changes DI.
video_find_cursor:
        and     bh, [cs:si + VideoMode.page_mask]
        call    video_cursor_slot
        mov     dx, [di]
        ret

; ES:DI = the start of page BH. Changes AX.
video_page_address:
        mov     es, [cs:si + VideoMode.segment]
        mov     al, bh
        and     al, [cs:si + VideoMode.page_mask]
        cbw
        jz      .done
        push    dx
        mul     word [BDA_PAGE_SIZE]
        pop     dx
.done:  xchg    ax, di
        ret

; AL = how many lines of memory a character cell has; in the CGA's modes, in each bank.
video_cell_lines:
        cmp     byte [cs:si + VideoMode.layout], VIDEO_CGA
        mov     al, 1
        jb      .done
        mov     al, 4
        je      .done
        mov     al, [BDA_CHARACTER_HEIGHT]
.done:  ret

; AX = the bytes that AX character cells are wide.
video_cells_to_bytes:
        push    cx
        mov     cl, [cs:si + VideoMode.cell_shift]
        shl     ax, cl
        pop     cx
        ret

; ES:DI = the cell at row DH, column DL of page BH. Changes AX.
video_cell_address:
        call    video_page_address
        call    video_cell_lines
        mul     dh
        push    dx
        mul     word [BDA_COLUMNS]
        pop     dx
        add     al, dl
        adc     ah, 0
        call    video_cells_to_bytes
        add     di, ax
        ret
