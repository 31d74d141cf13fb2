; INT 09h: turns scan codes into shift flags and into words in the buffer.

; BDA_SHIFT_FLAGS; the last four also in BDA_HELD_FLAGS
SHIFT_RIGHT             equ 0x01
SHIFT_LEFT              equ 0x02
SHIFT_CTRL              equ 0x04
SHIFT_ALT               equ 0x08
LOCK_SCROLL             equ 0x10
LOCK_NUM                equ 0x20
LOCK_CAPS               equ 0x40
LOCK_INSERT             equ 0x80
; BDA_HELD_FLAGS has the left Ctrl and Alt in bits 0 and 1, and BDA_KEYBOARD_MODE the right ones
; where BDA_SHIFT_FLAGS has both.
MODE_AFTER_E0           equ 0x02
MODE_101_KEYS           equ 0x10

SCAN_BREAK              equ 0x80
SCAN_PREFIX             equ 0xE0
SCAN_ENTER              equ 0x1C
SCAN_CTRL               equ 0x1D
SCAN_LEFT_SHIFT         equ 0x2A
SCAN_SLASH              equ 0x35
SCAN_RIGHT_SHIFT        equ 0x36
SCAN_ALT                equ 0x38
SCAN_CAPS_LOCK          equ 0x3A
SCAN_NUM_LOCK           equ 0x45
SCAN_SCROLL_LOCK        equ 0x46
SCAN_KEYPAD             equ 0x47
SCAN_INSERT             equ 0x52
SCAN_DELETE             equ 0x53
SCAN_LAST               equ 0x58

int09_keyboard:
        sti                             ; the tick may interrupt this
        PUSH_EACH ax, bx, cx, dx, si, ds
        USE_BDA
        in      al, PORT_KEYBOARD
        mov     ah, 0x4F
        stc
        int     0x15
        jnc     .done
        call    take_scan_code
.done:  cli
        OUT_BYTE PORT_MASTER, END_OF_INTERRUPT
        POP_EACH ax, bx, cx, dx, si, ds
        iret

; From here on AL is the make code, AH has SCAN_BREAK for a release, and DH is not 0 after E0h.
take_scan_code:
        mov     dh, [BDA_KEYBOARD_MODE]
        and     dh, MODE_AFTER_E0
        xor     [BDA_KEYBOARD_MODE], dh
        cmp     al, SCAN_PREFIX
        jne     .key
        or      byte [BDA_KEYBOARD_MODE], MODE_AFTER_E0
        ret
.key:   mov     ah, al
        and     ax, SCAN_BREAK << 8 | ~SCAN_BREAK & 0xFF
        mov     si, shift_keys
.find:  mov     cx, [cs:si]
        inc     si
        inc     si
        cmp     al, cl
        je      .shift
        cmp     si, shift_keys_end
        jb      .find
        jmp     ordinary_key
.shift: cmp     ch, SHIFT_CTRL
        jb      shift_key
        cmp     ch, SHIFT_ALT
        jbe     ctrl_or_alt_key
        jmp     lock_key

shift_keys:
        db      SCAN_RIGHT_SHIFT, SHIFT_RIGHT, SCAN_LEFT_SHIFT, SHIFT_LEFT
        db      SCAN_CTRL, SHIFT_CTRL, SCAN_ALT, SHIFT_ALT
        db      SCAN_SCROLL_LOCK, LOCK_SCROLL, SCAN_NUM_LOCK, LOCK_NUM, SCAN_CAPS_LOCK, LOCK_CAPS
shift_keys_end:

shift_key:
        test    dh, dh                  ; keyboards wrap grey keys in false shifts
        jnz     follow_key.done
        mov     bx, BDA_SHIFT_FLAGS
; Sets the bit CH of [BX] for a press, and clears it for a release.
follow_key:
        or      [bx], ch
        test    ah, ah
        jz      .done
        xor     [bx], ch
.done:  ret

ctrl_or_alt_key:
        mov     bx, BDA_KEYBOARD_MODE
        test    dh, dh
        jnz     .follow
        mov     bx, BDA_HELD_FLAGS
        shr     ch, 1
        shr     ch, 1
.follow:
        call    follow_key
        mov     al, [BDA_HELD_FLAGS]
        shl     al, 1
        shl     al, 1
        or      al, [BDA_KEYBOARD_MODE]
        and     al, SHIFT_CTRL | SHIFT_ALT
        and     byte [BDA_SHIFT_FLAGS], ~(SHIFT_CTRL | SHIFT_ALT)
        or      [BDA_SHIFT_FLAGS], al
        test    al, SHIFT_ALT
        jnz     .done
        xor     ax, ax                  ; letting go of Alt types the number entered under it
        xchg    al, [BDA_ALT_NUMBER]
        test    al, al
        jnz     store_key
