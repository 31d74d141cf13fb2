; INT 21h calls 01h to 0Ch, and handles that are the keyboard or the screen.

DOS_CTRL_C      equ 0x03
DOS_BELL        equ 0x07
DOS_BACKSPACE   equ 0x08
DOS_TAB         equ 0x09
DOS_LF          equ 0x0A
DOS_CR          equ 0x0D
DOS_ESCAPE      equ 0x1B
DOS_LINE_SIZE   equ 128
DOS_ZF          equ 0x40

; Each routine of the table may change AX and BX, and returns its result in AL. BP points at the
; saved AX, BX and BP, and after them at the caller's IP, CS and flags.
DOS_FRAME_FLAGS equ 10

dos_console_call:
        sti
        cld
        push    bp
        push    bx
        push    ax
        mov     bp, sp
        mov     bl, ah
        call    dos_dispatch
        pop     bx
        mov     ah, bh
        pop     bx
        pop     bp
        iret

dos_dispatch:
        mov     bh, 0
        add     bx, bx
        jmp     [cs:.table - 2 + bx]
.table: dw      dos_get_echoed, dos_put_dl, dos_get_auxiliary, dos_put_auxiliary
        dw      dos_put_printer, dos_direct, dos_get, dos_get_checked
        dw      dos_put_string, dos_read_line, dos_input_status, dos_flush_input

dos_get_echoed:
        call    dos_get_checked
        jmp     dos_put

dos_put_dl:
        mov     al, dl

; Writes AL to standard output. Keeps every register.
dos_put:
        HOST    DOS_PUT
        jc      dos_show
        ret

dos_get_auxiliary:
        mov     al, 0x1A                ; nothing is attached: the end of the file
        ret

dos_put_auxiliary:
        mov     bl, 3
        jmp     dos_put_to_handle
dos_put_printer:
        mov     bl, 4
dos_put_to_handle:
        push    ds
        push    cx
        push    dx
        push    ss
        pop     ds
        mov     dx, sp
        mov     cx, 1
        mov     ah, 0x40
        pushf
        push    cs
        call    dos_int21
        pop     dx
        pop     cx
        pop     ds
        mov     al, dl
        ret

dos_direct:
        cmp     dl, 0xFF
        jne     dos_put_dl
        or      byte [bp + DOS_FRAME_FLAGS], DOS_ZF
        call    dos_input_status
        test    al, al
        jz      .none
        and     byte [bp + DOS_FRAME_FLAGS], ~DOS_ZF
        jmp     dos_get
.none:  ret

dos_put_string:
        push    si
        mov     si, dx
.next:  lodsb
        cmp     al, '$'
        je      .end
        call    dos_put
        cmp     si, dx                  ; a whole segment with no end to the string
        jne     .next
.end:   pop     si
        ret

; Points DS at DOS's data. Changes BX.
dos_use_data:
        mov     bx, DOS_DATA
        mov     ds, bx
        ret

; AL = FFh if a character waits, else 0. It is left waiting.
dos_input_status:
        HOST    DOS_PEEK
        mov     al, 0xFF
        jnc     .end
        push    ds
        call    dos_use_data
        cmp     byte [DOS_SCAN_CODE], 0
        pop     ds
        jnz     .end
        mov     ah, 0x01
        int     0x16
        mov     al, 0xFF
        jnz     .end
        mov     al, 0
.end:   ret

dos_get:
        HOST    DOS_GET
        jc      dos_get_key
        ret

; An extended key is a zero and then its scan code. Changes AH and BX.
dos_get_key:
        push    ds
        call    dos_use_data
        xor     ax, ax
        xchg    al, [DOS_SCAN_CODE]
        test    al, al
        jnz     .end
        int     0x16
        test    al, al
        jnz     .end
        mov     [DOS_SCAN_CODE], ah
.end:   pop     ds
        ret

dos_get_checked:
        HOST    DOS_GET
        jnc     .end
        call    dos_get_key
        call    dos_check_break
        jc      dos_get_checked
.end:   ret

