; What the adapter is, and its options: 12h, 1Ah and 1Bh.

; These functions show that they exist by returning their own number in AL.
video_acknowledge:
        mov     al, [bp + VideoCaller.ax + 1]
        mov     [bp + VideoCaller.ax], al
        ret

; 12h, by BL. For the switches from 31h on, AL = 0 turns the feature on and 1 turns it off.
video_alternate_select:
        VIDEO_SELECT bl
        VIDEO_CASE 0x10, video_get_configuration
        VIDEO_CASE 0x20, video_ignore   ; picks a print-screen routine; there is no printer
        VIDEO_CASE 0x30, video_set_text_lines
        VIDEO_CASE 0x31, .palette_loading
        VIDEO_CASE 0x32, .memory
        VIDEO_CASE 0x33, .gray_summing
        VIDEO_CASE 0x34, .cursor_scaling
        VIDEO_CASE 0x36, .screen
        VIDEO_END_SELECT

.gray_summing:
        xor     al, 1
        mov     bl, VIDEO_FLAG_GRAY
        jmp     .flags
.palette_loading:
        mov     bl, VIDEO_FLAG_KEEP_PALETTE
.flags: mov     di, BDA_VIDEO_FLAGS
        jmp     .data_area
.cursor_scaling:
        mov     bl, VIDEO_CONTROL_RAW_CURSOR
        mov     di, BDA_VIDEO_CONTROL
.data_area:
        mov     bh, al
        mov     ah, [di]
        call    .switch
        mov     [di], ah
        jmp     video_acknowledge

.memory:
        xor     al, 1
        mov     bh, al
        mov     bl, VIDEO_MISC_RAM
        mov     dx, VIDEO_MISC_READ_PORT
        in      al, dx
        mov     ah, al
        call    .switch
        mov     al, ah
        mov     dx, VIDEO_MISC_PORT
        out     dx, al
        jmp     video_acknowledge

.screen:
        mov     bh, al
        mov     bl, 0x20                ; screen off
        mov     dx, VIDEO_SEQUENCER_PORT
        mov     al, VIDEO_SR_CLOCKING
        call    video_read_register
        call    .switch
        out     dx, ax
        jmp     video_acknowledge

; Copies bit 0 of BH to the bit BL of AH.
.switch:
        or      ah, bl
        test    bh, 1
        jnz     .switched
        xor     ah, bl
.switched:
        ret

; BL = 10h: BH = 1 in a monochrome mode; BL = 3, for 256 KiB; CH = feature bits; CL = switches.
video_get_configuration:
        mov     ax, 0x0003
        test    byte [BDA_VIDEO_CONTROL], VIDEO_CONTROL_MONO
        jz      .color
        inc     ah
.color: mov     [bp + VideoCaller.bx], ax
        mov     al, [BDA_VIDEO_SWITCHES]
        aam     16
        mov     [bp + VideoCaller.cx], ax
        ret

; BL = 30h: text modes set from now on have 200, 350 or 400 lines, for AL = 0, 1 or 2.
video_set_text_lines:
        cmp     al, 2
        ja      video_missing
        cbw
        shl     ax, 1
        xchg    ax, bx
        mov     ax, [cs:.settings + bx]
        and     byte [BDA_VIDEO_FLAGS], ~(VIDEO_FLAG_200_LINES | VIDEO_FLAG_400_LINES) & 0xFF
        or      [BDA_VIDEO_FLAGS], al
        mov     [BDA_VIDEO_SWITCHES], ah
        jmp     video_acknowledge
.settings:
        db      VIDEO_FLAG_200_LINES, VIDEO_SWITCHES_200
        db      0, VIDEO_SWITCHES_ENHANCED
        db      VIDEO_FLAG_400_LINES, VIDEO_SWITCHES_ENHANCED

; 1Ah: the active and the other display, in BL and BH. AL = 0 reads them and 1 sets them.
video_display_code:
        VIDEO_SELECT al
        VIDEO_CASE 0x00, .get
        VIDEO_CASE 0x01, .set
        VIDEO_END_SELECT
.get:   call    video_get_displays
        mov     [bp + VideoCaller.bx], ax
        jmp     video_acknowledge
