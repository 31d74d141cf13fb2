; The second article's table: colour 10 drawn on colour 56.

        cpu 8086
        org 100h

%include "emu13.inc"
%include "lib13.inc"
USE screen_select, clear, blit_copy, blit_tested, blit_and, blit_or, blit_xor, blit_not
USE blit_masked

%macro DRAW 2
        mov di, 100
        mov bx, 100
        mov si, %2
        call %1
%endmacro

; TABLE_ROW name, routine, what colour 10 gives, what colour 0 gives
%macro TABLE_ROW 4
TEST %1
        call pink_screen
        DRAW %2, image
        ASSERT_PIXEL 100, 100, %3
        ASSERT_PIXEL 101, 100, %4
%endmacro

TABLE_ROW "AND gives 8", blit_and, 8, 0
TABLE_ROW "OR gives 58", blit_or, 58, 56
TABLE_ROW "XOR gives 50", blit_xor, 50, 56
TABLE_ROW "NOT gives 245", blit_not, 245, 255
TABLE_ROW "a copy keeps the colour and loses the hole", blit_copy, 10, 0
TABLE_ROW "testing keeps both", blit_tested, 10, 56
TABLE_ROW "a mask keeps both", blit_masked, 10, 56

TEST "the mask by AND and then the image by OR keep both"
        call pink_screen
        DRAW blit_and, mask
        DRAW blit_or, image
        ASSERT_MEM [es:100 * SCREEN_WIDTH + 99], 56, 10, 56, 56

TEST "XOR twice erases"
        call pink_screen
        DRAW blit_xor, image
        DRAW blit_xor, image
        ASSERT_RECT 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 56
END_TEST

pink_screen:
        call screen_select
        mov al, 56
        jmp clear

image:  dw 2, 1
        db 10, 0
        db 0, 0FFh
mask:   dw 2, 1
        db 0, 0FFh
