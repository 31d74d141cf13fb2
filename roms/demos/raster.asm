; Raster bars. Not one pixel is written after the start: colour 0 changes after every second scan
; line, while the beam is on its way back. Any key ends it.

        cpu 8086
        org 100h

%include "lib13.inc"
%include "demo.inc"
USE mode_enter, exit, key_poll, retrace_wait, rect_fill, text_draw

BARS equ 5
BAR_HEIGHT equ 16
ROWS equ 160                            ; the rest of the frame is the time to move the bars
MARGIN equ 16                           ; hides where a change comes a few clocks late
BLACK equ 16                            ; in the default palette, like colour 0
ROW_BYTES equ 4                         ; red, green, blue, and one to keep words aligned

start:  call mode_enter
        CAPTION 116, 76, 15, "Raster bars"
        PLACE 0, 0, MARGIN, SCREEN_HEIGHT
        mov al, BLACK
        call rect_fill
        PLACE SCREEN_WIDTH - MARGIN, 0, MARGIN, SCREEN_HEIGHT
        call rect_fill
        push ds
        pop es
frame:  call bars_move
        cli                             ; an interrupt would make the bars jump by a line
        call retrace_wait
        call bars_show
        sti
        UNTIL_KEY frame

%macro STATUS_WAIT 1
%%poll: in al, dx
        shr al, 1                       ; VGA_STATUS_BLANK, two clocks sooner than by TEST
        %1 %%poll
%endmacro

; The DAC takes a colour when its third part is written. So all but that part is sent during a row's
; first scan line, and only one OUT has to fit in the short blank after its second.
bars_show:
        mov si, rows
        mov cx, ROWS + 1
        mov dx, VGA_STATUS
        STATUS_WAIT jc
.row:   mov dl, VGA_DAC_WRITE & 0FFh
        xor al, al
        out dx, al
        mov dl, VGA_STATUS & 0FFh
        STATUS_WAIT jnc
        mov dl, VGA_DAC_DATA & 0FFh
        lodsw
        out dx, al
        mov al, ah
        out dx, al
        lodsw
        xchg bx, ax
        mov dl, VGA_STATUS & 0FFh
        STATUS_WAIT jc
        STATUS_WAIT jnc
        mov dl, VGA_DAC_DATA & 0FFh
        xchg ax, bx
        out dx, al
        mov dl, VGA_STATUS & 0FFh
        STATUS_WAIT jc
        loop .row
        ret

bars_move:
        cld
        mov di, rows
        mov cx, (ROWS + 1) * ROW_BYTES / 2
        xor ax, ax
        rep stosw
        inc byte [angle]
        mov dl, [angle]
        mov si, bars
.bar:   mov al, dl
        call sine
        add ax, 256
        push dx
        mov dx, (ROWS - BAR_HEIGHT) * 128
        mul dx
        mov di, dx
        pop dx
        shl di, 1
        shl di, 1
        add di, rows
        mov cx, BAR_HEIGHT * ROW_BYTES / 2
        rep movsw
        add dl, 20
        cmp si, bars + BARS * BAR_HEIGHT * ROW_BYTES
        jb .bar
        ret

angle:  db 0

; BAR red, green, blue: a tube, brightest in the middle.
%macro BAR 3
  %assign row 0
  %rep BAR_HEIGHT
    %assign light (row + 1) * (BAR_HEIGHT - row)
        db %1 * light / 72, %2 * light / 72, %3 * light / 72, 0
    %assign row row + 1
  %endrep
%endmacro

        align 2
bars:   BAR 40, 16, 63
        BAR 10, 42, 63
        BAR 14, 63, 24
        BAR 63, 52, 8
        BAR 63, 14, 18

%include "sine.inc"

section .bss
rows:   resb (ROWS + 1) * ROW_BYTES
