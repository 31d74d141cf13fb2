; Draws a 32x32 sprite with holes, a pixel at a time, 64 times a round.
%include "workload.inc"

SIDE    equ 32

prepare:
        ret

round:  xor di, di
        mov bp, 64
.sprite:
        push di
        mov si, image
        mov dx, SIDE
.row:   mov cx, SIDE
.pixel: lodsb
        test al, al
        jz .clear
        mov [es:di], al
.clear: inc di
        loop .pixel
        add di, WIDTH - SIDE
        dec dx
        jnz .row
        pop di
        add di, 837
        dec bp
        jnz .sprite
        ret

image:
%assign i 0
%rep SIDE * SIDE
  %assign x i % SIDE - SIDE / 2
  %assign y i / SIDE - SIDE / 2
        db (x * x + y * y < 220) * (32 + (x ^ y) & 31 | 32)
  %assign i i + 1
%endrep
