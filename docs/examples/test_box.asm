%include "emu13.inc"
%include "lib13.inc"
USE screen_select, rect_fill

TEST "a box is clipped at the left edge"
        call screen_select
        mov di, -4
        call box
        ASSERT_RECT 0, 10, 4, 8, 14
        ASSERT_PIXEL 319, 9, 0

TEST "a box is cheap and keeps BP"
        call screen_select
        mov bp, 1234h
        ASSERT_PRESERVES box, bp, ds, es
        ASSERT_CLOCKS 2500
END_TEST

box:    mov bx, 10
        mov cx, 8
        mov dx, 8
        mov al, 14
        jmp rect_fill
