; The tick, 18.2 times a second, and INT 1Ah.

TICKS_A_DAY             equ 0x1800B0

int08_timer:
        push    ds
        push    ax
        push    dx                      ; programs' INT 1Ch handlers may change these three
        USE_BDA
        add     word [BDA_TICKS], 1
        adc     word [BDA_TICKS + 2], 0
        cmp     word [BDA_TICKS + 2], TICKS_A_DAY >> 16
        jne     .counted
        cmp     word [BDA_TICKS], TICKS_A_DAY & 0xFFFF
        jne     .counted
        xor     ax, ax
        mov     [BDA_TICKS], ax
        mov     [BDA_TICKS + 2], ax
        mov     byte [BDA_MIDNIGHT], 1
.counted:
        int     0x1C
        OUT_BYTE PORT_MASTER, END_OF_INTERRUPT
        pop     dx
        pop     ax
        pop     ds
        iret

int1a_time:
        cmp     ah, 1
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
        iret
