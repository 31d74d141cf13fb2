; INT 15h's waits, counted as on an AT by the calendar clock's 1,024 interrupts a second.

WAIT_STEP               equ 976         ; microseconds
WAIT_OVER               equ 0x80
WAIT_BUSY               equ 0x83
RTC_PERIODIC            equ 0x40

; AH=83h. AL=0: after CX:DX microseconds, set bit 7 of the byte at ES:BX. AL=1: cancel that.
start_wait_call:
        push    ds
        USE_BDA
        cmp     al, 1
        jne     .start
        call    stop_wait
        jmp     .done
.start: call    start_wait
.done:  pop     ds
        jmp     return_carry

; AH=86h: waits CX:DX microseconds.
wait_call:
        push    ds
        push    es
        push    bx
        USE_BDA
        mov     bx, cx
        or      bx, dx
        jz      .done
        push    ds
        pop     es
        mov     bx, BDA_WAIT_ACTIVE
        call    start_wait
        jc      .done
.halt:  sti
        hlt
        cli
        test    byte [BDA_WAIT_ACTIVE], 1
        jnz     .halt
        and     byte [BDA_WAIT_ACTIVE], ~WAIT_OVER
.done:  pop     bx
        pop     es
        pop     ds
        jmp     return_carry

; Sets CF and AH if a wait is under way.
start_wait:
        test    byte [BDA_WAIT_ACTIVE], 1
        jz      .free
        mov     ah, WAIT_BUSY
        stc
        ret
.free:  mov     [BDA_WAIT_POINTER], bx
        mov     [BDA_WAIT_POINTER + 2], es
        mov     [BDA_WAIT_COUNT], dx
        mov     [BDA_WAIT_COUNT + 2], cx
        mov     byte [BDA_WAIT_ACTIVE], 1
        push    ax
        RTC_READ al, RTC_C
        in      al, PORT_SLAVE_MASK
        and     al, ~1
        out     PORT_SLAVE_MASK, al
        in      al, PORT_MASTER_MASK
        and     al, ~(1 << 2)
        out     PORT_MASTER_MASK, al
        RTC_READ al, RTC_B
        or      al, RTC_PERIODIC
        out     PORT_RTC_DATA, al
        pop     ax
        ret

; Clears CF.
stop_wait:
        mov     byte [BDA_WAIT_ACTIVE], 0
        push    ax
        RTC_READ al, RTC_B
        and     al, ~RTC_PERIODIC
        out     PORT_RTC_DATA, al
        pop     ax
        ret

int70_calendar:
        push    ds
        push    ax
        push    bx
        USE_BDA
        RTC_READ al, RTC_C
        test    byte [BDA_WAIT_ACTIVE], 1
        jz      .done
        sub     word [BDA_WAIT_COUNT], WAIT_STEP
        sbb     word [BDA_WAIT_COUNT + 2], 0
        jnc     .done
        call    stop_wait
        lds     bx, [BDA_WAIT_POINTER]
        or      byte [bx], WAIT_OVER
.done:  call    end_slave_interrupt
        pop     bx
        pop     ax
        pop     ds
        iret

end_slave_interrupt:
        OUT_BYTE PORT_SLAVE, END_OF_INTERRUPT
        out     PORT_MASTER, al
        ret
