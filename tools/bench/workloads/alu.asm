; Register arithmetic with a branch that is hard to foresee.
%include "workload.inc"

prepare:
        mov si, 1234h
        ret

round:  mov cx, 30000
        mov ax, si
.mix:   add ax, cx
        xor dx, ax
        rol ax, 1
        adc bx, dx
        mov di, bx
        and di, 0FFh
        sub si, di
        cmp al, dh
        jb .low
        inc bp
        not dx
.low:   shr bx, 1
        or bl, ah
        loop .mix
        ret
