; The standard colours, as six-bit red, green and blue.

%define VIDEO_BIT(value, bit) ((value) >> (bit) & 1)

; The CGA's colour %1 (red, green, blue in bits 2-0) with intensity %2. Dark yellow is brown.
%macro VIDEO_CGA_COLOR 2
        db      VIDEO_BIT(%1, 2) * 42 + (%2) * 21
        db      VIDEO_BIT(%1, 1) * 42 + (%2) * 21 - ((%1) == 6 && (%2) == 0) * 21
        db      VIDEO_BIT(%1, 0) * 42 + (%2) * 21
%endmacro

; Each table has the 64 values that a palette register can hold. The modes of 200 lines take bit 4
; as intensity, as a CGA monitor would.
video_cga_colors:
%assign video_value 0
%rep 64
        VIDEO_CGA_COLOR video_value & 7, VIDEO_BIT(video_value, 4)
%assign video_value video_value + 1
%endrep

; Bits 2-0 give two thirds of red, green and blue, and bits 5-3 one third.
video_ega_colors:
%assign video_value 0
%rep 64
        db      VIDEO_BIT(video_value, 2) * 42 + VIDEO_BIT(video_value, 5) * 21
        db      VIDEO_BIT(video_value, 1) * 42 + VIDEO_BIT(video_value, 4) * 21
        db      VIDEO_BIT(video_value, 0) * 42 + VIDEO_BIT(video_value, 3) * 21
%assign video_value video_value + 1
%endrep

; Either of bits 3 and 4 lights a pixel, and both make it bright.
video_mono_colors:
%rep 2
        times 8 * 3 db 0
        times 16 * 3 db 42
        times 8 * 3 db 63
%endrep

%macro VIDEO_GRAYS 1-*
%rep %0
        db      %1, %1, %1
%rotate 1
%endrep
%endmacro

; 24 hues from blue through red and green, made of five levels.
%macro VIDEO_HUES 5
        db      %1, %1, %5,  %2, %1, %5,  %3, %1, %5,  %4, %1, %5
        db      %5, %1, %5,  %5, %1, %4,  %5, %1, %3,  %5, %1, %2
        db      %5, %1, %1,  %5, %2, %1,  %5, %3, %1,  %5, %4, %1
        db      %5, %5, %1,  %4, %5, %1,  %3, %5, %1,  %2, %5, %1
        db      %1, %5, %1,  %1, %5, %2,  %1, %5, %3,  %1, %5, %4
        db      %1, %5, %5,  %1, %4, %5,  %1, %3, %5,  %1, %2, %5
%endmacro

video_256_colors:
%assign video_value 0
%rep 16
        VIDEO_CGA_COLOR video_value & 7, VIDEO_BIT(video_value, 3)
%assign video_value video_value + 1
%endrep
        VIDEO_GRAYS 0, 5, 8, 11, 14, 17, 20, 24, 28, 32, 36, 40, 45, 50, 56, 63
        VIDEO_HUES 0, 16, 31, 47, 63    ; three saturations at each of three intensities
        VIDEO_HUES 31, 39, 47, 55, 63
        VIDEO_HUES 45, 49, 54, 58, 63
        VIDEO_HUES 0, 7, 14, 21, 28
        VIDEO_HUES 14, 17, 21, 24, 28
        VIDEO_HUES 20, 22, 24, 26, 28
        VIDEO_HUES 0, 4, 8, 12, 16
        VIDEO_HUES 8, 10, 12, 14, 16
        VIDEO_HUES 11, 12, 13, 15, 16
        times 8 * 3 db 0
