; A stack machine: short handlers, reached by jumps through a table.
%include "workload.inc"

%macro NEXT 0
        lodsb
        cbw
        xchg ax, bx
        jmp [handlers + bx]
%endmacro

prepare:
        ret

round:  mov si, script
        mov cx, 8000
        mov dx, [rounds_left]           ; the top of the stack
        NEXT

literal:
        push dx
        lodsw
        xchg ax, dx
        NEXT
duplicate:
        push dx
        NEXT
plus:   pop ax
        add dx, ax
        NEXT
rotate: push cx
        mov cl, dl
        and cl, 7
        ror dx, cl
        pop cx
        NEXT
remainder:
        mov bx, dx
        pop ax
        xor dx, dx
        div bx
        NEXT
plot:   mov di, dx
        mov [es:di], cl
        pop dx
        NEXT
again:  dec cx
        jz .done
        mov si, script
        NEXT
.done:  ret

handlers: dw literal, duplicate, plus, rotate, remainder, plot, again
script: db 2, 6, 4, 0, 39h, 30h, 4, 2, 0, 00h, 0FAh, 8, 10, 12
