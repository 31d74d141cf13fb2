; The same box is erased and drawn again in each half. On the left that happens on the screen, and
; the beam often finds it missing. On the right it happens in a back buffer, and only the finished
; picture is copied. Neither half waits for the retrace, so the right one can still tear. Any key
; ends it.

        cpu 8086
        org 100h

%include "lib13.inc"
%include "demo.inc"
USE mode_enter, exit, key_poll, buffer_select, screen_select, flip_rect, rect_fill, text_draw

FIELD_TOP equ 70
FIELD_WIDTH equ 120
FIELD_HEIGHT equ 60
LEFT equ 20
RIGHT equ 180
BOX equ 40
FIELD_COLOR equ 1
BOX_COLOR equ 14

start:  BUFFER
        mov [buffer], es
        call mode_enter
        CAPTION LEFT + 8, 52, 15, "On the screen"
        CAPTION RIGHT - 4, 52, 15, "Double buffering"

again:  call screen_select
        mov bp, LEFT
        call scene
        mov es, [buffer]
        mov bp, RIGHT
        call scene
        PLACE RIGHT, FIELD_TOP, FIELD_WIDTH, FIELD_HEIGHT
        call flip_rect

        mov ax, [speed]
        add [x], ax
        cmp word [x], FIELD_WIDTH - BOX
        jb .key
        neg word [speed]
        sub [x], ax
.key:   UNTIL_KEY again

; Draws the field that starts at column BP, and the box on it.
scene:  PLACE bp, FIELD_TOP, FIELD_WIDTH, FIELD_HEIGHT
        mov al, FIELD_COLOR
        call rect_fill
        PLACE bp, FIELD_TOP + (FIELD_HEIGHT - BOX) / 2, BOX, BOX
        add di, [x]
        mov al, BOX_COLOR
        jmp rect_fill

        align 2
buffer: dw 0
x:      dw 0
speed:  dw 2
