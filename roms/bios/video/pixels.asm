; Writing and reading the pixel at column CX, row DX of page BH. As on IBM's card, nothing clips.

; ES:DI = the pixel's byte. Below mode 13h, AH = the mask of its bits and AL = their shift.
video_pixel_address:
        call    video_page_address
        push    cx
        push    dx
        mov     ax, [BDA_COLUMNS]
        call    video_cells_to_bytes
        cmp     byte [cs:si + VideoMode.layout], VIDEO_CGA
        jne     .row
        shr     dx, 1
        jnc     .row
        add     di, VIDEO_CGA_BANK
.row:   mul     dx
        add     di, ax
        cmp     byte [cs:si + VideoMode.layout], VIDEO_LINEAR
        je      .column
        mov     dx, cx
        mov     ah, 1
        mov     al, 7
        cmp     byte [cs:si + VideoMode.cell_shift], 0
        je      .bits
        shl     dx, 1                   ; two bits a pixel
        mov     ah, 3
        dec     al
.bits:  mov     cl, dl
        not     cl
        and     cl, al
        mov     al, cl
        shl     ah, cl
        mov     cl, 3
        shr     dx, cl
        mov     cx, dx
.column:
        add     di, cx
        pop     dx
        pop     cx
        ret

; 0Ch: writes colour AL. Below mode 13h, its bit 7 asks for XOR.
video_write_pixel:
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        je      .done
        mov     bl, al
        call    video_pixel_address
        cmp     byte [cs:si + VideoMode.layout], VIDEO_PLANAR
        jb      .cga
        je      .planar
        mov     [es:di], bl
.done:  ret

.cga:   mov     cl, al
        mov     al, bl
        shl     al, cl
        test    bl, VIDEO_XOR
        jnz     .flip
        xor     al, [es:di]
.flip:  and     al, ah
        xor     [es:di], al
        ret

.planar:
        mov     dx, VIDEO_GRAPHICS_PORT
        mov     al, VIDEO_GR_BIT_MASK
        out     dx, ax
        mov     al, VIDEO_GR_SET_RESET
        mov     ah, bl
        and     ah, 0x0F
        out     dx, ax
        VIDEO_SET VIDEO_GR_ENABLE, 0x0F
        call    video_select_function
        xchg    al, [es:di]
        jmp     video_plain_writes

; 0Dh: AL = the colour.
video_read_pixel:
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        je      .done
        call    video_get_pixel
        mov     [bp + VideoCaller.ax], al
.done:  ret

; AL = the colour. Changes AH, DI and ES.
video_get_pixel:
        call    video_pixel_address
        cmp     byte [cs:si + VideoMode.layout], VIDEO_PLANAR
        jb      .cga
        je      .planar
        mov     al, [es:di]
        ret

.cga:   push    cx
        mov     cl, al
        mov     al, [es:di]
        and     al, ah
        shr     al, cl
        pop     cx
        ret

.planar:
        push    cx
        push    dx
        mov     ch, ah
        xor     cl, cl
        mov     dx, VIDEO_GRAPHICS_PORT
        mov     ah, 3
.plane: mov     al, VIDEO_GR_READ_MAP
        out     dx, ax
        mov     al, [es:di]
        and     al, ch
        neg     al
        rcl     cl, 1
        dec     ah
        jns     .plane
        mov     al, cl
        cmp     word [cs:si + VideoMode.colors], 2
        jne     .read
        and     al, 1                   ; mode 11h has two colours
.read:  pop     dx
        pop     cx
        ret
