; The attribute palette and the DAC.

VIDEO_PALETTE_SIZE      equ 16
VIDEO_AR_BLINK          equ 0x08        ; in VIDEO_AR_MODE
VIDEO_AR_SMALL_PAGES    equ 0x80

; 0Bh: the CGA's colour register. BH = 0: BL is the border, in graphics the background too, and its
; bit 4 brightens colours 1 to 3. BH = 1: BL picks their palette. As in IBM's ROM, every graphics
; mode is taken for a four-colour one, and the monochrome modes ignore the call.
video_cga_palette:
        test    byte [BDA_VIDEO_CONTROL], VIDEO_CONTROL_MONO
        jnz     .done
        mov     al, [BDA_CGA_PALETTE]
        test    bh, bh
        jnz     .choose
        xor     al, bl
        and     al, 0xE0
        xor     al, bl
        mov     [BDA_CGA_PALETTE], al
        mov     ah, bl                  ; the 200-line palette has intensity in bit 4
        and     ah, 0x0F
        test    ah, 0x08
        jz      .border
        xor     ah, 0x18
.border:
        mov     al, VIDEO_AR_OVERSCAN | VIDEO_AR_SHOW
        call    video_write_attribute
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        je      .done
        mov     al, 0
        call    video_write_attribute
        jmp     .foreground
.choose:
        cmp     byte [cs:si + VideoMode.layout], VIDEO_TEXT
        je      .done
        and     al, ~VIDEO_CGA_CYAN & 0xFF
        shr     bl, 1
        jnc     .chosen
        or      al, VIDEO_CGA_CYAN
.chosen:
        mov     [BDA_CGA_PALETTE], al
.foreground:
        mov     bh, [BDA_CGA_PALETTE]
        mov     ah, bh
        and     ah, VIDEO_CGA_BRIGHT
        test    bh, VIDEO_CGA_CYAN
        jz      .colors
        inc     ah                      ; adds blue
.colors:
        mov     bl, 1
.color: add     ah, 2                   ; green, red, then both
        mov     al, bl
        call    video_write_attribute
        inc     bl
        cmp     bl, 4
        jb      .color
.done:  ret

; 10h
video_palette:
        VIDEO_SELECT al
        VIDEO_CASE 0x10, video_set_dac_entry
        VIDEO_CASE 0x12, video_set_dac_block
        VIDEO_CASE 0x00, video_set_palette_register
        VIDEO_CASE 0x01, video_set_overscan
        VIDEO_CASE 0x02, video_set_palette
        VIDEO_CASE 0x03, video_set_blinking
        VIDEO_CASE 0x07, video_get_palette_register
        VIDEO_CASE 0x08, video_get_overscan
        VIDEO_CASE 0x09, video_get_palette
        VIDEO_CASE 0x13, video_set_color_page
        VIDEO_CASE 0x15, video_get_dac_entry
        VIDEO_CASE 0x17, video_get_dac_block
        VIDEO_CASE 0x18, video_set_dac_mask
        VIDEO_CASE 0x19, video_get_dac_mask
        VIDEO_CASE 0x1A, video_get_color_page
        VIDEO_CASE 0x1B, video_gray_dac_block
        VIDEO_END_SELECT

; 1001h: the overscan colour becomes BH.
video_set_overscan:
        mov     bl, VIDEO_AR_OVERSCAN | VIDEO_AR_SHOW
        ; Falls through.

; 1000h: attribute register BL becomes BH.
video_set_palette_register:
        xchg    ax, bx
        jmp     video_write_attribute

; 1008h: BH = the overscan colour.
video_get_overscan:
        mov     bl, VIDEO_AR_OVERSCAN
        ; Falls through.

; 1007h: BH = attribute register BL.
video_get_palette_register:
        mov     al, bl
        or      al, VIDEO_AR_SHOW
        call    video_read_attribute
        mov     [bp + VideoCaller.bx + 1], ah
        ret

