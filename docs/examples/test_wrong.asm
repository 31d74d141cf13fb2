%include "emu13.inc"

TEST "a product fits in AX"
        mov ax, 320
        mov bx, 250
        mul bx
        ASSERT_EQ dx, 0
