; INT 16h. Calls 00h and 01h are those of the 84-key keyboard; 10h and 11h see every key.

LAST_OLD_SCAN_CODE      equ 0x84
GREY                    equ 0xE0
NEW_COMBINATION         equ 0xF0        ; in the low byte: a word that the old calls leave out
SET_TYPEMATIC           equ 0xF3

int16_keyboard:
        sti                             ; lets a key in even if the caller has interrupts off
        push    ds
        cli
        push    bx
        USE_BDA
        cmp     ah, 0x01
        jb      .read
        je      .look
        cmp     ah, 0x11
        je      .look
        cmp     ah, 0x10
        je      .read
        call    other_keyboard_call
.done:  pop     bx
        pop     ds
        iret

.halt:  HOST    HOST_KEY_WAIT
        sti
        hlt
        cli
.read:  push    ax
        call    first_key
        jnz     .take
        pop     ax
        jmp     .halt
.take:  call    drop_key
        pop     bx
        jmp     .done

.look:  call    first_key
        pop     bx
        pop     ds
        jmp     return_zero

; Gives AX, the first key as call AH sees it, or sets ZF and leaves AX. Changes BX.
first_key:
        mov     bx, [BDA_KEY_HEAD]
        cmp     bx, [BDA_KEY_TAIL]
        je      .done
        mov     bx, [bx]
        test    ah, 0x10
        jz      .old
        cmp     bl, NEW_COMBINATION
        je      .no_character
        jmp     .found
.old:   cmp     bh, GREY                ; the keypad's Enter and slash become the main ones
        jne     .not_keypad
        mov     bh, SCAN_ENTER
        cmp     bl, '/'
        jne     .found
        mov     bh, SCAN_SLASH
.not_keypad:
        cmp     bh, LAST_OLD_SCAN_CODE
        ja      .skip
        cmp     bl, GREY
        je      .no_character
        cmp     bl, NEW_COMBINATION
        jne     .found
        test    bh, bh
        jz      .found
.skip:  call    drop_key
        jmp     first_key
.no_character:
        test    bh, bh                  ; with no scan code it was typed as Alt and digits
        jz      .found
        mov     bl, 0
.found: mov     ax, bx
        or      bl, 1
.done:  ret

drop_key:
        mov     bx, [BDA_KEY_HEAD]
        call    next_in_buffer
        mov     [BDA_KEY_HEAD], bx
        ret

other_keyboard_call:
        cmp     ah, 0x02
        je      .shift_flags
        cmp     ah, 0x12
        je      .all_flags
        cmp     ah, 0x05
        je      .store
        cmp     ah, 0x03
        je      .typematic
        MISSING_CALL 0x16
        ret
.all_flags:
        mov     ah, [BDA_HELD_FLAGS]
        and     ah, ~(LOCK_INSERT | SHIFT_CTRL | SHIFT_ALT) & 0xFF
        mov     al, [BDA_KEYBOARD_MODE]
        and     al, SHIFT_CTRL | SHIFT_ALT
        or      ah, al
.shift_flags:
        mov     al, [BDA_SHIFT_FLAGS]
        ret
.store: push    si
        xchg    ax, cx
        call    store_key
        xchg    ax, cx
        pop     si
        mov     al, 0
        adc     al, al
        ret
.typematic:                             ; AL=5: delay BH and rate BL
        cmp     al, 5
        jne     .done
        push    ax
        OUT_BYTE PORT_KEYBOARD, SET_TYPEMATIC
        and     bx, 0x031F
        mov     al, 1 << 5
        mul     bh
        or      al, bl
        out     PORT_KEYBOARD, al
        pop     ax
.done:  ret
