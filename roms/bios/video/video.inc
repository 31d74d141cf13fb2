; Names shared by the parts of the video BIOS.

; What int10_handler leaves on the stack.
struc VideoCaller
        .ax:    resw 1
        .bx:    resw 1
        .cx:    resw 1
        .dx:    resw 1
        .si:    resw 1
        .di:    resw 1
        .bp:    resw 1
        .es:    resw 1
        .ds:    resw 1
        .ip:    resw 1
        .cs:    resw 1
        .flags: resw 1
endstruc

; What the BIOS knows about a mode, apart from its registers.
struc VideoMode
        .layout:        resb 1          ; VIDEO_TEXT and so on
        .cell_shift:    resb 1          ; a character is 1 << this bytes wide
        .segment:       resw 1
        .page_mask:     resb 1          ; the number of pages less one
        .cga_mode:      resb 1          ; what a CGA's mode register would hold
        .colors:        resw 1          ; 0: monochrome
        .parameters:    resb 3          ; its VideoParameters with text set to 200, 350, 400 lines
                        resb 5
endstruc
VIDEO_MODE_SHIFT        equ 4           ; VideoMode_size is 1 << this
VIDEO_LAST_MODE         equ 0x13
VIDEO_NO_PARAMETERS     equ 0xFF

VIDEO_TEXT              equ 0
VIDEO_CGA               equ 1           ; two banks of scan lines, 1 or 2 bits a pixel
VIDEO_PLANAR            equ 2
VIDEO_LINEAR            equ 3
VIDEO_CGA_BANK          equ 0x2000
VIDEO_PAGES             equ 8
VIDEO_XOR               equ 0x80        ; in a colour
VIDEO_BLANK_CELL        equ 0x0720

; An entry of IBM's video parameter table, which programs reach through the data area.
struc VideoParameters
        .columns:       resb 1
        .last_row:      resb 1
        .height:        resb 1
        .page_size:     resw 1
        .sequencer:     resb 4          ; from index 1
        .misc:          resb 1
        .crtc:          resb 25
        .attribute:     resb 20
        .graphics:      resb 9
endstruc

VIDEO_UPPER_FONT_VECTOR equ 0x1F * 4
VIDEO_FONT_VECTOR       equ 0x43 * 4
VIDEO_HALF_FONT         equ 128 * 8

; BDA_VIDEO_CONTROL
VIDEO_CONTROL_RAW_CURSOR equ 0x01
VIDEO_CONTROL_MONO      equ 0x02
VIDEO_CONTROL_256K      equ 0x60
VIDEO_CONTROL_KEEP      equ 0x80        ; the last mode set kept memory
; BDA_VIDEO_SWITCHES
VIDEO_SWITCHES_ENHANCED equ 0x09
VIDEO_SWITCHES_200      equ 0x08
; BDA_VIDEO_FLAGS
VIDEO_FLAG_ACTIVE       equ 0x01
VIDEO_FLAG_GRAY         equ 0x02
VIDEO_FLAG_KEEP_PALETTE equ 0x08
VIDEO_FLAG_400_LINES    equ 0x10
VIDEO_FLAG_200_LINES    equ 0x80
; BDA_CGA_MODE and BDA_CGA_PALETTE
VIDEO_CGA_BLINK         equ 0x20
VIDEO_CGA_BRIGHT        equ 0x10
VIDEO_CGA_CYAN          equ 0x20
; BDA_DISPLAY_CODE
VIDEO_COLOR_VGA_INDEX   equ 0x0B

VIDEO_ATTRIBUTE_PORT    equ 0x3C0
VIDEO_MISC_PORT         equ 0x3C2
VIDEO_SEQUENCER_PORT    equ 0x3C4
VIDEO_DAC_MASK_PORT     equ 0x3C6
VIDEO_DAC_READ_PORT     equ 0x3C7
VIDEO_DAC_WRITE_PORT    equ 0x3C8
VIDEO_DAC_DATA_PORT     equ 0x3C9
VIDEO_MISC_READ_PORT    equ 0x3CC
VIDEO_GRAPHICS_PORT     equ 0x3CE
VIDEO_MONO_CRTC_PORT    equ 0x3B4
VIDEO_COLOR_CRTC_PORT   equ 0x3D4
VIDEO_STATUS_FROM_CRTC  equ 6

VIDEO_MISC_COLOR        equ 0x01
VIDEO_MISC_RAM          equ 0x02

VIDEO_SR_RESET          equ 0x00
VIDEO_SR_CLOCKING       equ 0x01
VIDEO_SR_MAP_MASK       equ 0x02
VIDEO_SR_FONTS          equ 0x03
VIDEO_SR_MEMORY_MODE    equ 0x04

VIDEO_CR_MAX_SCAN       equ 0x09
VIDEO_CR_CURSOR_START   equ 0x0A
VIDEO_CR_START          equ 0x0C
VIDEO_CR_CURSOR         equ 0x0E
VIDEO_CR_RETRACE_END    equ 0x11
VIDEO_CR_DISPLAY_END    equ 0x12
VIDEO_CR_UNDERLINE      equ 0x14

VIDEO_GR_SET_RESET      equ 0x00
VIDEO_GR_ENABLE         equ 0x01
VIDEO_GR_FUNCTION       equ 0x03
VIDEO_GR_READ_MAP       equ 0x04
VIDEO_GR_MODE           equ 0x05
VIDEO_GR_MISC           equ 0x06
VIDEO_GR_BIT_MASK       equ 0x08

VIDEO_AR_MODE           equ 0x10
VIDEO_AR_OVERSCAN       equ 0x11
VIDEO_AR_COLOR_SELECT   equ 0x14
VIDEO_AR_SHOW           equ 0x20        ; in the index

; Writes value %2 to register %1 of the indexed port in DX. Changes AX.
%macro VIDEO_SET 2
        mov     ax, (%2) << 8 | (%1)
        out     dx, ax
%endmacro

; Jumps to the VIDEO_CASE that matches a byte register, or reports the call. Changes AH and DI.
%macro VIDEO_SELECT 1
%ifnidni %1, ah
        mov     ah, %1
%endif
        call    video_select
%endmacro

%macro VIDEO_CASE 2
        dw      %2
        db      %1
%endmacro

%macro VIDEO_END_SELECT 0
        dw      0
%endmacro
