; AX becomes 256 times the sine of AL, in 256ths of a turn. Changes only BX besides.
sine:   mov bl, al
        xor bh, bh
        shl bx, 1
        mov ax, [.table + bx]
        ret

; Bhaskara's approximation, which is within 0.2%.
        align 2
.table:
%assign angle 0
%rep 256
  %assign arch (angle & 127) * (128 - (angle & 127))
        dw (1 - angle / 128 * 2) * (256 * 16 * arch / (5 * 128 * 128 - 4 * arch))
  %assign angle angle + 1
%endrep
