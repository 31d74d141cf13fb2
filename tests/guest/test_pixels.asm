; Pixels, lines and rectangles.

        cpu 8086
        org 100h

%include "drawing.inc"
USE putpixel, putpixel_shift, putpixel_mul, putpixel_mul_clipped, putpixel_table
USE getpixel, getpixel_shift, getpixel_mul, getpixel_mul_clipped, getpixel_table
USE putpixel_table_clipped, getpixel_table_clipped, pixel_address
USE line, line_clipped, rect_fill, rect_outline

%macro ON_SCREEN 1
TEST putpixel%1 draws what getpixel reads
        PAPER 3
        DRAW putpixel%1, 319, 199, 111, 222
        ASSERT_EQ cx, 111
        ASSERT_EQ dx, 222
        ASSERT_PIXEL 319, 199, INK, es
        DRAW getpixel%1, 318, 199
        ASSERT_EQ al, 3
        DRAW getpixel%1, 319, 199
        ASSERT_EQ al, INK
        ASSERT_DRAWN 1
%endmacro

; OFF_SCREEN suffix, x, y, x, y...
%macro OFF_SCREEN 3-*
  %xdefine %%put putpixel%1
  %xdefine %%get getpixel%1
TEST putpixel%1 and getpixel keep to the screen
        PAPER 3
  %rep %0 / 2
        mov al, INK
        DRAW %%put, %2, %3
        DRAW %%get, %2, %3
        ASSERT_EQ al, 0
    %rotate 2
  %endrep
        ASSERT_DRAWN 0
%endmacro

ON_SCREEN {}
ON_SCREEN _shift
ON_SCREEN _mul
ON_SCREEN _mul_clipped
ON_SCREEN _table
ON_SCREEN _table_clipped
%define OUTSIDE -1, 5, 320, 5, 5, -1, 5, 200
OFF_SCREEN {}, OUTSIDE
OFF_SCREEN _mul_clipped, OUTSIDE
OFF_SCREEN _table_clipped, OUTSIDE

TEST "pixel_address gives the offset"
        DRAW pixel_address, 17, 199
        ASSERT_EQ di, 199 * 320 + 17

; FILL name, the rectangle, the part of it that shows
%macro FILL 9
TEST %1
        PAPER 0
        DRAW rect_fill, %2, %3, %4, %5
        ASSERT_EQ al, INK
        ASSERT_RECT %6, %7, %8, %9, INK, es
        ASSERT_DRAWN %8 * %9
%endmacro

FILL "rect_fill: whole words", 10, 20, 6, 3, 10, 20, 6, 3
FILL "rect_fill: an odd column at each side", 11, 20, 6, 3, 11, 20, 6, 3
FILL "rect_fill: one column", 11, 20, 1, 3, 11, 20, 1, 3
FILL "rect_fill: over the top left corner", -2, -1, 5, 3, 0, 0, 3, 2
FILL "rect_fill: over the bottom right corner", 317, 198, 5, 3, 317, 198, 3, 2

TEST "rectangles that are empty or off the screen draw nothing"
        PAPER 0
        DRAW rect_fill, 320, 5, 4, 4
        DRAW rect_fill, 5, 200, 4, 4
        DRAW rect_fill, -4, 5, 4, 4
        DRAW rect_fill, 5, -4, 4, 4
        DRAW rect_fill, 5, 5, 0, 4
        DRAW rect_fill, 5, 5, 4, -1
        DRAW rect_outline, 5, 5, 0, 4
        DRAW rect_outline, 5, 5, 4, 0
        ASSERT_DRAWN 0

TEST "rect_outline leaves the inside"
        PAPER 0
        DRAW rect_outline, 10, 20, 5, 4
        ASSERT_RECT 10, 20, 5, 1, INK, es
        ASSERT_RECT 10, 23, 5, 1, INK, es
        ASSERT_RECT 10, 20, 1, 4, INK, es
        ASSERT_RECT 14, 20, 1, 4, INK, es
        ASSERT_DRAWN 14

; SEGMENT_OF routine, both ends, where the image shows, the image, its pixels
%macro SEGMENT_OF 9
TEST %1 from %2/%3 to %4/%5
        PAPER 0
        DRAW %1, %2, %3, %4, %5
        ASSERT_IMAGE %6, %7, %8, es
        ASSERT_DRAWN %9
%endmacro

%macro EITHER_WAY 9
        SEGMENT_OF %1, %2, %3, %4, %5, %6, %7, %8, %9
        SEGMENT_OF %1, %4, %5, %2, %3, %6, %7, %8, %9
%endmacro

EITHER_WAY line, 10, 10, 13, 11, 10, 10, flat_down, 4
EITHER_WAY line, 10, 11, 13, 10, 10, 10, flat_up, 4
EITHER_WAY line, 10, 10, 11, 13, 10, 10, steep_right, 4
EITHER_WAY line, 11, 10, 10, 13, 10, 10, steep_left, 4
EITHER_WAY line, 10, 10, 11, 11, 10, 10, diagonal, 2
EITHER_WAY line_clipped, 10, 10, 13, 11, 10, 10, flat_down, 4
EITHER_WAY line_clipped, -3, 9, 3, 11, 0, 10, flat_down, 4
EITHER_WAY line_clipped, 316, 11, 322, 9, 316, 10, flat_up, 4
EITHER_WAY line_clipped, 10, 1, 16, -1, 10, 0, flat_up, 5
EITHER_WAY line_clipped, 9, -3, 11, 3, 10, 0, steep_right, 4
EITHER_WAY line_clipped, 11, 196, 9, 202, 10, 196, steep_left, 4
EITHER_WAY line_clipped, 318, 198, 16318, 16198, 318, 198, diagonal, 2
END_TEST

flat_down:
        dw 4, 2
        db INK, INK, 0, 0
        db 0, 0, INK, INK
flat_up:
        dw 4, 2
        db 0, 0, INK, INK
        db INK, INK, 0, 0
steep_right:
        dw 2, 4
        db INK, 0, INK, 0, 0, INK, 0, INK
steep_left:
        dw 2, 4
        db 0, INK, 0, INK, INK, 0, INK, 0
diagonal:
        dw 2, 2
        db INK, 0, 0, INK
