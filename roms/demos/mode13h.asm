; The basics of mode 13h: the palette, pixels, lines, rectangles and sprites, drawn in a back buffer
; and flipped. Then a robot walks on and off the screen. Any key ends it.

        cpu 8086
        org 100h

%include "lib13.inc"
%include "demo.inc"
USE mode_enter, exit, key_poll, buffer_select, screen_select, clear, flip, retrace_wait, color_set
USE putpixel, line, rect_fill, rect_outline, rect_restore, text_draw, random_below
USE blit_copy, blit_tested, blit_tested_part

RAMP equ 64                             ; the first of 64 colours from blue to orange
LANE equ 178                            ; where the robot walks

start:  BUFFER
        mov [buffer], es
        call picture
        call mode_enter
        call ramp
        mov es, [buffer]
        call flip
        call screen_select

        xor bp, bp
walk:   call retrace_wait
        PLACE bp, LANE, ROBOT + 4, ROBOT
        sub di, ROBOT + 2
        and di, ~1
        mov ax, [buffer]
        call rect_restore
        PLACE bp, LANE, ROBOT, ROBOT
        sub di, ROBOT
        mov ax, bp
        and ax, ROBOT                   ; the first pixel of one frame or the other
        mov si, robot
        call blit_tested_part
        inc bp
        cmp bp, SCREEN_WIDTH + ROBOT + 1
        jb .key
        xor bp, bp
.key:   UNTIL_KEY walk

ramp:   mov si, 63
.entry: mov bx, si
        mov bh, bl
        shr bh, 1
        add bh, 12
        mov cx, 63
        sub cx, si
        lea ax, [si + RAMP]
        call color_set
        dec si
        jns .entry
        ret

picture:
        xor al, al
        call clear
        CAPTION 28, 6, 15, "Pixels"
        CAPTION 140, 6, 15, "Lines"
        CAPTION 228, 6, 15, "Rectangles"
        CAPTION 12, 112, 15, "Opaque"
        CAPTION 116, 112, 15, "Transparent"
        CAPTION 12, 162, 15, "Clipped parts of a sheet"
        call pixels
        call lines
        call rectangles
        mov bp, 63
.strip: lea ax, [bp + RAMP]
        mov di, bp
        shl di, 1
        shl di, 1
        add di, bp
        mov bx, 126
        mov cx, 5
        mov dx, 28
        call rect_fill
        dec bp
        jns .strip
        PLACE 20, 132
        mov si, robot
        call blit_copy
        PLACE 144, 132
        mov si, robot
        call blit_tested
        PLACE 0, LANE + ROBOT, SCREEN_WIDTH, 6
        mov al, 2
        jmp rect_fill

pixels: mov si, 1500
.pixel: mov cx, 88
        call random_below
        mov di, ax
        mov cx, 84
        call random_below
        mov bx, ax
        add ax, di
        shr ax, 1
        shr ax, 1
        add al, RAMP + 16
        add di, 8
        add bx, 20
        call putpixel
        dec si
        jnz .pixel
        ret

lines:  xor bp, bp
.line:  lea ax, [bp + 2 * RAMP + 30]
        shr ax, 1
        push ax
        PLACE 116, 20, 116, 104
        add bx, bp
        add cx, bp
        call line
        pop ax
        PLACE 116, 20, 200, 20
        add di, bp
        add dx, bp
        call line
        add bp, 7
        cmp bp, 84
        jbe .line
        ret

rectangles:
        xor bp, bp
.ring:  PLACE 224, 20, 88, 84
        add di, bp
        add bx, bp
        sub cx, bp
        sub cx, bp
        sub dx, bp
        sub dx, bp
        lea ax, [bp + RAMP + 20]
        cmp bp, 28
        jb .outline
        mov al, RAMP + 63
        jmp rect_fill
.outline:
        call rect_outline
        add bp, 4
        jmp .ring

        align 2
buffer: dw 0

%include "robot.inc"
