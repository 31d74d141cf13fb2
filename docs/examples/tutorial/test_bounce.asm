        cpu 8086
%include "emu13.inc"

TEST "the box fills its square and no more"
        call draw
        ASSERT_RECT 100, 50, 32, 32, 14         ; x, y, width, height, colour
        ASSERT_RECT 99, 49, 34, 1, 0            ; above
        ASSERT_RECT 99, 82, 34, 1, 0            ; below
        ASSERT_RECT 99, 50, 1, 32, 0            ; left
        ASSERT_RECT 132, 50, 1, 32, 0           ; right

TEST "the box stays within its budget"
        call draw
        ASSERT_CLOCKS 20000
END_TEST

draw:   mov ax, 0A000h
        mov es, ax
        mov si, 100
        mov bx, 50
        mov al, 14
        jmp box

%include "box.inc"
