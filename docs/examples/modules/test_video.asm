%include "emu13.inc"
extern fill

TEST "fills the screen"
        mov ax, 13h
        int 10h
        mov al, 2
        call fill
        ASSERT_EQ di, 64000
