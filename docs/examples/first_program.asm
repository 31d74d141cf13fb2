; Move a box with the arrow keys. Esc ends it.
        org 100h
%include "lib13.inc"
USE mode_enter, keys_install, retrace_wait, rect_fill, exit

        call mode_enter
        call keys_install
frame:  call retrace_wait
        mov al, 0
        call box
        mov al, [key_state + KEY_RIGHT]
        sub al, [key_state + KEY_LEFT]
        cbw
        add [x], ax
        mov al, 14
        call box
        cmp byte [key_state + KEY_ESC], 0
        je frame
        mov al, 0
        jmp exit

box:    mov di, [x]
        mov bx, 150
        mov cx, 16
        mov dx, 16
        jmp rect_fill

        align 2
x:      dw 152
