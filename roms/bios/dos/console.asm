; INT 21h calls 01h to 0Ch, and handles that are the keyboard or the screen.

DOS_BELL        equ 0x07
DOS_BACKSPACE   equ 0x08
DOS_TAB         equ 0x09
DOS_LF          equ 0x0A
DOS_CR          equ 0x0D
DOS_ESCAPE      equ 0x1B
DOS_LINE_SIZE   equ 128
DOS_ZF          equ 0x40
DOS_OUTPUT      equ 1                   ; handles
DOS_AUXILIARY   equ 3
DOS_PRINTER     equ 4

; Each routine of the table gets the caller's AL, DX and DS, and returns its result in AL.
dos_console_call:
        mov     bl, ah
        call    dos_dispatch
        mov     [bp + DosCaller.ax], al
        jmp     dos_leave

dos_dispatch:
        mov     bh, 0
        add     bx, bx
        jmp     [cs:.table - 2 + bx]
.table: dw      dos_get_echoed, dos_put_dl, dos_get_auxiliary, dos_put_auxiliary
        dw      dos_put_printer, dos_direct, dos_get, dos_get_checked
        dw      dos_put_string, dos_read_line, dos_input_status, dos_flush_input

dos_get_echoed:
        call    dos_get_checked
        mov     cl, al
        call    dos_echo
        mov     al, cl
        ret

dos_put_dl:
        mov     al, dl
        call    dos_check_break

; Writes AL to standard output, or to handle BX. A tab becomes spaces, and so does AL. Changes AH
; and BX.
dos_echo:
        mov     bx, DOS_OUTPUT
dos_put:
        HOST    DOS_PUT
        jnc     .end
.next:  call    dos_show
        dec     ah
        jnz     .next
.end:   ret

dos_get_auxiliary:
        call    dos_check_break
        mov     al, 0x1A                ; nothing is attached: the end of the file
        ret

dos_put_auxiliary:
        mov     bx, DOS_AUXILIARY
        jmp     dos_put_to_port
dos_put_printer:
        mov     bx, DOS_PRINTER
dos_put_to_port:
        call    dos_check_break
dos_put_raw_dl:
        mov     al, dl

; Writes AL to handle BX as it is. Keeps every register.
dos_put_raw:
        HOST    DOS_PUT_RAW
        jc      dos_show
        ret

dos_direct:
        mov     bx, DOS_OUTPUT
        cmp     dl, 0xFF
        jne     dos_put_raw_dl
        or      byte [bp + DosCaller.flags], DOS_ZF
        call    dos_peek
        test    al, al
        jz      .none
        and     byte [bp + DosCaller.flags], ~DOS_ZF
        jmp     dos_get
.none:  ret

dos_put_string:
        mov     si, dx
.next:  lodsb
        cmp     al, '$'
        je      .end
        call    dos_check_break
        call    dos_echo
        cmp     si, dx                  ; a whole segment with no end to the string
        jne     .next
.end:   ret

dos_input_status:
        call    dos_check_break

; AL = FFh if a character waits, else 0. It is left waiting.
dos_peek:
        HOST    DOS_PEEK
        jnc     .some
        call    dos_key_waits
        mov     al, 0
        jz      .end
.some:  mov     al, 0xFF
.end:   ret

; Sets ZF if no key waits, and then gives resident programs their turn. Changes AX.
dos_key_waits:
        cmp     byte [IN_DOS(DOS_NEXT_KEY)], 0
        jne     .end
        mov     ah, 0x01
        int     0x16
        jz      .idle
        test    ax, ax                  ; the BIOS's mark of a Ctrl-Break is no key
        jnz     .end
        int     0x16
        jmp     dos_key_waits
.idle:  int     0x28
        xor     ax, ax
.end:   ret

dos_get:
        HOST    DOS_GET
        jc      dos_get_key
        ret

; An extended key is a zero and then its scan code. Changes AH.
dos_get_key:
        call    dos_key_waits
        jnz     .take
        cli                             ; a key that came just now would not end the HLT
        mov     ax, [IN_BDA(BDA_KEY_HEAD)]
        cmp     ax, [IN_BDA(BDA_KEY_TAIL)]
        jne     .again
        HOST    HOST_KEY_WAIT
        sti
        hlt
.again: sti
        jmp     dos_get_key
.take:  xor     ax, ax
        xchg    al, [IN_DOS(DOS_NEXT_KEY)]
        test    al, al
        jnz     .end
        int     0x16
        test    al, al
        jnz     .end
        mov     [IN_DOS(DOS_NEXT_KEY)], ah
.end:   ret

dos_get_checked:
        call    dos_check_break
        HOST    DOS_GET
        jc      dos_get_checked_key
        ret

