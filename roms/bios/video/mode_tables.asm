; The standard modes, with the register values of IBM's VGA.

; Layout, cell shift, segment, pages, CGA mode register, colours, and the entry of video_parameters:
; for text, one each for 200, 350 and 400 lines.
%macro VIDEO_MODE 7-9
%%start:
        db      %1, %2
        dw      %3
        db      %4 - 1, %5
        dw      %6
%if %0 == 9
        db      %7, %8, %9
%else
        db      %7, %7, %7
%endif
        times VideoMode_size - ($ - %%start) db 0
%endmacro

video_modes:
        VIDEO_MODE VIDEO_TEXT,   1, 0xB800, 8, 0x2C, 16,  0x00, 0x13, 0x17
        VIDEO_MODE VIDEO_TEXT,   1, 0xB800, 8, 0x28, 16,  0x01, 0x14, 0x17
        VIDEO_MODE VIDEO_TEXT,   1, 0xB800, 8, 0x2D, 16,  0x02, 0x15, 0x18
        VIDEO_MODE VIDEO_TEXT,   1, 0xB800, 8, 0x29, 16,  0x03, 0x16, 0x18
        VIDEO_MODE VIDEO_CGA,    1, 0xB800, 1, 0x2A, 4,   0x04
        VIDEO_MODE VIDEO_CGA,    1, 0xB800, 1, 0x2E, 4,   0x05
        VIDEO_MODE VIDEO_CGA,    0, 0xB800, 1, 0x1E, 2,   0x06
        VIDEO_MODE VIDEO_TEXT,   1, 0xB000, 8, 0x29, 0,   0x07, 0x07, 0x19
%rep 5                                  ; 08h-0Ch were the PCjr's
        VIDEO_MODE VIDEO_TEXT,   1, 0xB800, 1, 0x29, 0,   VIDEO_NO_PARAMETERS
%endrep
        VIDEO_MODE VIDEO_PLANAR, 0, 0xA000, 8, 0x29, 16,  0x0D
        VIDEO_MODE VIDEO_PLANAR, 0, 0xA000, 4, 0x29, 16,  0x0E
        VIDEO_MODE VIDEO_PLANAR, 0, 0xA000, 2, 0x29, 0,   0x11
        VIDEO_MODE VIDEO_PLANAR, 0, 0xA000, 2, 0x29, 16,  0x12
        VIDEO_MODE VIDEO_PLANAR, 0, 0xA000, 1, 0x29, 2,   0x1A
        VIDEO_MODE VIDEO_PLANAR, 0, 0xA000, 1, 0x29, 16,  0x1B
        VIDEO_MODE VIDEO_LINEAR, 3, 0xA000, 1, 0x29, 256, 0x1C

; CRT controller 00h-05h.
%define VIDEO_TEXT_40           0x2D, 0x27, 0x28, 0x90, 0x2B, 0xA0
%define VIDEO_TEXT_80           0x5F, 0x4F, 0x50, 0x82, 0x55, 0x81
%define VIDEO_DOTS_320          0x2D, 0x27, 0x28, 0x90, 0x2B, 0x80
%define VIDEO_DOTS_640          0x5F, 0x4F, 0x50, 0x82, 0x54, 0x80

; CRT controller 06h-18h, from maximum scan line, cursor shape, offset, underline and mode.
%define VIDEO_CELL(scan, shape) 0, scan, (shape) >> 8, (shape) & 0xFF, 0, 0, 0, 0
%define VIDEO_LINES_350(scan, shape, offset, underline, mode) 0xBF, 0x1F, \
        VIDEO_CELL(scan, shape), 0x83, 0x85, 0x5D, offset, underline, 0x63, 0xBA, mode, 0xFF
%define VIDEO_LINES_400(scan, shape, offset, underline, mode) 0xBF, 0x1F, \
        VIDEO_CELL(scan, shape), 0x9C, 0x8E, 0x8F, offset, underline, 0x96, 0xB9, mode, 0xFF
%define VIDEO_LINES_480(scan, shape, offset, underline, mode) 0x0B, 0x3E, \
        VIDEO_CELL(scan, shape), 0xEA, 0x8C, 0xDF, offset, underline, 0xE7, 0x04, mode, 0xFF

