; The palette. Each row of the floor, and of the sun's lower half, has an entry of its own.

SKY_SHADES equ 24
SUN_TOP equ 56
SUN_STRIPED equ 80                      ; the first row with stripes
FLOOR_ROWS equ SCREEN_HEIGHT - HORIZON
PHASES equ 32                           ; frames until the grid and the stripes repeat

; Entries, in the order of the tables below.
BLACK equ 0
WHITE equ 1
CYAN equ 2
PINK equ 3
SKY equ 4
SUN equ SKY + SKY_SHADES                ; one for each two rows above the stripes
GRID equ SUN + (SUN_STRIPED - SUN_TOP) / 2
LIT equ GRID + 8
SHADED equ LIT + 8
CHROME equ SHADED + 8                   ; the sky, then the ground, as a mirror shows them
CHROME_SHADES equ 32
STARS equ CHROME + CHROME_SHADES
STAR_SHADES equ 8
STRIPES equ STARS + STAR_SHADES
FLOOR equ STRIPES + HORIZON - SUN_STRIPED

colors_black:
        mov dx, VGA_DAC_WRITE
        xor al, al
        out dx, al
        inc dx
        mov cx, 3 * 256
.next:  out dx, al
        loop .next
        ret

colors_set:
        mov al, BLACK
        mov cx, STARS
        mov si, fixed_colors
        jmp palette_set

; From the top of the screen down, to stay ahead of the beam.
colors_cycle:
        mov al, [time]
        shr al, 1
        shr al, 1
        and al, STAR_SHADES * 2 - 1
        mov bx, star_colors
        mov dx, STARS << 8 | 3
        mov cx, STAR_SHADES
        call .set
        mov al, [time]
        shr al, 1
        mov bx, stripe_colors
        mov dx, STRIPES << 8 | 3 * (FLOOR - STRIPES)
        mov cx, FLOOR - STRIPES
        call .set
        mov al, [time]
        mov bx, floor_colors
        mov dx, FLOOR << 8 | 3 * FLOOR_ROWS
        mov cx, FLOOR_ROWS
; Sets CX entries from DH on to phase AL of the table at BX, which has DL bytes for each phase.
.set:   and al, PHASES - 1
        mul dl
        add ax, bx
        xchg si, ax
        mov al, dh
        jmp palette_set

; Colours are written 0xRRGGBB. MIX goes from one to another as `part` goes from 0 to 256.
%define MIX(from, to, part) \
        ((from & 0FF00FFh) * (256 - (part)) + (to & 0FF00FFh) * (part) >> 8 & 0FF00FFh | \
         (from & 0FF00h) * (256 - (part)) + (to & 0FF00h) * (part) >> 8 & 0FF00h)

%macro COLOR 1.nolist
  %assign color %1
        db color >> 18, color >> 10 & 63, color >> 2 & 63
%endmacro

; RAMP count, from, to: stops one step short of `to`, where the next ramp starts.
%macro RAMP 3.nolist
  %assign step 0
  %rep %1
        COLOR MIX(%2, %3, step * 256 / (%1))
    %assign step step + 1
  %endrep
%endmacro

; How much of the stretch from `near` to `far` lies under bands `width` wide that come every 1024.
%define COVERED(at, width) ((at) / 1024 * (width) + ((at) % 1024 < (width) ? (at) % 1024 : (width)))
%define COVER(near, far, width) (256 * (COVERED(far, width) - COVERED(near, width)) / (far - near))

fixed_colors:
        COLOR 000000h
        COLOR 0FFFFFFh
        COLOR 50F0FFh
        COLOR 0FF58D0h
        RAMP 8, 04021Ch, 240C58h        ; SKY
        RAMP 8, 240C58h, 781888h
        RAMP 8, 781888h, 0FF5080h
        RAMP GRID - SUN, 0FFF890h, 0FFC838h
        RAMP 8, 802878h, 0FF48F0h       ; GRID
        RAMP 8, 501C88h, 0B83090h       ; LIT
        RAMP 8, 100830h, 581868h        ; SHADED
        RAMP 8, 2038B0h, 48B0FFh        ; CHROME
        RAMP 8, 48B0FFh, 0FFFFFFh
        RAMP 6, 200838h, 0A01890h
        RAMP 6, 0A01890h, 0FF70A0h
        RAMP 4, 0FF70A0h, 0FFF0B0h

; One twinkle, and enough of the next for the last phase.
star_colors:
%rep 2
        RAMP STAR_SHADES, 483880h, 0FFFFFFh
        RAMP STAR_SHADES, 0FFFFFFh, 483880h
%endrep

; Gaps sink through the sun and widen as they go. Each shows the sky of its row.
stripe_colors:
%assign phase 0
%rep PHASES
  %assign row 0
  %rep FLOOR - STRIPES
    %assign top 1024 + row * 128 - phase * 1024 / PHASES
    %assign bottom top + 128
    %assign gap 40 + row * 12
    %assign part COVER(top, bottom, gap)
    %assign light MIX(0FFC838h, 0FF3888h, row * 256 / (FLOOR - STRIPES))
    %assign dark MIX(781888h, 0C03080h, row * 256 / (FLOOR - STRIPES))
        COLOR MIX(light, dark, part)
    %assign row row + 1
  %endrep
  %assign phase phase + 1
%endrep

; A row's colour is the share of its depth that a crossing line covers, so that distant lines blur
; into haze instead of shimmering.
FLOOR_EYE equ 7                         ; rows from the vanishing point to the horizon
floor_colors:
%assign phase 0
%rep PHASES
  %assign row 0
  %rep FLOOR_ROWS
    %assign top 260000 / (row + FLOOR_EYE) + phase * 1024 / PHASES
    %assign bottom 260000 / (row + FLOOR_EYE + 1) + phase * 1024 / PHASES
    %assign part COVER(bottom, top, 80)
    %assign dark MIX(140430h, 0F05098h, 1024 / (row + 4) - 11)
        COLOR MIX(dark, 0FF48F0h, part)
    %assign row row + 1
  %endrep
  %assign phase phase + 1
%endrep
