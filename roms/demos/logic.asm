; One image drawn on stripes in each of eight ways. OR, XOR, AND and NOT test no pixel, but they
; change the colours; a mask keeps both the colours and the holes. Any key ends it.

        cpu 8086
        org 100h

%include "lib13.inc"
%include "demo.inc"
USE mode_enter, exit, key_poll, retrace_wait, rect_fill, text_draw, mask_make, spans_make
USE buffer_select, clear, flip
USE blit_copy, blit_tested, blit_or, blit_xor, blit_and, blit_not, blit_masked, blit_spans

ZOOM equ 4
SIDE equ ROBOT * ZOOM

; PANEL number, routine, data, caption
%macro PANEL 4
  %assign left %1 % 4 * 80
  %assign top %1 / 4 * 100
        CAPTION left + 8, top + 6, 15, %4
        PLACE left + 4, top + 18
        call stripes
        PLACE left + 8, top + 24
        mov si, %3
        call %2
%endmacro

start:  call enlarge
        mov si, image
        call mask_make
        mov si, image
        mov di, spans
        call spans_make
        call mode_enter
        BUFFER                          ; reading the screen would be slow
        xor al, al
        call clear
        PANEL 0, blit_copy, image, "Copy"
        PANEL 1, blit_tested, image, "Tested"
        PANEL 2, blit_masked, image, "Mask, OR"
        PANEL 3, blit_spans, spans, "Spans"
        PANEL 4, blit_or, image, "OR"
        PANEL 5, blit_xor, image, "XOR"
        PANEL 6, blit_and, image, "AND"
        PANEL 7, blit_not, image, "NOT"
        call flip
idle:   call retrace_wait
        UNTIL_KEY idle

stripes:
        mov al, 42
.stripe:
        push bx
        push di
        mov cx, SIDE + 8
        mov dx, 11
        call rect_fill
        pop di
        pop bx
        add bx, 11
        inc ax
        cmp al, 42 + 7
        jb .stripe
        ret

; Makes `image` from the robot's first frame.
enlarge:
        cld
        mov di, image
        mov ax, SIDE
        stosw
        stosw
        xor dx, dx
.row:   mov al, 2 * ROBOT / ZOOM
        mov cl, dl
        and cl, -ZOOM
        mul cl
        add ax, robot + 4
        xchg si, ax
        mov cx, ROBOT
.pixel: lodsb
        mov ah, al
        times ZOOM / 2 stosw
        loop .pixel
        inc dx
        cmp dx, SIDE
        jb .row
        ret

%include "robot.inc"

section .bss
image:  resb 4 + 2 * SIDE * SIDE
spans:  resb 8 + 2 * (SIDE + 1) * SIDE
