; Ctrl-C and Ctrl-Break.

DOS_CTRL_C      equ 0x03

; Ctrl-Break, from the BIOS. To DOS it is a Ctrl-C that goes before all other keys.
dos_int1b:
        push    ds
        mov     ds, [cs:dos_data_segment]
        mov     byte [DOS_NEXT_KEY], DOS_CTRL_C
        pop     ds
        iret

; Unless the program has hooked INT 23h, Ctrl-C ends it.
dos_int23:
        mov     ds, [cs:dos_data_segment]
        mov     byte [DOS_ABORTED], 1
        mov     ax, 0x4C00
        jmp     dos_int21

; Does not return if the next key is Ctrl-C. Changes DI. It looks into the BIOS's buffer, since
; INT 16h would cost every character of output much time, and drop the keys that DOS cannot read.
dos_check_break:
        cmp     byte [IN_DOS(DOS_NEXT_KEY)], DOS_CTRL_C
        je      .take
        mov     di, [IN_BDA(BDA_KEY_HEAD)]
        cmp     di, [IN_BDA(BDA_KEY_TAIL)]
        je      .end
        cmp     byte [IN_BDA(di)], DOS_CTRL_C
        je      .key
        cmp     word [IN_BDA(di)], 0    ; what an earlier Ctrl-Break has left
        jne     .end
        push    ax
        mov     ah, 0x00
        int     0x16
        pop     ax
        jmp     dos_check_break
.end:   ret
.key:   mov     ah, 0x00
        int     0x16
        jmp     dos_break
.take:  mov     byte [IN_DOS(DOS_NEXT_KEY)], 0

; Gives up the call, and enters INT 23h outside DOS, with the program's registers and stack. If the
; handler returns, the call starts again with the registers that it leaves.
dos_break:
        mov     al, '^'
        call    dos_echo
        mov     al, 'C'
        call    dos_echo
        mov     al, DOS_CR
        call    dos_echo
        mov     al, DOS_LF
        call    dos_echo
        cli
        mov     sp, bp
        add     bp, DosCaller.ip
        mov     [IN_DOS(DOS_BREAK_SP)], bp
        mov     byte [IN_DOS(DOS_BUSY)], 0
        POP_EACH DOS_CALLER
        clc
        int     0x23
        cli
        PUSH_EACH bp, ds
        mov     ds, [cs:dos_data_segment]
        mov     bp, sp
        lea     bp, [bp + 4]
        jc      .carry
        cmp     bp, [DOS_BREAK_SP]      ; RETF leaves the flags of the INT on the stack
        POP_EACH bp, ds
        je      dos_int21
        add     sp, 2
        jmp     dos_int21
.carry: cmp     bp, [DOS_BREAK_SP]      ; and only then does CF ask for the program's end
        POP_EACH bp, ds
        je      dos_int21
        jmp     dos_int23