.set:   mov     byte [BDA_DISPLAY_CODE], VIDEO_DISPLAY_PAIRS
.try:   sub     byte [BDA_DISPLAY_CODE], 1
        jc      video_acknowledge       ; FFh stands for an unknown pair
        call    video_get_displays
        cmp     ax, bx
        je      video_acknowledge
        xchg    al, ah
        cmp     ax, bx
        jne     .try
        jmp     video_acknowledge

; AL and AH = the active and the other display. Changes DI.
video_get_displays:
        mov     al, [BDA_DISPLAY_CODE]
        cmp     al, VIDEO_DISPLAY_PAIRS
        jae     .unknown
        cbw
        shl     ax, 1
        xchg    ax, di
        mov     ax, [cs:video_display_table.pairs + di]
        xchg    al, ah
        ret
.unknown:
        mov     ax, 0xFFFF
        ret

; 1Bh, with BX = 0: stores 64 bytes about the adapter and its state at ES:DI.
video_describe:
        test    bx, bx
        jnz     video_missing
        call    video_get_displays
        push    ax
        mov     di, [bp + VideoCaller.di]
        mov     ax, video_abilities
        stosw
        mov     ax, cs
        stosw
        push    si
        mov     si, BDA_VIDEO_MODE
        mov     cx, BDA_CGA_PALETTE + 1 - BDA_VIDEO_MODE
        rep movsb
        pop     si
        mov     al, [BDA_LAST_ROW]
        inc     ax
        stosb
        mov     ax, [BDA_CHARACTER_HEIGHT]
        stosw
        pop     ax
        stosw
        mov     ax, [cs:si + VideoMode.colors]
        stosw
        mov     al, [cs:si + VideoMode.page_mask]
        inc     ax
        stosb
        call    video_count_scan_lines
        xchg    ax, bx
        stosb
        call    video_describe_fonts
        call    video_describe_options
        xor     ax, ax
        stosb
        stosw
        mov     al, 3                   ; 256 KiB
        stosw
        xor     al, al
        mov     cl, 13
        rep stosb
        jmp     video_acknowledge

; Stores the two font blocks in use.
video_describe_fonts:
        mov     dx, VIDEO_SEQUENCER_PORT
        mov     al, VIDEO_SR_FONTS
        call    video_read_register
        mov     dl, ah
        mov     al, ah
        shr     ah, 1
        shr     ah, 1
        and     ax, 0x0303
        test    dl, 0x10
        jz      .second
        or      al, 4
.second:
        test    dl, 0x20
        jz      .store
        or      ah, 4
.store: stosw
        ret

; Stores the low four VIDEO_FLAGS, then cursor scaling in bit 4 and blinking in bit 5.
video_describe_options:
        mov     al, VIDEO_AR_MODE | VIDEO_AR_SHOW
        call    video_read_attribute
        mov     al, [BDA_VIDEO_FLAGS]
        and     al, 0x0F
        test    byte [BDA_VIDEO_CONTROL], VIDEO_CONTROL_RAW_CURSOR
        jnz     .blink
        or      al, 0x10
.blink: test    ah, VIDEO_AR_BLINK
        jz      .store
        or      al, 0x20
.store: stosb
        ret

video_abilities:
        db      0xFF, 0xE0, 0x0F        ; modes 0-7 and 0Dh-13h
        times 4 db 0
        db      0x07                    ; text of 200, 350 and 400 lines
        db      8, 2                    ; font blocks, and how many show at once
        db      0xFF, 0x0E              ; every optional function but the light pen
        times 4 db 0

; BDA_VIDEO_SAVE_POINTER leads here.
video_save_pointers:
        dw      video_parameters, ROM_SEGMENT
        times 3 dd 0                    ; no save area, and no fonts that override the ROM's
        dw      .secondary, ROM_SEGMENT
        times 2 dd 0
.secondary:
        dw      video_display_table - .secondary
        dw      video_display_table, ROM_SEGMENT
        times 5 dd 0

; 1 MDA, 2 CGA, 4 and 5 colour and monochrome EGA, 6 PGA, 7 and 8 monochrome and colour VGA.
VIDEO_DISPLAY_PAIRS     equ 16
video_display_table:
        db      VIDEO_DISPLAY_PAIRS, 1, 8, 0 ; entries, version, highest code
.pairs: db      0, 0, 0, 1, 0, 2, 2, 1, 0, 4, 4, 1, 0, 5, 2, 5
        db      0, 6, 1, 6, 5, 6, 0, 8, 1, 8, 0, 7, 2, 7, 2, 6
