; Blits, masks, spans and text.

        cpu 8086
        org 100h

%include "drawing.inc"
%include "copies.inc"
USE blit_copy, blit_copy_clipped, blit_copy_part, blit_grab, flip_rect, rect_restore
USE blit_tested, blit_tested_clipped, blit_tested_part, blit_xor, blit_masked, mask_make
USE blit_spans, blit_spans_clipped, spans_make, text_draw, number_draw

COPIES blit_copy
COPIES blit_tested

TEST "blit_grab saves what was drawn"
        PAPER 0
        BLIT blit_copy, sheet, 11, 20
        BLIT blit_grab, result, 11, 20, 5, 3
        ASSERT_MEM_EQ result, sheet, 4 + 15
        BLIT blit_grab, result, 50, 20, 5, 0
        ASSERT_MEM result, 5, 0, 0, 0, 1, 2
        ASSERT_PRESERVED ds

TEST "flip_rect shows one rectangle, and rect_restore takes it back"
        PAPER 0
        BLIT blit_copy, sheet, 11, 20
        DRAW flip_rect, 12, 21, 4, 2
        DRAW flip_rect, 320, 19, 50, 4
        ASSERT_IMAGE 12, 21, corner
        ASSERT_RECT 0, 20, 320, 1, 0
        ASSERT_RECT 11, 20, 1, 3, 0
        mov ax, SCREEN_SEGMENT
        DRAW rect_restore, -5, -5, 100, 100
        ASSERT_IMAGE 12, 21, corner, es
        ASSERT_DRAWN 8

; Rows go by eight pixels, and then by four, two and one.
%macro WIDTH 1
TEST blit_xor and blit_masked at a width of %1
        PAPER 80h
        BLIT blit_xor, .image, 11, 20
        ASSERT_IMAGE 11, 20, .xored, es
        mov si, .image
        call mask_make
        BLIT blit_masked, .image, 11, 30
        ASSERT_IMAGE 11, 30, .masked, es
        ASSERT_DRAWN 2 * (2 * %1 - 1)
END_TEST
.image: RAMP %1, 0, 0
        times 2 * %1 db 55h
.xored: RAMP %1, 80h, 80h
.masked:
        RAMP %1, 80h, 0
%endmacro

; RAMP width, first pixel, base: two rows, whose other pixels count up from the base.
%macro RAMP 3
        dw %1, 2
        db %2
  %assign pixel 1
  %rep 2 * %1 - 1
        db %3 + pixel
    %assign pixel pixel + 1
  %endrep
%endmacro

WIDTH 1
WIDTH 6
WIDTH 15
WIDTH 16

TEST "an empty image has no mask, and draws nothing"
        PAPER 0
        mov si, no_height
        call mask_make
        ASSERT_MEM no_height, 3, 0, 0, 0, 1, 2, 3
        BLIT blit_xor, no_height, 11, 20
        BLIT blit_xor, no_width, 11, 20
        ASSERT_DRAWN 0

TEST "spans_make writes the documented format"
        mov si, ring
        mov di, result
        ASSERT_PRESERVES spans_make, bp, es
        ASSERT_EQ di, result + ring_spans.end - ring_spans
        ASSERT_MEM_EQ result, ring_spans, ring_spans.end - ring_spans

TEST "spans_make cuts a run at 255 pixels"
        mov si, bar
        mov di, result
        call spans_make
        ASSERT_MEM result + 4, 0, 0, 255, 9
        ASSERT_MEM result + 4 + 3 + 255, 0, 0, 2, 0, 9, 9, 0, 0, 0, 0

%macro HOLES 2
TEST %1 leaves the holes
        PAPER 0FFh
        BLIT %1, %2, 11, 20
        ASSERT_IMAGE 11, 20, ring_on_paper, es
        ASSERT_DRAWN 9
%endmacro

HOLES blit_tested, ring
HOLES blit_spans, ring_spans
HOLES blit_spans_clipped, ring_spans

TEST "blit_spans draws even spans in a row"
        PAPER 0
        BLIT blit_spans, pair_spans, 11, 20
        ASSERT_MEM [es:20 * 320 + 11], 1, 2, 0, 3, 4
        ASSERT_DRAWN 4

TEST "blit_spans_clipped draws what is on the screen"
        PAPER 0
        BLIT blit_spans_clipped, ring_spans, -2, -1
        ASSERT_MEM [es:0], 0, 0, 6
        ASSERT_MEM [es:320], 0, 9, 0
        BLIT blit_spans_clipped, ring_spans, 100, 198
        ASSERT_MEM [es:198 * 320 + 100], 0, 1, 2, 3, 0
        ASSERT_MEM [es:199 * 320 + 100], 4, 5, 0, 0, 6
        BLIT blit_spans_clipped, ring_spans, 318, 100
        ASSERT_RECT 318, 100, 1, 1, 0, es
        ASSERT_MEM [es:101 * 320 + 318], 4, 5
        BLIT blit_spans_clipped, ring_spans, 320, 50
        BLIT blit_spans_clipped, ring_spans, 50, 200
        ASSERT_DRAWN 2 + 6 + 5

TEST "text_draw draws what the BIOS does"
        mov ax, 0E00h + 'H'
        mov bx, INK
        int 10h
        mov ax, 0E00h + 'i'
        int 10h
        call screen_select
        BLIT blit_grab, result, 0, 0, 16, 8
        ASSERT_PIXEL 1, 3, INK
        PAPER 0
        BLIT text_draw, hi, 304, 192
        ASSERT_EQ di, 320
        ASSERT_EQ bx, 192
        ASSERT_EQ al, INK
        ASSERT_IMAGE 304, 192, result, es

TEST "text_draw leaves out characters that are not wholly on the screen"
        PAPER 0
        BLIT text_draw, hi, 313, 10
        BLIT text_draw, hi, -9, 10
        BLIT text_draw, hi, 10, 193
        BLIT text_draw, hi, 10, -1
        ASSERT_DRAWN 0

; NUMBER value, least digits, its text
%macro NUMBER 3
TEST number_draw gives %3
        PAPER 0
        BLIT text_draw, .text, 0, 0
        BLIT blit_grab, result, 0, 0, 48, 8
        mov al, INK
        DRAW number_draw, 100, 50, %1, %2
  %strlen digits %3
        ASSERT_EQ di, 100 + 8 * digits
        ASSERT_IMAGE 100, 50, result, es
END_TEST
.text:  db %3, 0
%endmacro

NUMBER 0, 0, "0"
NUMBER 42, 4, "0042"
NUMBER 1234, 2, "1234"
NUMBER 65535, 5, "65535"

hi:     db "Hi", 0
ring:   dw 5, 3
        db 0, 1, 2, 3, 0
        db 4, 5, 0, 0, 6
        db 7, 8, 0, 9, 0
ring_on_paper:
        dw 5, 3
        db -1, 1, 2, 3, -1
        db 4, 5, -1, -1, 6
        db 7, 8, -1, 9, -1
ring_spans:
        dw 5, 3, 1
        db 3, 1, 2, 3
        dw 316
        db 2, 0, 4, 5
        dw 2
        db 1, 6
        dw 315
        db 2, 0, 7, 8
        dw 1
        db 1, 9
        dw 0, 0
.end:
pair_spans:
        dw 5, 1, 0
        db 2, 0, 1, 2
        dw 1
        db 2, 0, 3, 4
        dw 0, 0
bar:    dw 257, 1
        times 257 db 9
result: times 400 db 55h
