; Quicksort as a compiler writes it: stack frames, locals and recursion.
%include "workload.inc"

COUNT   equ 4000

prepare:
        ret

round:  mov di, items
        mov ax, [rounds_left]
        mov bx, 31421
.fill:  mul bx
        add ax, 6927
        mov [di], ax
        add di, 2
        cmp di, items + 2 * COUNT
        jb .fill
        mov ax, COUNT - 1
        push ax
        xor ax, ax
        push ax
        call sort
        ret

; sort(low, high)
sort:   push bp
        mov bp, sp
        sub sp, 4
        push si
        mov si, [bp + 4]
        cmp si, [bp + 6]
        jge .done
        mov [bp - 2], si
        mov bx, [bp + 6]
        shl bx, 1
        mov ax, [items + bx]
        mov [bp - 4], ax
.scan:  mov bx, si
        shl bx, 1
        mov ax, [items + bx]
        cmp ax, [bp - 4]
        jg .larger
        push si
        push word [bp - 2]
        call swap
        add sp, 4
        inc word [bp - 2]
.larger:
        inc si
        cmp si, [bp + 6]
        jle .scan
        push word [bp + 6]
        push word [bp - 2]
        call sort
        mov ax, [bp - 2]
        sub ax, 2
        push ax
        push word [bp + 4]
        call sort
.done:  pop si
        mov sp, bp
        pop bp
        ret 4

swap:   push bp
        mov bp, sp
        push di
        mov bx, [bp + 4]
        mov di, [bp + 6]
        shl bx, 1
        shl di, 1
        mov ax, [items + bx]
        xchg ax, [items + di]
        mov [items + bx], ax
        pop di
        pop bp
        ret

items:
