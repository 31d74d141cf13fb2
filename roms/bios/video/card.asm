; Access to the card's registers.

; DX = the CRT controller's port, as the card decodes it now. Changes AL.
video_crtc_port:
        mov     dx, VIDEO_MISC_READ_PORT
        in      al, dx
        mov     dx, VIDEO_COLOR_CRTC_PORT
        test    al, VIDEO_MISC_COLOR
        jnz     .done
        mov     dx, VIDEO_MONO_CRTC_PORT
.done:  ret

; AH = register AL of the indexed port DX.
video_read_register:
        out     dx, al
        mov     ah, al
        inc     dx
        in      al, dx
        dec     dx
        xchg    al, ah
        ret

; Writes CH and CL to CRT controller registers AL and AL + 1. Changes AX and DX.
video_write_crtc_pair:
        mov     dx, [BDA_CRTC_PORT]
        mov     ah, ch
        out     dx, ax
        inc     ax
        mov     ah, cl
        out     dx, ax
        ret

; Writes index AL to the attribute controller, and leaves its port in DX. Without VIDEO_AR_SHOW in
; the index, that hides the picture until video_show_picture.
video_select_attribute:
        push    ax
        call    video_reset_attribute
        pop     ax
        mov     dx, VIDEO_ATTRIBUTE_PORT
        out     dx, al
        ret

; Changes AL and DX.
video_show_picture:
        mov     al, VIDEO_AR_SHOW
        call    video_select_attribute
        ; Falls through.

; Makes the next write to the attribute controller an index. Changes AL and DX.
video_reset_attribute:
        call    video_crtc_port
        add     dx, VIDEO_STATUS_FROM_CRTC
        in      al, dx
        ret

; Sets attribute register AL to AH, and shows the picture. Changes AL and DX.
video_write_attribute:
        call    video_select_attribute
        mov     al, ah
        out     dx, al
        mov     al, VIDEO_AR_SHOW
        out     dx, al
        jmp     video_reset_attribute

; AH = attribute register AL; shows the picture. Changes DX.
video_read_attribute:
        push    cx
        mov     cl, al
        call    video_select_attribute
        inc     dx
        in      al, dx
        mov     ah, al
        call    video_show_picture
        mov     al, cl
        pop     cx
        ret

; Writes CX bytes from ES:DI to the registers from AL on of the indexed port DX.
video_write_registers:
        mov     ah, [es:di]
        inc     di
        out     dx, ax
        inc     ax
        loop    video_write_registers
        ret

; Loads the card from the VideoParameters at ES:BX, and leaves the picture hidden. The palette
; registers stay if CF is set. Changes AX, CX, DX and DI.
video_program_card:
        pushf
        xor     al, al
        call    video_select_attribute
        mov     dx, VIDEO_SEQUENCER_PORT
        VIDEO_SET VIDEO_SR_RESET, 0x01  ; the clock may change only during a synchronous reset
        lea     di, [bx + VideoParameters.sequencer]
        inc     ax
        mov     cx, 4
        call    video_write_registers
        mov     al, [es:bx + VideoParameters.misc]
        mov     dx, VIDEO_MISC_PORT
        out     dx, al
        mov     dx, VIDEO_SEQUENCER_PORT
        VIDEO_SET VIDEO_SR_RESET, 0x03

        call    video_crtc_port
        VIDEO_SET VIDEO_CR_RETRACE_END, 0x0E ; lifts the protection of registers 0 to 7
        lea     di, [bx + VideoParameters.crtc]
        xor     al, al
        mov     cl, 25
        call    video_write_registers

        mov     dx, VIDEO_GRAPHICS_PORT
        lea     di, [bx + VideoParameters.graphics]
        xor     al, al
        mov     cl, 9
        call    video_write_registers

        call    video_reset_attribute
        mov     dx, VIDEO_ATTRIBUTE_PORT
        popf
        sbb     di, di
        and     di, VIDEO_AR_MODE
.attribute:
        mov     ax, di
        out     dx, al
        mov     al, [es:bx + di + VideoParameters.attribute]
        out     dx, al
        inc     di
        cmp     di, VIDEO_AR_COLOR_SELECT
        jb      .attribute
        ret

; Runs the routine at CX with the planes in AH as plain memory at A000h, and then puts the
; registers back. The routine gets BX, SI, DI, DS and ES, and may change all but SP.
video_with_planes:
        mov     dx, VIDEO_SEQUENCER_PORT
        mov     al, VIDEO_SR_MAP_MASK
        call    .exchange
        push    ax
        mov     ax, 0x06 << 8 | VIDEO_SR_MEMORY_MODE ; sequential, unchained
        call    .exchange
        push    ax
        mov     dx, VIDEO_GRAPHICS_PORT
        mov     ax, VIDEO_GR_MODE
        call    .exchange
        push    ax
        mov     ax, 0x04 << 8 | VIDEO_GR_MISC ; 64 KiB at A000h
        call    .exchange
        push    ax
        call    cx
        mov     dx, VIDEO_GRAPHICS_PORT
        pop     ax
        out     dx, ax
        pop     ax
        out     dx, ax
        mov     dx, VIDEO_SEQUENCER_PORT
        pop     ax
        out     dx, ax
        pop     ax
        out     dx, ax
        ret
.exchange:
        push    cx
        mov     cx, ax
        call    video_read_register
        xchg    ax, cx
        out     dx, ax
        xchg    ax, cx
        pop     cx
        ret

; Selects XOR for planar writes if the colour BL asks for it, and otherwise replacement. Leaves the
; graphics controller's port in DX. Changes AX.
video_select_function:
        mov     dx, VIDEO_GRAPHICS_PORT
        mov     ax, VIDEO_GR_FUNCTION
        test    bl, VIDEO_XOR
        jz      .write
        mov     ah, 0x18
.write: out     dx, ax
        ret

; Lets writes reach every plane unchanged. Leaves the graphics controller's port in DX. Changes AX.
video_open_planes:
        mov     dx, VIDEO_SEQUENCER_PORT
        VIDEO_SET VIDEO_SR_MAP_MASK, 0x0F
        ; Falls through.

; Leaves the graphics controller as programs expect it after a call. Changes AX and DX.
video_plain_writes:
        mov     dx, VIDEO_GRAPHICS_PORT
        VIDEO_SET VIDEO_GR_SET_RESET, 0
        VIDEO_SET VIDEO_GR_ENABLE, 0
        VIDEO_SET VIDEO_GR_FUNCTION, 0
        VIDEO_SET VIDEO_GR_BIT_MASK, 0xFF
        ret
