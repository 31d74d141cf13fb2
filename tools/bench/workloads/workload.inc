; The frame of every workload: sets mode 13h, calls `prepare` once and `round` REPEAT times, with
; DS = CS and ES = A000h, and exits. `back` holds the segment of 64 KiB of free memory.
%ifndef REPEAT
  %define REPEAT 10
%endif

WIDTH   equ 320
HEIGHT  equ 200
PIXELS  equ WIDTH * HEIGHT
VIDEO   equ 0A000h

%macro AWAIT_RETRACE 0
        mov dx, 3DAh
%%leave: in al, dx
        test al, 8
        jnz %%leave
%%enter: in al, dx
        test al, 8
        jz %%enter
%endmacro

        org 100h
        cld
        mov ax, 13h
        int 10h
        mov ax, cs
        add ax, 1000h
        mov [back], ax
        mov bx, prepare
        call enter_part
.next:  mov bx, round
        call enter_part
        dec word [rounds_left]
        jnz .next
        mov ax, 4C00h
        int 21h

enter_part:
        mov ax, VIDEO
        mov es, ax
        call bx
        push cs
        pop ds
        ret

        align 2
rounds_left: dw REPEAT
back:   dw 0
