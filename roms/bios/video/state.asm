; 1Ch: saving and restoring the video state. Bits 0, 1 and 2 of CX pick the registers, the data
; area and the DAC. Each part has a fixed place in the buffer, so any of them can be restored alone.

VIDEO_STATE_BLOCK       equ 64

struc VideoState
        .registers:     resb VideoParameters_size
        .color_select:  resb 1
        .indexes:       resb 3          ; sequencer, graphics controller, CRT controller
        .data_area:     resb 30 + 7 + 4
        .fonts:         resd 2
        .dac:           resb 1 + 256 * 3 ; the mask first
endstruc

video_state:
        VIDEO_SELECT al
        VIDEO_CASE 0x00, .size
        VIDEO_CASE 0x01, .save
        VIDEO_CASE 0x02, .restore
        VIDEO_END_SELECT

; BX = the blocks that the buffer needs.
.size:  mov     ax, (VideoState.dac + VIDEO_STATE_BLOCK - 1) / VIDEO_STATE_BLOCK
        test    cl, 4
        jz      .sized
        mov     ax, (VideoState_size + VIDEO_STATE_BLOCK - 1) / VIDEO_STATE_BLOCK
.sized: mov     [bp + VideoCaller.bx], ax
        jmp     video_acknowledge

; To or from the buffer at ES:BX.
.save:  mov     si, .savers
        jmp     .part
.restore:
        mov     si, .restorers
.part:  shr     cl, 1
        jnc     .next
        push    bx
        push    cx
        push    si
        call    [cs:si]
        pop     si
        pop     cx
        pop     bx
.next:  add     si, 2
        cmp     word [cs:si], 0
        jne     .part
        jmp     video_acknowledge
.savers:
        dw      video_save_registers, video_save_data_area, video_save_dac, 0
.restorers:
        dw      video_restore_registers, video_restore_data_area, video_restore_dac, 0

; Stores at ES:DI the CX registers from AL on of the indexed port DX, and its index at ES:BX+SI.
video_save_group:
        mov     ah, al
        in      al, dx
        mov     [es:bx + si], al
        mov     al, ah
.next:  call    video_read_register
        mov     [es:di], ah
        inc     di
        inc     ax
        loop    .next
        ; Falls through.

video_restore_index:
        mov     al, [es:bx + si]
        inc     si
        out     dx, al
        ret

video_save_registers:
        mov     si, VideoState.indexes
        lea     di, [bx + VideoParameters.sequencer]
        mov     dx, VIDEO_SEQUENCER_PORT
        mov     al, VIDEO_SR_CLOCKING
        mov     cx, 4
        call    video_save_group
        mov     dx, VIDEO_MISC_READ_PORT
        in      al, dx
        stosb
        lea     di, [bx + VideoParameters.graphics]
        mov     dx, VIDEO_GRAPHICS_PORT
        xor     al, al
        mov     cl, 9
        call    video_save_group
        lea     di, [bx + VideoParameters.crtc]
        call    video_crtc_port
        xor     al, al
        mov     cl, 25
        call    video_save_group
        mov     al, VIDEO_AR_SHOW
.attribute:
        call    video_read_attribute
        cmp     al, VIDEO_AR_COLOR_SELECT | VIDEO_AR_SHOW
        je      .last
        mov     [es:di], ah
        inc     di
        inc     ax
        jmp     .attribute
.last:  mov     [es:bx + VideoState.color_select], ah
        ret

video_restore_registers:
        clc
        call    video_program_card
        mov     al, VIDEO_AR_COLOR_SELECT
        mov     ah, [es:bx + VideoState.color_select]
        call    video_write_attribute
        mov     si, VideoState.indexes
        mov     dx, VIDEO_SEQUENCER_PORT
        call    video_restore_index
        mov     dx, VIDEO_GRAPHICS_PORT
        call    video_restore_index
        call    video_crtc_port
        jmp     video_restore_index

video_save_data_area:
        mov     dx, .copy
        jmp     video_each_saved_range
.copy:  rep movsb
        ret

video_restore_data_area:
        mov     dx, .copy
        jmp     video_each_saved_range
.copy:  mov     al, [es:di]
        mov     [si], al
        inc     si
        inc     di
        loop    .copy
        ret

; Calls DX for each range of CX bytes at DS:SI that belongs at ES:DI.
video_each_saved_range:
        push    ds
        xor     ax, ax
        mov     ds, ax
        lea     di, [bx + VideoState.data_area]
        mov     bx, .ranges
.range: mov     si, [cs:bx]
        mov     cx, [cs:bx + 2]
        call    dx
        add     bx, 4
        cmp     bx, .end
        jb      .range
        pop     ds
        ret
.ranges:
        dw      BDA_SEGMENT * 16 + BDA_VIDEO_MODE, 30
        dw      BDA_SEGMENT * 16 + BDA_LAST_ROW, 7
        dw      BDA_SEGMENT * 16 + BDA_VIDEO_SAVE_POINTER, 4
        dw      VIDEO_UPPER_FONT_VECTOR, 4
        dw      VIDEO_FONT_VECTOR, 4
.end:

video_save_dac:
        mov     dx, VIDEO_DAC_MASK_PORT
        in      al, dx
        mov     [es:bx + VideoState.dac], al
        lea     dx, [bx + VideoState.dac + 1]
        xor     bl, bl
        mov     cx, 256
        jmp     video_get_dac_block

video_restore_dac:
        mov     al, [es:bx + VideoState.dac]
        mov     dx, VIDEO_DAC_MASK_PORT
        out     dx, al
        lea     di, [bx + VideoState.dac + 1]
        xor     bl, bl
        mov     cx, 256
        jmp     video_write_colors
