; Bounces a point, with each variable stored between the routines that use it.
%include "workload.inc"

prepare:
        ret

steps:  dw 0
round:  mov word [steps], 20000
.step:  call move_x
        call move_y
        call plot
        dec word [steps]
        jnz .step
        ret

x:      dw 10
speed_x: dw 3
move_x: mov ax, [speed_x]
        add [x], ax
        cmp word [x], WIDTH
        jb .inside
        sub [x], ax
        neg word [speed_x]
.inside:
        ret

row:    dw 7 * WIDTH
speed_y: dw WIDTH
move_y: mov ax, [speed_y]
        add [row], ax
        cmp word [row], PIXELS
        jb .inside
        sub [row], ax
        neg word [speed_y]
.inside:
        ret

color:  db 0
plot:   mov di, [row]
        add di, [x]
        inc byte [color]
        mov al, [color]
        stosb
        ret