; 1002h: loads the 16 palette registers and the overscan colour from ES:DX.
video_set_palette:
        mov     di, dx
        xor     bl, bl
.next:  call    video_next_palette_register
        mov     ah, [es:di]
        inc     di
        call    video_write_attribute
        cmp     bl, VIDEO_PALETTE_SIZE
        jbe     .next
        ret

; 1009h: stores the same at ES:DX.
video_get_palette:
        mov     di, dx
        xor     bl, bl
.next:  call    video_next_palette_register
        or      al, VIDEO_AR_SHOW
        call    video_read_attribute
        mov     al, ah
        stosb
        cmp     bl, VIDEO_PALETTE_SIZE
        jbe     .next
        ret

; AL = the register for byte BL of such a list. Counts BL on.
video_next_palette_register:
        mov     al, bl
        inc     bl
        cmp     al, VIDEO_PALETTE_SIZE
        jb      .done
        mov     al, VIDEO_AR_OVERSCAN
.done:  ret

; Sets the bits BH of the attribute mode register if bit 0 of BL is set, and clears them otherwise.
video_switch_attribute_mode:
        mov     al, VIDEO_AR_MODE | VIDEO_AR_SHOW
        call    video_read_attribute
        or      ah, bh
        test    bl, 1
        jnz     video_write_attribute
        xor     ah, bh
        jmp     video_write_attribute

; 1003h: bit 7 of an attribute blinks (BL = 1) or brightens the background (BL = 0).
video_set_blinking:
        and     byte [BDA_CGA_MODE], ~VIDEO_CGA_BLINK & 0xFF
        test    bl, 1
        jz      .write
        or      byte [BDA_CGA_MODE], VIDEO_CGA_BLINK
.write: mov     bh, VIDEO_AR_BLINK
        jmp     video_switch_attribute_mode

; 1013h. BL = 0: the DAC is 4 pages of 64 (BH = 0) or 16 of 16 (BH = 1). BL = 1: shows page BH.
video_set_color_page:
        test    bl, bl
        jnz     .page
        mov     bl, bh
        mov     bh, VIDEO_AR_SMALL_PAGES
        jmp     video_switch_attribute_mode
.page:  call    video_color_page_shift
        mov     ah, bh
        shl     ah, cl
        and     ah, 0x0F
        mov     al, VIDEO_AR_COLOR_SELECT | VIDEO_AR_SHOW
        jmp     video_write_attribute

; 101Ah: BL = the kind of pages, and BH = the page, as 1013h takes them.
video_get_color_page:
        call    video_color_page_shift
        mov     al, VIDEO_AR_COLOR_SELECT | VIDEO_AR_SHOW
        call    video_read_attribute
        and     ah, 0x0F
        shr     ah, cl
        mov     al, ch
        mov     [bp + VideoCaller.bx], ax
        ret

; CH = the kind of pages, and CL = where a page's number lies in the colour select register.
video_color_page_shift:
        mov     al, VIDEO_AR_MODE | VIDEO_AR_SHOW
        call    video_read_attribute
        mov     cx, 0x0100
        test    ah, VIDEO_AR_SMALL_PAGES
        jnz     .done
        mov     cx, 0x0002
.done:  ret

; 1018h: the DAC's mask becomes BL.
video_set_dac_mask:
        mov     al, bl
        mov     dx, VIDEO_DAC_MASK_PORT
        out     dx, al
        ret

; 1019h: BX = the DAC's mask.
video_get_dac_mask:
        mov     dx, VIDEO_DAC_MASK_PORT
        in      al, dx
        xor     ah, ah
        mov     [bp + VideoCaller.bx], ax
        ret

; 1010h: DAC entry BL becomes red DH, green CH, blue CL.
video_set_dac_entry:
        test    byte [BDA_VIDEO_FLAGS], VIDEO_FLAG_GRAY
        jz      video_write_color
        ; Falls through.