; If the key in AL is Ctrl-C, calls INT 23h, and sets CF if the program wants to go on.
dos_check_break:
        cmp     al, DOS_CTRL_C
        clc
        jne     .end
        mov     al, '^'
        call    dos_put
        mov     al, 'C'
        call    dos_put
        call    dos_put_new_line
        push    bp
        mov     bp, sp
        clc
        int     0x23
        jnc     .go_on
        cmp     bp, sp                  ; CF counts only after RETF, which leaves the flags behind
        je      .go_on
        int     0x20
.go_on: mov     sp, bp
        pop     bp
        cld
        stc
.end:   ret

dos_put_new_line:
        mov     al, DOS_CR
        call    dos_put
        mov     al, DOS_LF
        jmp     dos_put

; Drops what has been typed ahead, then makes the input call in AL. Redirected input is kept.
dos_flush_input:
        push    ax
        push    ds
        call    dos_use_data
        mov     byte [DOS_SCAN_CODE], 0
        pop     ds
.drop:  mov     ah, 0x01
        int     0x16
        jz      .empty
        mov     ah, 0x00
        int     0x16
        jmp     .drop
.empty: pop     bx
        mov     al, 0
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

; Call 0Ah: a line from standard input into the buffer at DS:DX.
dos_read_line:
        push    di
        mov     di, dos_get_in_line
        call    dos_edit_line
        pop     di
        ret

dos_get_in_line:
        HOST    DOS_GET_IN_LINE
        jc      dos_get_line_key
        ret

; A key that has a character.
dos_get_line_key:
        call    dos_get_key
        call    dos_check_break
        jc      dos_get_line_key
        test    al, al
        jnz     .end
        call    dos_get_key
        jmp     dos_get_line_key
.end:   ret

; Fills the buffer at DS:DX (its size, the length, the text, CR) from the routine at DI.
dos_edit_line:
        push    cx
        push    si
        mov     si, dx
        xor     cx, cx
        cmp     [si], cl
        je      .end
.next:  call    di
        mov     bx, cx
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
        call    dos_put
        jmp     .next
.erase: jcxz    .next
        dec     cx
        push    ax
        mov     al, DOS_BACKSPACE
        call    dos_put
        mov     al, ' '
        call    dos_put
        mov     al, DOS_BACKSPACE
        call    dos_put
        pop     ax
        cmp     al, DOS_ESCAPE
        je      .erase
        jmp     .next
.enter: mov     [si + 2 + bx], al
        mov     [si + 1], cl
        call    dos_put
.end:   pop     si
        pop     cx
        ret

; Goes on with call 3Fh or 40h, whose handle is the console.
dos_console_transfer:
        sti
        cld
        cmp     ah, 0x3F
        je      dos_read_console
        push    cx
        push    si
        mov     si, dx
        jcxz    .end
.next:  lodsb
        call    dos_show
        loop    .next
.end:   pop     si
        pop     cx
        mov     ax, cx
        iret

; Reads a line into DOS's own buffer and repeats the call, for the host to hand it out. In raw mode
; it reads CX keys, with no echo.
dos_read_console:
        push    bx
        push    di
        push    ds
        call    dos_use_data
        cmp     byte [DOS_RAW], 0
        jne     .raw
        push    dx
        mov     dx, DOS_LINE
        mov     byte [DOS_LINE], DOS_LINE_SIZE
        mov     di, dos_get_line_key
        call    dos_edit_line
        mov     al, DOS_LF
        call    dos_put
        mov     bl, [DOS_LINE + 1]
        mov     bh, 0
        mov     [DOS_LINE + 3 + bx], al
        add     bl, 2
        mov     [DOS_LINE_LEFT], bl
        pop     dx
        pop     ds
        pop     di
        pop     bx
        mov     ah, 0x3F
        jmp     dos_int21
.raw:   pop     ds
        push    cx
        mov     di, dx
.key:   call    dos_get_key
        mov     [di], al
        inc     di
        loop    .key
        pop     cx
        pop     di
        pop     bx
        mov     ax, cx
        iret
