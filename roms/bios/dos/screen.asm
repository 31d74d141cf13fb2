; The console's screen, with ANSI.SYS's sequences for colour, the cursor and erasing.

DOS_MAX_NUMBERS equ 16
DOS_GREY        equ 0x07
DOS_AFTER_ESCAPE equ 1
DOS_IN_SEQUENCE equ 2

; Shows AL. Keeps every register.
dos_show:
        push    ax
        push    bx
        push    ds
        push    es
        mov     ds, [cs:dos_data_segment]
        mov     bx, BDA_SEGMENT
        mov     es, bx
        mov     bh, [es:BDA_ACTIVE_PAGE]
        cmp     al, DOS_ESCAPE
        je      .special
        cmp     word [DOS_SEQUENCE], 0          ; and DOS_COLOURED
        jne     .special
        mov     bl, DOS_GREY
        mov     ah, 0x0E
        int     0x10
.end:   pop     es
        pop     ds
        pop     bx
        pop     ax
        ret
.special:
        push    cx
        push    dx
        push    si
        push    ax
        mov     ah, 0x03
        int     0x10
        pop     ax
        call    dos_interpret
        pop     si
        pop     dx
        pop     cx
        jmp     .end

; From here on DS is DOS's data, ES the BIOS's, BH the page and DX the cursor.
dos_interpret:
        cmp     byte [DOS_SEQUENCE], DOS_AFTER_ESCAPE
        ja      dos_read_sequence
        jb      .text
        mov     byte [DOS_SEQUENCE], 0
        cmp     al, '['
        jne     .text
        mov     byte [DOS_SEQUENCE], DOS_IN_SEQUENCE
        xor     ax, ax
        mov     [DOS_NUMBER_COUNT], ax
        mov     [DOS_NUMBERS], ax
        ret
.text:  cmp     al, DOS_ESCAPE
        jne     dos_type
        mov     byte [DOS_SEQUENCE], DOS_AFTER_ESCAPE
        ret

; Types AL in the current colour. Keeps AL and DX.
dos_type:
        call    dos_get_colour
        cmp     al, DOS_CR
        je      .move
        cmp     al, DOS_LF
        je      .move
        cmp     al, DOS_BACKSPACE
        je      .move
        cmp     al, DOS_BELL
        je      .move
        mov     cx, 1
        mov     ah, 0x09
        int     0x10
.move:  mov     ah, 0x0E
        int     0x10
        ret

; BL = the current colour.
dos_get_colour:
        mov     bl, DOS_GREY
        cmp     byte [DOS_COLOURED], 0
        je      .end
        mov     bl, [DOS_COLOUR]
.end:   ret

dos_read_sequence:
        mov     si, [DOS_NUMBER_COUNT]
        cmp     al, '@'
        jae     dos_obey
        cmp     al, ';'
        je      .next
        sub     al, '0'
        cmp     al, 9
        ja      .end
        mov     cl, al
        mov     al, 10
        mul     byte [DOS_NUMBERS + si]
        mov     ch, 0
        add     ax, cx
        test    ah, ah
        jz      .store
        mov     al, 0xFF
.store: mov     [DOS_NUMBERS + si], al
.end:   ret
.next:  cmp     si, DOS_MAX_NUMBERS - 1
        jae     .end
        inc     word [DOS_NUMBER_COUNT]
        mov     byte [DOS_NUMBERS + 1 + si], 0
        ret

; Carries out the sequence that ends in AL, with its first two numbers in CL and CH, 0 read as 1.
dos_obey:
        mov     byte [DOS_SEQUENCE], 0
        mov     cx, [DOS_NUMBERS]
        cmp     cl, 1
        adc     cl, 0
        cmp     ch, 1
        adc     ch, 0
        mov     si, .table - 3
.find:  add     si, 3
        cmp     si, .table_end
        je      .unknown
        cmp     [cs:si], al
        jne     .find
        jmp     [cs:si + 1]
.unknown:
        ret
%macro DOS_COMMAND 2
        db      %1
        dw      %2
%endmacro
.table: DOS_COMMAND 'A', .up
        DOS_COMMAND 'B', .down
        DOS_COMMAND 'C', .right
        DOS_COMMAND 'D', .left
        DOS_COMMAND 'H', .place
        DOS_COMMAND 'f', .place
        DOS_COMMAND 'J', .erase_screen
        DOS_COMMAND 'K', .erase_line
        DOS_COMMAND 'm', dos_set_colour
        DOS_COMMAND 's', .save
        DOS_COMMAND 'u', .restore
.table_end:
.up:    sub     dh, cl
        jnc     .move
        mov     dh, 0
        jmp     .move
.left:  sub     dl, cl
        jnc     .move
        mov     dl, 0
        jmp     .move
.down:  add     dh, cl
        sbb     al, al
        or      dh, al
        jmp     .move
.right: add     dl, cl
        sbb     al, al
        or      dl, al
        jmp     .move
.save:  mov     [DOS_SAVED_CURSOR], dx
        ret
.restore:
        mov     dx, [DOS_SAVED_CURSOR]
        jmp     .move
.erase_line:
        mov     cx, [es:BDA_COLUMNS]
        sub     cl, dl
        jmp     .blank
.erase_screen:
        xor     dx, dx
        call    .move
        mov     al, [es:BDA_LAST_ROW]
        inc     ax
        mul     byte [es:BDA_COLUMNS]
        mov     cx, ax
.blank: call    dos_get_colour
        mov     ax, 0x0900 | ' '
        int     0x10
        ret
.place: mov     dh, cl
        mov     dl, ch
        sub     dx, 0x0101
.move:  mov     al, [es:BDA_COLUMNS]
        dec     al
        cmp     dl, al
        jbe     .row
        mov     dl, al
.row:   cmp     dh, [es:BDA_LAST_ROW]
        jbe     .set
        mov     dh, [es:BDA_LAST_ROW]
.set:   mov     ah, 0x02
        int     0x10
        ret

dos_set_colour:
        call    dos_get_colour
        mov     dl, bl
        xor     si, si
.number:
        mov     al, [DOS_NUMBERS + si]
        aam                                     ; tens: 0 a style, 3 the foreground, 4 the background
        cmp     al, 8
        ja      .next
        mov     bl, al
        mov     bh, 0
        add     bx, bx
        test    ah, ah
        jz      .style
        cmp     al, 7
        ja      .next
        mov     bl, al
        mov     al, [cs:.colours + bx]
        mov     cx, 0x07F8              ; CL: the bits to keep, CH: those to set
        cmp     ah, 3
        je      .colour
        mov     cx, 0x708F
        cmp     ah, 4
        jne     .next
.colour:
        and     ch, al
        jmp     .apply
.style: mov     cx, [cs:.styles + bx]
.apply: and     dl, cl
        or      dl, ch
.next:  inc     si
        cmp     si, [DOS_NUMBER_COUNT]
        jbe     .number
        mov     [DOS_COLOUR], dl
        mov     byte [DOS_COLOURED], 1
        ret
; ANSI has red in bit 0, and the PC has blue there.
.colours:
        db      0x00, 0x44, 0x22, 0x66, 0x11, 0x55, 0x33, 0x77
; The bits to keep and to set for: plain, bold, 2 to 4, blinking, 6, reversed and hidden.
.styles:
        db      0x00, DOS_GREY, 0xFF, 0x08, 0xFF, 0, 0xFF, 0, 0xFF, 0
        db      0xFF, 0x80, 0xFF, 0, 0x88, 0x70, 0x88, 0