; Writes the grey of DH, CH, CL to entry BL: 30% red, 59% green and 11% blue. Changes AX, CX, DX.
video_write_gray:
        and     cx, 0x3F3F
        and     dh, 0x3F
        mov     al, 77
        mul     dh
        xchg    ax, dx
        mov     al, 151
        mul     ch
        add     dx, ax
        mov     al, 28
        mul     cl
        add     dx, ax
        add     dx, 128
        mov     ch, dh
        mov     cl, dh
        ; Falls through.

video_write_color:
        mov     ah, dh
        mov     al, bl
        mov     dx, VIDEO_DAC_WRITE_PORT
        out     dx, al
        inc     dx
        mov     al, ah
        out     dx, al
        mov     al, ch
        out     dx, al
        mov     al, cl
        out     dx, al
        ret

; DH, CH, CL = the red, green and blue of entry BL. Changes AX and DL.
video_read_color:
        mov     al, bl
        mov     dx, VIDEO_DAC_READ_PORT
        out     dx, al
        mov     dx, VIDEO_DAC_DATA_PORT
        in      al, dx
        mov     ah, al
        in      al, dx
        mov     ch, al
        in      al, dx
        mov     cl, al
        mov     dh, ah
        ret

; 1015h: DH, CH, CL = DAC entry BL.
video_get_dac_entry:
        call    video_read_color
        mov     [bp + VideoCaller.cx], cx
        mov     [bp + VideoCaller.dx + 1], dh
        ret

; 1012h: loads CX entries from BL on from the triples at ES:DX. Changes AX, BL, CX, DX and DI.
video_set_dac_block:
        mov     di, dx
        push    cx
        call    video_write_colors
        pop     cx
        test    byte [BDA_VIDEO_FLAGS], VIDEO_FLAG_GRAY
        jnz     video_gray_dac_block
        ret

; Writes CX triples from ES:DI to the entries from BL on, and leaves DI after them.
video_write_colors:
        jcxz    .done
        mov     al, bl
        mov     dx, VIDEO_DAC_WRITE_PORT
        out     dx, al
        inc     dx
        xchg    si, di
.entry:
%rep 3
        es lodsb
        out     dx, al
%endrep
        loop    .entry
        xchg    si, di
.done:  ret

; 101Bh: turns CX entries from BL on into greys.
video_gray_dac_block:
        jcxz    .done
.entry: push    cx
        call    video_read_color
        call    video_write_gray
        pop     cx
        inc     bl
        loop    .entry
.done:  ret

; 1017h: stores CX entries from BL on at ES:DX, and leaves DI after them.
video_get_dac_block:
        mov     di, dx
        jcxz    .done
        mov     al, bl
        mov     dx, VIDEO_DAC_READ_PORT
        out     dx, al
        mov     dx, VIDEO_DAC_DATA_PORT
.entry:
%rep 3
        in      al, dx
        stosb
%endrep
        loop    .entry
.done:  ret

; Loads the colours of the mode whose VideoParameters are at ES:BX. Only mode 13h loads more than
; the 64 that the palette registers can reach.
video_load_default_dac:
        test    byte [BDA_VIDEO_FLAGS], VIDEO_FLAG_KEEP_PALETTE
        jnz     .done
        mov     dx, VIDEO_DAC_MASK_PORT
        mov     al, 0xFF
        out     dx, al
        mov     dx, video_256_colors
        mov     cx, 256
        cmp     [cs:si + VideoMode.colors], cx
        je      .load
        mov     cx, 64
        mov     dx, video_mono_colors
        cmp     word [cs:si + VideoMode.colors], 0
        je      .load
        mov     dx, video_cga_colors
        test    byte [es:bx + VideoParameters.crtc + VIDEO_CR_MAX_SCAN], 0x80 ; 200 lines, doubled
        jnz     .load
        mov     dx, video_ega_colors
.load:  push    cs
        pop     es
        xor     bl, bl
        jmp     video_set_dac_block
.done:  ret
