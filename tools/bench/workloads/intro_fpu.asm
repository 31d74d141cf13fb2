; An FPU intro: rings and spokes, with a square root, a sine and an arctangent a pixel.
%include "workload.inc"

prepare:
        fninit
        ret

round:  xor di, di
        mov word [y], -(HEIGHT / 2)
.row:   mov word [x], -(WIDTH / 2)
.pixel: fild word [x]
        fild word [y]
        fld st1
        fmul st0, st0
        fld st1
        fmul st0, st0
        faddp st1, st0
        fsqrt
        fiadd word [rounds_left]
        fmul dword [pitch]
        fxch st2
        fpatan
        faddp st1, st0
        fsin
        fimul word [depth]
        fistp word [color]
        mov al, [color]
        add al, 48
        stosb
        inc word [x]
        cmp word [x], WIDTH / 2
        jl .pixel
        inc word [y]
        cmp word [y], HEIGHT / 2
        jl .row
        ret

pitch:  dd 0.11
depth:  dw 15
x:      dw 0
y:      dw 0
color:  dw 0