%define VIDEO_EIGHT(n)          n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7
%define VIDEO_SEVEN_OF(n)       n, n, n, n, n, n, n
%define VIDEO_CGA_PALETTE       VIDEO_EIGHT(0x00), VIDEO_EIGHT(0x10)
%define VIDEO_EGA_PALETTE       0, 1, 2, 3, 4, 5, 0x14, 7, VIDEO_EIGHT(0x38)
%define VIDEO_MDA_PALETTE       0, VIDEO_SEVEN_OF(0x08), 0x10, VIDEO_SEVEN_OF(0x18)
%define VIDEO_TWO_COLORS(lit)   0, VIDEO_SEVEN_OF(lit), lit, VIDEO_SEVEN_OF(lit)

; The graphics controller, from its mode, miscellaneous and colour don't care registers.
%define VIDEO_GRAPHICS(mode, misc, care) 0, 0, 0, 0, 0, mode, misc, care, 0xFF

; Columns, rows, character height, page size, sequencer 1, 2 and 4, miscellaneous output.
%macro VIDEO_ENTRY 8
        db      %1, %2 - 1, %3
        dw      %4
        db      %5, %6, 0, %7, %8
%endmacro

; Columns and scan lines.
%macro VIDEO_COLOR_TEXT 2
%if %1 == 40
    %assign %%clocking 0x08
    %define %%across VIDEO_TEXT_40
%else
    %assign %%clocking 0x00
    %define %%across VIDEO_TEXT_80
%endif
%if %2 == 200
        VIDEO_ENTRY %1, 25, 8, %1 / 40 * 0x800, %%clocking | 1, 0x03, 0x02, 0x63
        db      %%across, VIDEO_LINES_400(0xC7, 0x0607, %1 / 2, 0x1F, 0xA3)
        db      VIDEO_CGA_PALETTE, 0x08, 0, 0x0F, 0
%elif %2 == 350
        VIDEO_ENTRY %1, 25, 14, %1 / 40 * 0x800, %%clocking | 1, 0x03, 0x02, 0xA3
        db      %%across, VIDEO_LINES_350(0x4D, 0x0B0C, %1 / 2, 0x1F, 0xA3)
        db      VIDEO_EGA_PALETTE, 0x08, 0, 0x0F, 0
%else
        VIDEO_ENTRY %1, 25, 16, %1 / 40 * 0x800, %%clocking, 0x03, 0x02, 0x67
        db      %%across, VIDEO_LINES_400(0x4F, 0x0D0E, %1 / 2, 0x1F, 0xA3)
        db      VIDEO_EGA_PALETTE, 0x0C, 0, 0x0F, 8
%endif
        db      VIDEO_GRAPHICS(0x10, 0x0E, 0)
%endmacro

; Modes 0 to 3 with that many scan lines.
%macro VIDEO_COLOR_TEXTS 1
        VIDEO_COLOR_TEXT 40, %1
        VIDEO_COLOR_TEXT 40, %1
        VIDEO_COLOR_TEXT 80, %1
        VIDEO_COLOR_TEXT 80, %1
%endmacro

video_parameters:
        VIDEO_COLOR_TEXTS 200           ; 00h-03h

%rep 2                                  ; 04h, 05h
        VIDEO_ENTRY 40, 25, 8, 0x4000, 0x09, 0x03, 0x02, 0x63
        db      VIDEO_DOTS_320, VIDEO_LINES_400(0xC1, 0, 20, 0, 0xA2)
        db      0, 0x13, 0x15, 0x17, 2, 4, 6, 7, VIDEO_EIGHT(0x10), 0x01, 0, 0x03, 0
        db      VIDEO_GRAPHICS(0x30, 0x0F, 0)
