; Waits for 70 vertical retraces, and changes a colour in each.
%include "workload.inc"

prepare:
        ret

round:  mov cx, 70
.frame: mov dx, 3DAh
.leave: in al, dx
        test al, 8
        jnz .leave
.enter: in al, dx
        test al, 8
        jz .enter
        mov dl, 0C8h
        xor al, al
        out dx, al
        inc dx
        mov al, cl
        times 3 out dx, al
        loop .frame
        ret
