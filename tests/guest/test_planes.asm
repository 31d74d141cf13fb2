; One-bit and grey sprites.

        cpu 8086
        org 100h

%include "drawing.inc"
USE mono_replace, mono_or, mono_xor, mono_transparent, mono_mask, mono_show
USE grey_tall_replace, grey_tall_or, grey_tall_xor, grey_tall_transparent, grey_tall_mask
USE grey_wide_replace, grey_wide_or, grey_wide_xor, grey_wide_transparent, grey_wide_mask
USE grey_tall_show, grey_wide_show

; The lines of a sprite of 12x2 pixels. Their last four bits must not be drawn.
LIGHT_0 equ 0F0AFh
LIGHT_1 equ 0CF5Fh
HEAVY_0 equ 0963Fh
HEAVY_1 equ 03CCFh
SHADOW_0 equ 07FE0h
SHADOW_1 equ 0FCF0h
BEHIND equ 55h

%macro LINES 1-*
  %rep %0
        db %1 >> 8, %1 & 0FFh
    %rotate 1
  %endrep
%endmacro

; ASSERT_LINE mode, offset, line, its shadow: the three bytes that it lands on, shifted by 3.
%macro ASSERT_LINE 4
  %assign behind BEHIND * 10101h
  %assign ink (%3 & 0FFF0h) << 5
  %ifidn %1, replace
    %assign bits behind & ~(0FFF0h << 5) | ink
  %elifidn %1, or
    %assign bits behind | ink
  %elifidn %1, xor
    %assign bits behind ^ ink
  %else
    %assign bits behind & ~(%4 << 5) | ink & %4 << 5
  %endif
        ASSERT_MEM [es:%2 - 1], BEHIND, bits >> 16, bits >> 8 & 0FFh, bits & 0FFh, BEHIND
%endmacro

; LAYOUT name, mode, bytes in a row of the screen, distance to plane 1 or 0
%macro LAYOUT 4
TEST %{1}_%2 draws at any pixel
        mov si, %{1}_sprite
  %ifidn %2, transparent
        mov bx, silhouette
        mov di, result
        call %{1}_mask
        mov si, result
  %endif
        PAPER BEHIND
        DRAW %{1}_%2, 2 * 8 + 3, 5
        ASSERT_LINE %2, 5 * %3 + 2, LIGHT_0, SHADOW_0
        ASSERT_LINE %2, 6 * %3 + 2, LIGHT_1, SHADOW_1
  %if %4
        ASSERT_LINE %2, 5 * %3 + 2 + %4, HEAVY_0, SHADOW_0
        ASSERT_LINE %2, 6 * %3 + 2 + %4, HEAVY_1, SHADOW_1
  %endif
%endmacro

%macro MODE 1
        LAYOUT mono, %1, MONO_ROW, 0
        LAYOUT grey_tall, %1, MONO_ROW, MONO_SIZE
        LAYOUT grey_wide, %1, 2 * MONO_ROW, MONO_ROW
%endmacro

MODE replace
MODE or
MODE xor
MODE transparent

TEST "a sprite is cut at the top left corner"
        PAPER 0
        BLIT mono_or, mono_sprite, -9, -1
        ASSERT_MEM [es:0], (LIGHT_1 & 0FFF0h) << 1 & 0FFh
        ASSERT_DRAWN 1

TEST "a sprite is cut at the bottom right corner"
        PAPER 0
        BLIT mono_or, mono_sprite, MONO_WIDTH - 2, MONO_HEIGHT - 1
        ASSERT_MEM [es:MONO_SIZE - 1], 60h
        ASSERT_DRAWN 1

TEST "a sprite off the screen draws nothing"
        PAPER 0
        BLIT mono_or, mono_sprite, -12, 5
        BLIT mono_or, mono_sprite, MONO_WIDTH, 5
        BLIT mono_or, mono_sprite, 5, -2
        BLIT mono_or, mono_sprite, 5, MONO_HEIGHT
        ASSERT_DRAWN 0

TEST "the mask of an empty sprite is its size alone"
        BLIT mono_mask, no_width, result, silhouette
        ASSERT_EQ di, result + 4
        BLIT mono_mask, no_height, result + 4, silhouette
        ASSERT_EQ di, result + 8
        ASSERT_MEM result, 0, 0, 2, 0, 8, 0, 0, 0, 0AAh

; SHOW layout, bytes in a row, distance to plane 1, the greys of the first four pixels
%macro SHOW 7
TEST %{1}_show doubles a rectangle widened to whole bytes
        PAPER 0
        mov byte [es:63 * %2 + 15 + %3], 00110000b
        mov byte [es:63 * %2 + 15], 01010000b
        DRAW %{1}_show, 123, 62, 50, 50
        DRAW %{1}_show, MONO_WIDTH, 0, 8, 8
  %assign left MONO_LEFT + 2 * 120
  %assign top MONO_TOP + 2 * 63
        ASSERT_RECT left, top - 2, 22, 2, GREY_COLOR
        ASSERT_RECT left, top, 2, 2, GREY_COLOR + %4
        ASSERT_RECT left + 2, top, 2, 2, GREY_COLOR + %5
        ASSERT_RECT left + 4, top, 2, 2, GREY_COLOR + %6
        ASSERT_RECT left + 6, top, 2, 2, GREY_COLOR + %7
        ASSERT_RECT left + 8, top, 14, 2, GREY_COLOR
        call screen_select
        ASSERT_DRAWN 22 * 4
%endmacro

SHOW mono, MONO_ROW, 0, 0, 3, 0, 3
SHOW grey_tall, MONO_ROW, MONO_SIZE, 0, 1, 2, 3
SHOW grey_wide, 2 * MONO_ROW, MONO_ROW, 0, 1, 2, 3
END_TEST

mono_sprite:
        dw 12, 2
        LINES LIGHT_0, LIGHT_1
grey_tall_sprite:
        dw 12, 2
        LINES LIGHT_0, LIGHT_1, HEAVY_0, HEAVY_1
grey_wide_sprite:
        dw 12, 2
        LINES LIGHT_0, HEAVY_0, LIGHT_1, HEAVY_1
silhouette:
        dw 12, 2
        LINES SHADOW_0, SHADOW_1
no_width:
        dw 0, 2
no_height:
        dw 8, 0
result: times 40 db 0AAh
