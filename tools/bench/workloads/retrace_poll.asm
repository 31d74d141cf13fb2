; Waits for 70 vertical retraces, and changes a colour in each.
%include "workload.inc"

prepare:
        ret

round:  mov cx, 70
.frame: AWAIT_RETRACE
        mov dl, 0C8h
        xor al, al
        out dx, al
        inc dx
        mov al, cl
        times 3 out dx, al      ; emu13: allow palette_range
        loop .frame
        ret