%endrep

        VIDEO_ENTRY 80, 25, 8, 0x4000, 0x01, 0x01, 0x06, 0x63 ; 06h
        db      VIDEO_DOTS_640, VIDEO_LINES_400(0xC1, 0, 40, 0, 0xC2)
        db      VIDEO_TWO_COLORS(0x17), 0x01, 0, 0x01, 0
        db      VIDEO_GRAPHICS(0, 0x0D, 0)

        VIDEO_ENTRY 80, 25, 14, 0x1000, 0x00, 0x03, 0x02, 0xA6 ; 07h
        db      VIDEO_TEXT_80, VIDEO_LINES_350(0x4D, 0x0B0C, 40, 0x0D, 0xA3)
        db      VIDEO_MDA_PALETTE, 0x0E, 0, 0x0F, 8
        db      VIDEO_GRAPHICS(0x10, 0x0A, 0)

        times 5 * VideoParameters_size db 0

        VIDEO_ENTRY 40, 25, 8, 0x2000, 0x09, 0x0F, 0x06, 0x63 ; 0Dh
        db      VIDEO_DOTS_320, VIDEO_LINES_400(0xC0, 0, 20, 0, 0xE3)
        db      VIDEO_CGA_PALETTE, 0x01, 0, 0x0F, 0
        db      VIDEO_GRAPHICS(0, 0x05, 0x0F)

        VIDEO_ENTRY 80, 25, 8, 0x4000, 0x01, 0x0F, 0x06, 0x63 ; 0Eh
        db      VIDEO_DOTS_640, VIDEO_LINES_400(0xC0, 0, 40, 0, 0xE3)
        db      VIDEO_CGA_PALETTE, 0x01, 0, 0x0F, 0
        db      VIDEO_GRAPHICS(0, 0x05, 0x0F)

        times 2 * VideoParameters_size db 0 ; for an EGA with 64 KiB

        VIDEO_ENTRY 80, 25, 14, 0x8000, 0x01, 0x0F, 0x06, 0xA2 ; 11h: mode 0Fh
        db      VIDEO_DOTS_640, VIDEO_LINES_350(0x40, 0, 40, 0x0F, 0xE3)
        db      0, 8, 0, 0, 0x18, 0x18, 0, 0, 0, 8, 0, 0, 0, 0x18, 0, 0, 0x0B, 0, 0x05, 0
        db      VIDEO_GRAPHICS(0, 0x05, 0x05)

        VIDEO_ENTRY 80, 25, 14, 0x8000, 0x01, 0x0F, 0x06, 0xA3 ; 12h: mode 10h
        db      VIDEO_DOTS_640, VIDEO_LINES_350(0x40, 0, 40, 0x0F, 0xE3)
        db      VIDEO_EGA_PALETTE, 0x01, 0, 0x0F, 0
        db      VIDEO_GRAPHICS(0, 0x05, 0x0F)

        VIDEO_COLOR_TEXTS 350           ; 13h-16h
        VIDEO_COLOR_TEXT 40, 400        ; 17h
        VIDEO_COLOR_TEXT 80, 400        ; 18h

        VIDEO_ENTRY 80, 25, 16, 0x1000, 0x00, 0x03, 0x02, 0x66 ; 19h: mode 7
        db      VIDEO_TEXT_80, VIDEO_LINES_400(0x4F, 0x0D0E, 40, 0x0F, 0xA3)
        db      VIDEO_MDA_PALETTE, 0x0E, 0, 0x0F, 8
        db      VIDEO_GRAPHICS(0x10, 0x0A, 0)

        VIDEO_ENTRY 80, 30, 16, 0xA000, 0x01, 0x0F, 0x06, 0xE3 ; 1Ah: mode 11h
        db      VIDEO_DOTS_640, VIDEO_LINES_480(0x40, 0, 40, 0, 0xC3)
        db      VIDEO_TWO_COLORS(0x3F), 0x01, 0, 0x0F, 0
        db      VIDEO_GRAPHICS(0, 0x05, 0x01)

        VIDEO_ENTRY 80, 30, 16, 0xA000, 0x01, 0x0F, 0x06, 0xE3 ; 1Bh: mode 12h
        db      VIDEO_DOTS_640, VIDEO_LINES_480(0x40, 0, 40, 0, 0xE3)
        db      VIDEO_EGA_PALETTE, 0x01, 0, 0x0F, 0
        db      VIDEO_GRAPHICS(0, 0x05, 0x0F)

        VIDEO_ENTRY 40, 25, 8, 0x2000, 0x01, 0x0F, 0x0E, 0x63 ; 1Ch: mode 13h
        db      VIDEO_DOTS_640, VIDEO_LINES_400(0x41, 0, 40, 0x40, 0xA3)
        db      VIDEO_EIGHT(0), VIDEO_EIGHT(8), 0x41, 0, 0x0F, 0
        db      VIDEO_GRAPHICS(0x40, 0x05, 0x0F)
