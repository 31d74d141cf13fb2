; What the tests of drawing routines share.

%include "emu13.inc"
%include "lib13.inc"
USE buffer_select, screen_select

; DRAW routine, x, y [, width, height]
%macro DRAW 3-5 0, 0
        mov di, %2
        mov bx, %3
        mov cx, %4
        mov dx, %5
        call %1
%endmacro

; BLIT routine, data, x, y [, width, height]
%macro BLIT 4-6 0, 0
        mov si, %2
        DRAW %1, %3, %4, %5, %6
%endmacro

; ES becomes a back buffer, all of whose segment has this colour. AL becomes INK.
%macro PAPER 1
        mov al, 0
        call buffer_select
        mov ax, (%1) * 101h
        xor di, di
        mov cx, 8000h
        rep stosw
        mov al, INK
  %assign paper %1
%endmacro
INK equ 7

; So many bytes of the segment differ from the last PAPER: nothing else was drawn anywhere.
%macro ASSERT_DRAWN 1
        mov al, paper
        xor di, di
        xor dx, dx
%%byte: scasb
        je %%same
        inc dx
%%same: test di, di
        jnz %%byte
        ASSERT_EQ dx, %1
%endmacro
