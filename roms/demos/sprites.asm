; How many sprites of 32x32 each technique draws in a frame, counted against the timer's tick. Any
; key ends it. The two files of code are made by:
;
;   emu13 sprite saucer.png --name compiled --data masked --data spans --data palette -o compiled.inc
;   emu13 sprite saucer.png --name pushed --stack -o pushed.inc

        cpu 8086
        org 100h

%include "lib13.inc"
%include "demo.inc"
USE mode_enter, exit, key_poll, retrace_wait, text_draw, number_draw, pixel_address
USE blit_tested, blit_masked, blit_spans

TICKS equ 9
TENTHS_OF_FRAMES equ 346                ; in that many ticks
BIOS_TICKS equ 46Ch

; TRIAL row, caption, routine, data
%macro TRIAL 4
        CAPTION 0, 32 + 36 * %1, 7, %2
        mov word [top], 20 + 36 * %1
        mov word [routine], %3
        mov word [picture], %4
        call trial
        call key_poll
        jz %%on
        xor al, al
        jmp exit
%%on:
%endmacro

start:  cld
        call mode_enter
        CAPTION 0, 4, 15, "Sprites of 32x32 in a frame"
        TRIAL 0, "Tested", blit_tested, compiled_masked
        TRIAL 1, "Masked", blit_masked, compiled_masked
        TRIAL 2, "Spans", blit_spans, compiled_spans
        TRIAL 3, "Compiled", draw_compiled, compiled
        TRIAL 4, "PUSH", draw_compiled, pushed
idle:   call retrace_wait
        UNTIL_KEY idle

draw_compiled:
        call pixel_address
        jmp [picture]

; AX = the BIOS's count of ticks.
ticks:  push ds
        xor ax, ax
        mov ds, ax
        mov ax, [BIOS_TICKS]
        pop ds
        ret

trial:  mov word [count], 0
        call ticks
        xchg bx, ax
.edge:  call ticks
        cmp ax, bx
        je .edge
        mov [began], ax
.draw:  mov al, [count]
        and al, 7
        mov ah, 25
        mul ah
        add ax, 113
        xchg di, ax
        mov bx, [top]
        mov si, [picture]
        call [routine]
        inc word [count]
        call ticks
        sub ax, [began]
        cmp ax, TICKS
        jb .draw

        mov ax, 100
        mul word [count]
        mov cx, TENTHS_OF_FRAMES
        div cx
        xor dx, dx
        mov cx, 10
        div cx
        push dx
        xchg cx, ax
        mov bx, [top]
        add bx, 12
        mov di, 72
        mov al, 14
        mov dl, 1
        call number_draw
        mov si, point
        call text_draw
        pop cx
        mov dl, 1
        jmp number_draw

point:  db ".", 0

%include "sprites/compiled.inc"
%include "sprites/pushed.inc"

section .bss
top:    resw 1
routine: resw 1
picture: resw 1
count:  resw 1
began:  resw 1