dos_get_checked_key:
        call    dos_get_key
        cmp     al, DOS_CTRL_C
        je      dos_break
        ret

; Drops what has been typed ahead, then makes the input call in AL. Redirected input is kept.
dos_flush_input:
        mov     bl, al
        mov     byte [IN_DOS(DOS_NEXT_KEY)], 0
.drop:  mov     ah, 0x01
        int     0x16
        jz      .empty
        mov     ah, 0x00
        int     0x16
        jmp     .drop
.empty: mov     al, 0
        cmp     bl, 0x01
        je      .call
        cmp     bl, 0x0A
        je      .call
        cmp     bl, 0x06
        jb      .end
        cmp     bl, 0x08
        ja      .end
.call:  jmp     dos_dispatch
.end:   ret

dos_get_in_line:
        call    dos_check_break
        HOST    DOS_GET_IN_LINE
        jc      dos_get_line_key
        ret

; A key that has a character.
dos_get_line_key:
        call    dos_get_checked_key
        test    al, al
        jnz     .end
        call    dos_get_key
        jmp     dos_get_line_key
.end:   ret

; Call 0Ah: a line from standard input into the buffer at DS:DX.
dos_read_line:
        mov     si, dx
        mov     dx, dos_get_in_line

; Fills the buffer at DS:SI (its size, the length, the text, CR) from the routine at DX. CL is the
; length so far, and CH the column in which the line began.
dos_edit_line:
        mov     cl, 0
        mov     ch, [IN_DOS(DOS_COLUMN)]
        cmp     [si], cl
        je      .end
.next:  call    dx
        mov     bl, cl
        mov     bh, 0
        cmp     al, DOS_CR
        je      .enter
        cmp     al, DOS_BACKSPACE
        je      .erase
        cmp     al, DOS_ESCAPE
        je      .erase
        inc     cx
        cmp     cl, [si]
        jb      .store
        dec     cx
        mov     al, DOS_BELL
        call    dos_show
        jmp     .next
.store: mov     [si + 2 + bx], al
        call    dos_echo
        jmp     .next
.erase: test    cl, cl
        jz      .next
        dec     cx
        push    ax
        call    dos_rub_out
        pop     ax
        cmp     al, DOS_ESCAPE
        je      .erase
        jmp     .next
.enter: mov     [si + 2 + bx], al
        mov     [si + 1], cl
        call    dos_echo
.end:   ret

; Takes the line's character CL off the screen. A tab's width follows from those before it.
dos_rub_out:
        mov     al, ch
        xor     bx, bx
.walk:  mov     ah, al
        cmp     byte [si + 2 + bx], DOS_TAB
        jne     .one
        or      al, 7
.one:   inc     al
        inc     bx
        cmp     bl, cl
        jbe     .walk
        sub     al, ah
        cbw
        xchg    ax, di
.cell:  mov     al, DOS_BACKSPACE
        call    dos_echo
        mov     al, ' '
        call    dos_echo
        mov     al, DOS_BACKSPACE
        call    dos_echo
        dec     di
        jnz     .cell
        ret

; Goes on with call 3Fh or 40h, whose handle is the console. In raw mode, which the host has noted,
; there is no Ctrl-C, echo, editing or expanding of tabs.
dos_console_transfer:
        mov     si, dx
        cmp     byte [bp + DosCaller.ax + 1], 0x3F
        je      dos_read_console
.more:  jcxz    dos_transferred
        cmp     byte [IN_DOS(DOS_RAW)], 0
        jne     .some
        call    dos_check_break
.some:  HOST    DOS_PUT_SOME
        xchg    ax, dx
        sub     cx, dx
        test    dx, dx
        jz      .tab
.show:  lodsb
        call    dos_show
        dec     dx
        jnz     .show
        jmp     .more
.tab:   lodsb
        call    dos_put
        dec     cx
        jmp     .more
dos_transferred:
        mov     ax, [bp + DosCaller.cx]
        mov     [bp + DosCaller.ax], ax
        jmp     dos_leave

; Reads a line into DOS's own buffer and repeats the call, for the host to hand it out.
dos_read_console:
        cmp     byte [IN_DOS(DOS_RAW)], 0
        jne     .raw
        mov     ds, [cs:dos_data_segment]
        mov     si, DOS_LINE
        mov     byte [si], DOS_LINE_SIZE
        mov     dx, dos_get_line_key
        call    dos_edit_line
        mov     al, DOS_LF
        call    dos_echo
        mov     bl, [DOS_LINE + 1]
        mov     bh, 0
        mov     [DOS_LINE + 3 + bx], al
        add     bl, 2
        mov     [DOS_LINE_LEFT], bl
        jmp     dos_host_call
.raw:   call    dos_get_key
        mov     [si], al
        inc     si
        loop    .raw
        jmp     dos_transferred
