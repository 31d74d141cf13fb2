; The mouse driver's guest half; the rest is emu/machine/mouse.

int33_mouse:
        HOST    HOST_MOUSE
        TAKE_TIME 60
        iret

; IRQ 12. The host gives the events in AX, the handler's other arguments in BX to DI, and its
; address in ES:BP.
int74_mouse:
        PUSH_EACH ax, bx, cx, dx, si, di, bp, ds, es
        HOST    HOST_MOUSE_EVENT
        test    ax, ax
        jz      .done
        push    es
        push    bp
        mov     bp, sp
        sti
        call    far [bp]
        cli
        add     sp, 4
.done:  call    end_slave_interrupt
        POP_EACH ax, bx, cx, dx, si, di, bp, ds, es
        iret
