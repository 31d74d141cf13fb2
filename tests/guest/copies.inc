; COPIES routine: tests of a blit, and of its clipped and part forms, on images that have no hole.

%macro COPIES 1
TEST %1 draws odd and even widths
        PAPER 0
        BLIT %1, sheet, 11, 20
        BLIT %1, corner, 316, 198
        ASSERT_IMAGE 11, 20, sheet, es
        ASSERT_IMAGE 316, 198, corner, es
        ASSERT_DRAWN 15 + 8

TEST %1 of an empty image draws nothing
        PAPER 0
        BLIT %1, no_width, 11, 20
        BLIT %1, no_height, 11, 20
        ASSERT_DRAWN 0

TEST %{1}_clipped draws what is on the screen
        PAPER 0
        BLIT %{1}_clipped, sheet, -1, -1
        BLIT %{1}_clipped, sheet, 318, 199
        BLIT %{1}_clipped, sheet, 320, 0
        ASSERT_IMAGE 0, 0, corner, es
        ASSERT_MEM [es:199 * 320 + 318], 1, 2
        ASSERT_DRAWN 8 + 2

TEST %{1}_part draws from the middle of a sheet
        PAPER 0
        mov ax, 1 * 5 + 1
        BLIT %{1}_part, sheet, 11, 20, 4, 2
        ASSERT_IMAGE 11, 20, corner, es
        ASSERT_DRAWN 8
%endmacro

section .data
sheet:  dw 5, 3
        db 1, 2, 3, 4, 5
        db 6, 7, 8, 9, 10
        db 11, 12, 13, 14, 15
corner: dw 4, 2
        db 7, 8, 9, 10
        db 12, 13, 14, 15
no_width:
        dw 0, 3
no_height:
        dw 3, 0
        db 1, 2, 3
section .text