.done:  ret

lock_key:
        test    ah, ah
        jnz     toggle
        cmp     al, SCAN_SCROLL_LOCK
        jne     toggle
        test    byte [BDA_SHIFT_FLAGS], SHIFT_CTRL
        jz      toggle
        mov     ax, [BDA_KEY_TAIL]      ; Ctrl-Break
        mov     [BDA_KEY_HEAD], ax
        mov     byte [BDA_BREAK], 0x80
        int     0x1B
        xor     ax, ax
        jmp     store_key

; Flips the lock CH, but not again while its key repeats.
toggle:
        mov     bx, BDA_HELD_FLAGS
        test    [bx], ch
        jnz     follow_key
        test    ah, ah
        jnz     follow_key
        xor     [BDA_SHIFT_FLAGS], ch
        jmp     follow_key

; Puts AX in the buffer, or sets CF if that is full. Changes BX and SI.
store_key:
        mov     bx, [BDA_KEY_TAIL]
        mov     si, bx
        call    next_in_buffer
        cmp     bx, [BDA_KEY_HEAD]
        stc
        je      .done
        mov     [si], ax
        mov     [BDA_KEY_TAIL], bx
        clc
.done:  ret

next_in_buffer:
        inc     bx
        inc     bx
        cmp     bx, [BDA_KEY_END]
        jb      .done
        mov     bx, [BDA_KEY_START]
.done:  ret

ordinary_key:
        mov     ch, LOCK_INSERT
        test    ah, ah
        jz      .press
        cmp     al, SCAN_INSERT
        je      toggle
.ignore:
        ret
.press: cmp     al, SCAN_LAST
        ja      .ignore
        mov     dl, [BDA_SHIFT_FLAGS]
        test    dh, dh
        jnz     .grey
        call    main_key
        jmp     .typed
.grey:  call    grey_key
.typed: test    ax, ax
        jz      .ignore
        cmp     ah, SCAN_INSERT
        jne     store_key
        cmp     al, '0'
        je      store_key
        push    ax
        mov     ah, 0
        call    toggle
        pop     ax
        jmp     store_key

; These three give AX, the word for the key AL under the shift flags DL; 0 if it has none.
main_key:
        mov     bl, al
        mov     bh, 0
        mov     cl, 3
        shl     bx, cl
        add     bx, layout
        mov     si, [cs:bx + LAYOUT_SHIFTED]
        cmp     al, SCAN_KEYPAD
        jb      .letter
        cmp     al, SCAN_DELETE
        ja      look_up
        xchg    ax, si                  ; the keypad's digits and point
        cmp     al, '.'
        jb      look_up
        mov     cl, LOCK_NUM
        je      .lock
        test    dl, SHIFT_ALT
        jz      .lock
        sub     al, '0'
        mov     ah, [BDA_ALT_NUMBER]
        aad
        mov     [BDA_ALT_NUMBER], al
        xor     ax, ax
        ret
.letter:
        xchg    ax, si
        sub     al, 'A'
        cmp     al, 26
        jae     look_up
        mov     cl, LOCK_CAPS
.lock:  test    dl, cl                  ; a lock turns Shift round
        jz      look_up
        test    dl, SHIFT_LEFT | SHIFT_RIGHT
        jz      .shift
        and     dl, ~(SHIFT_LEFT | SHIFT_RIGHT)
        jmp     look_up
.shift: or      dl, SHIFT_LEFT
; BX is the key's row of the layout.
look_up:
        mov     si, LAYOUT_ALT
        test    dl, SHIFT_ALT
        jnz     .done
        mov     si, LAYOUT_CTRL
        test    dl, SHIFT_CTRL
        jnz     .done
        mov     si, LAYOUT_SHIFTED
        test    dl, SHIFT_LEFT | SHIFT_RIGHT
        jnz     .done
        xor     si, si
.done:  mov     ax, [cs:bx + si]
        ret

grey_key:
        mov     bx, grey_layout + 1
.find:  cmp     al, [cs:bx - 1]
        je      look_up
        add     bx, GREY_ROW_SIZE
        cmp     bx, grey_layout_end
        jb      .find
        xor     ax, ax
        ret
