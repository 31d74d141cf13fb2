; A little of all that a step can meet. The timer stirs memory, so any slip in time shows.
%macro STIR 1
        add %1, [cs:mix]
        rol %1, 1
        mov [cs:mix], %1
%endmacro

        org 100h
start:  mov ax, 13h
        int 10h
        mov ax, 2508h
        mov dx, timer
        int 21h
        mov ax, 2500h
        mov dx, mend
        int 21h
        mov al, 34h
        out 43h, al
        mov al, 0
        out 40h, al
        mov al, 1
        out 40h, al
        mov ax, 0A000h
        mov es, ax

turn:   inc word [turns]
        STIR ax
        call outer
        div bl                          ; by zero
%ifdef LATER
        cmp word [turns], 3
        jne .early
        shl ax, 3
.early:
%endif
        mov ah, 1
        int 16h
        jz .no_key
        mov ah, 8
        int 21h
        mov dl, al
        mov ah, 2
        int 21h
.no_key:
        test byte [turns], 3
        jnz turn
        hlt
        mov dx, 3C8h
        mov al, 5
        out dx, al
        inc dx
        mov al, [turns]
        out dx, al
        out dx, al
        out dx, al
        jmp turn

outer:  mov bx, 2
.again: call inner
        dec bx
        jnz .again
        ret

inner:  xor di, di
        mov al, [turns]
        mov cx, 40
fill:   rep stosb
        ret

mend:   mov ah, 0
        inc bx
        iret

timer:  push ax
        mov ax, cx
        STIR ax
        mov al, 20h
        out 20h, al
        pop ax
        iret

mix:    dw 1
turns:  dw 0
bytes:  db 1, 2, 0FFh
LIMIT   equ 7
