; A calculator's 131x64 screen in four greys. A ghost stands on stripes in each of the four modes,
; and another floats along, shifted to each pixel as it goes. The greys are steady at first, and
; come from alternating the two planes for one trip in three, which flickers. Any key ends it.

        cpu 8086
        org 100h

%include "lib13.inc"
%include "demo.inc"
USE mode_enter, exit, key_poll, buffer_select, retrace_wait, rect_fill, text_draw
USE grey_wide_replace, grey_wide_or, grey_wide_xor, grey_wide_transparent, grey_wide_mask
USE grey_wide_show, grey_steady, grey_alternate

SIDE equ 16
LANE equ 40                             ; the row of the ghost that moves

; STAND x, mode, sprite
%macro STAND 3
        PLACE %1, 10
        mov si, %3
        call grey_wide_%2
%endmacro

start:  mov si, ghost
        mov bx, silhouette
        mov di, masked
        call grey_wide_mask
        BUFFER
        push es
        call mode_enter
        call grey_steady
        PLACE MONO_LEFT - 6, MONO_TOP - 6, 2 * MONO_WIDTH + 12, 2 * MONO_HEIGHT + 12
        mov al, 1
        call rect_fill
        CAPTION 32, 18, 15, "Replace   OR      XOR   Transp."
        pop es
        xor bx, bx
        mov dx, MONO_HEIGHT
        call stripes
        STAND 8, replace, ghost
        STAND 41, or, ghost
        STAND 74, xor, ghost
        STAND 107, transparent, masked
        PLACE 0, 0, MONO_WIDTH, MONO_HEIGHT
        call grey_wide_show

step:   mov bx, LANE
        mov dx, SIDE
        call stripes
        PLACE [x], LANE
        mov si, masked
        call grey_wide_transparent
%rep 2
        call retrace_wait
        call [greys]
%endrep
        PLACE [x], LANE, SIDE + 1, SIDE
        dec di
        call grey_wide_show
        inc word [x]
        cmp word [x], MONO_WIDTH
        jle .key
        mov word [x], -SIDE
        mov ax, [greys]
        xchg ax, [greys + 4]
        xchg ax, [greys + 2]
        mov [greys], ax
.key:   UNTIL_KEY step

; Slanting bands of the three lighter greys, on DX rows from row BX.
stripes:
        cld
        mov al, 2 * MONO_ROW
        mul bl
        xchg di, ax
.row:   mov cl, bl
        and cl, 15
        mov ax, 00F0h
        call .line
        mov ax, 0F00h
        call .line
        inc bx
        dec dx
        jnz .row
        ret
.line:  push cx
        rol ax, cl
        xchg al, ah
        mov cx, MONO_ROW / 2
        rep stosw
        stosb
        pop cx
        ret

        align 2
x:      dw 0
greys:  dw grey_steady, grey_steady, grey_alternate

; LINE text, two characters, the bit for those: the other characters get the other bit.
%macro LINE 4.nolist
  %assign pattern 0
  %assign column 1
  %rep SIDE
    %substr shade %1 column
    %assign pattern pattern << 1 | ((shade = %2 || shade = %3) = %4)
    %assign column column + 1
  %endrep
        db pattern >> 8, pattern & 0FFh
%endmacro

; A space is transparent, and ". - + #" go from white to black.
%macro GREYS 1.nolist
        LINE %1, '-', '#', 1
        LINE %1, '+', '#', 1
%endmacro

%macro SHADOW 1.nolist
        LINE %1, ' ', ' ', 0
%endmacro

%macro GHOST 1
        dw SIDE, SIDE
        %1 "     ######     "
        %1 "   ##.....-##   "
        %1 "  #.........-#  "
        %1 " #...........-# "
        %1 " #..##....##.-# "
        %1 "#...##....##.--#"
        %1 "#...##....##..-#"
        %1 "#.--........---#"
        %1 "#.....####....-#"
        %1 "#.....#++#....-#"
        %1 "#......##....--#"
        %1 "#............-+#"
        %1 "#-..........--+#"
        %1 "#-.#--..#--.#++#"
        %1 "#-# #--# #-# #+#"
        %1 " #   ##   #   # "
%endmacro

ghost:  GHOST GREYS
silhouette:
        GHOST SHADOW

section .bss
masked: resb 4 + 3 * SIDE * SIDE / 8
