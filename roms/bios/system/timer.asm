; The tick, 18.2 times a second, and INT 1Ah.

TICKS_A_DAY             equ 0x1800B0

; IBM's ROM enters INT 1Ch with DS at its data area. DOSBox leaves the interrupted program's, and
; intros that were written on it count on that.
int08_timer:
        sti
        push    ds
        push    ax
        push    dx                      ; programs' INT 1Ch handlers may change these three
        push    ds
        USE_BDA
        add     word [BDA_TICKS], 1
        adc     word [BDA_TICKS + 2], 0
        cmp     word [BDA_TICKS + 2], TICKS_A_DAY >> 16
        jne     .counted
        cmp     word [BDA_TICKS], TICKS_A_DAY & 0xFFFF
        jne     .counted
        mov     word [BDA_TICKS], 0
        mov     word [BDA_TICKS + 2], 0
        mov     byte [BDA_MIDNIGHT], 1
.counted:
        dec     byte [BDA_MOTOR_COUNT]
        jnz     .motors_run
        and     byte [BDA_MOTORS], 0xF0
.motors_run:
        cmp     byte [BDA_TICK_KEEPS_DS], 0
        pop     ds
        jne     .hook
        USE_BDA
.hook:  int     0x1C
        cli
        OUT_BYTE PORT_MASTER, END_OF_INTERRUPT
        pop     dx
        pop     ax
        pop     ds
        iret

int1a_time:
        sti
        cmp     ah, 1
        cli                             ; a tick must not come between two halves of a value
        ja      calendar_call
        push    ds
        USE_BDA
        je      .set
        mov     al, [BDA_MIDNIGHT]
        mov     cx, [BDA_TICKS + 2]
        mov     dx, [BDA_TICKS]
        jmp     .done
.set:   mov     [BDA_TICKS + 2], cx
        mov     [BDA_TICKS], dx
.done:  mov     byte [BDA_MIDNIGHT], 0
        pop     ds
        clc
        jmp     return_carry
