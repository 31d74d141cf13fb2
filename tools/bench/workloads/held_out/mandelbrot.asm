; The Mandelbrot set in 8.8 fixed point, on every fourth row and column.
%include "workload.inc"

%macro PRODUCT 2                        ; AX = %1 * %2
        mov ax, %1
        imul %2
        mov al, ah
        mov ah, dl
%endmacro

prepare:
        ret

round:  xor di, di
        mov word [imaginary], -300
.row:   mov word [real], -600
.point: xor bx, bx
        xor si, si
        mov cx, 24
.turn:  PRODUCT bx, bx
        mov bp, ax
        PRODUCT si, si
        mov dx, bp
        add dx, ax
        cmp dx, 4 * 256
        ja .plot
        sub bp, ax
        PRODUCT bx, si
        shl ax, 1
        add ax, [imaginary]
        xchg ax, si
        mov bx, [real]
        add bx, bp
        loop .turn
.plot:  mov al, cl
        mov ah, cl
        stosw
        stosw
        add word [real], 11
        cmp word [real], -600 + 11 * WIDTH / 4
        jl .point
        add di, 3 * WIDTH
        add word [imaginary], 12
        cmp di, PIXELS
        jb .row
        ret

        align 2
real:   dw 0
imaginary: dw 0
