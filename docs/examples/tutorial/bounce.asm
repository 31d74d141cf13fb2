        cpu 8086
        org 100h

        mov ax, 13h
        int 10h
        mov ax, 0A000h
        mov es, ax

frame:  call retrace
        mov si, [x]
        mov bx, [y]
        mov ax, si              ; colours 32 to 95, by the column
        and al, 63
        add al, 32
        call box

        mov si, x               ; move across, then down
        mov dx, 320 - SIZE
        call move
        mov si, y
        mov dx, 200 - SIZE
        call move

        mov ah, 1               ; BIOS: has a key been pressed?
        int 16h
        jz frame
        mov ax, 3
        int 10h
        ret

; Waits for the next retrace to begin.
retrace:
        mov dx, 3DAh            ; the VGA's status: bit 3 is set in a retrace
.old:   in al, dx               ; let one that has already begun go by
        test al, 8
        jnz .old
.new:   in al, dx
        test al, 8
        jz .new
        ret

; Adds the speed at SI + 2 to the position at SI, and turns round at 0 and at DX.
move:   mov ax, [si + 2]
        add [si], ax
        jz .turn
        cmp [si], dx
        jne .done
.turn:  neg word [si + 2]
.done:  ret

%include "box.inc"

        align 2
x:      dw 0, 2                 ; position, speed
y:      dw 0, 2
