; Writing text as a terminal does, with control codes, wrapping and scrolling.

VIDEO_STRING_MOVES      equ 0x01        ; in AL of function 13h
VIDEO_STRING_ATTRIBUTES equ 0x02

VIDEO_BELL_DIVISOR      equ 1193182 / 896
VIDEO_BELL_FRAMES       equ 14          ; a fifth of a second on every machine

; 0Eh: types character AL on the page shown. BL is the colour in graphics.
video_teletype:
        mov     bh, [BDA_ACTIVE_PAGE]
        call    video_find_cursor
        mov     ah, VIDEO_KEEP_ATTRIBUTE
        call    video_type
        jmp     video_set_cursor

; 13h: types CX characters from ES:BP at row DH, column DL of page BH. Bit 0 of AL moves the cursor
; to the end. With bit 1 each character has its attribute after it; otherwise all have BL.
video_write_string:
        jcxz    .done
        and     bh, [cs:si + VideoMode.page_mask]
        mov     di, [bp + VideoCaller.bp]
.next:  mov     es, [bp + VideoCaller.es]
        mov     al, [es:di]
        inc     di
        test    byte [bp + VideoCaller.ax], VIDEO_STRING_ATTRIBUTES
        jz      .type
        mov     bl, [es:di]
        inc     di
.type:  push    cx
        push    di
        mov     ah, VIDEO_WITH_ATTRIBUTE
        call    video_type
        pop     di
        pop     cx
        loop    .next
        test    byte [bp + VideoCaller.ax], VIDEO_STRING_MOVES
        jnz     video_set_cursor
.done:  ret

; Types AL at DH, DL as function AH would write it, and moves DH, DL on. Changes AX, CX, DI and ES.
; As in IBM's ROM, only leaving the last column wraps, and only leaving the last row scrolls. A
; cursor that is already off the screen just moves on.
video_type:
        cmp     al, 13
        ja      .print
        je      .return
        cmp     al, 10
        je      .line_feed
        cmp     al, 8
        je      .backspace
        cmp     al, 7
        je      video_ring_bell
.print: call    video_put_character
        call    video_next_cell
        jz      .new_row
        ret
.line_feed:
        inc     dh
.new_row:
        mov     al, [BDA_LAST_ROW]
        inc     ax
        cmp     dh, al
        je      video_make_room
        ret
.backspace:
        sub     dl, 1
        jnc     .done
.return:
        xor     dl, dl
.done:  ret

; Scrolls page BH up by a row, and puts DH on the last. In text, the new row continues the
; attribute that is at the cursor.
video_make_room:
        mov     dh, [BDA_LAST_ROW]
        push    bx
        push    dx
        xor     cx, cx
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        jne     .scroll
        call    video_cell_address
        mov     ch, [es:di + 1]
.scroll:
        mov     bl, bh
        mov     bh, ch
        xor     cx, cx
        mov     dl, 0xFF
        mov     ax, VIDEO_SCROLL_UP << 8 | 1
        call    video_scroll_page
        pop     dx
        pop     bx
        ret

; Changes AX and CX.
video_ring_bell:
        push    dx
        mov     al, 0xB6                ; timer 2, both bytes, square wave
        out     0x43, al
        mov     al, VIDEO_BELL_DIVISOR & 0xFF
        out     0x42, al
        mov     al, VIDEO_BELL_DIVISOR >> 8
        out     0x42, al
        in      al, 0x61
        push    ax
        or      al, 0x03                ; the timer's gate and the speaker
        out     0x61, al
        call    video_crtc_port
        add     dx, VIDEO_STATUS_FROM_CRTC
        mov     cx, VIDEO_BELL_FRAMES
.retrace:
        in      al, dx
        test    al, 0x08
        jnz     .retrace
.picture:
        in      al, dx
        test    al, 0x08
        jz      .picture
        loop    .retrace
        pop     ax
        out     0x61, al
        pop     dx
        ret
