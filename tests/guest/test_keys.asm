; PRESS_KEY and RELEASE_KEY: each byte comes as soon as the program can take it.

        cpu 8086
        org 100h

%include "emu13.inc"
%include "lib13.inc"
USE key_poll, keys_install

GREY equ 100h
PREFIX equ 0E0h
BREAK equ 80h

TEST "a grey key is down after one instruction, and up after another"
        call keys_install
        sti
        PRESS_KEY GREY | KEY_LEFT
        nop
        ASSERT_EQ byte [key_state + KEY_LEFT], 1
        RELEASE_KEY GREY | KEY_LEFT
        nop
        ASSERT_EQ byte [key_state + KEY_LEFT], 0
        ASSERT_CLOCKS 5000

TEST "keys in a row reach the BIOS in order"
        sti
        PRESS_KEY GREY | KEY_UP
        RELEASE_KEY GREY | KEY_UP
        PRESS_KEY KEY_SPACE
        call key_poll
        ASSERT_EQ ah, KEY_UP
        call key_poll
        ASSERT_EQ ah, KEY_SPACE

TEST "keys wait for STI"
        call keys_install
        PRESS_KEY GREY | KEY_UP
        PRESS_KEY GREY | KEY_DOWN
        times 10 nop
        ASSERT_EQ byte [key_state + KEY_UP], 0
        sti
        nop
        ASSERT_EQ byte [key_state + KEY_UP], 1
        ASSERT_EQ byte [key_state + KEY_DOWN], 1

TEST "with interrupts off each read brings the next byte"
        PRESS_KEY GREY | KEY_UP
        RELEASE_KEY KEY_ESC
        nop
        in al, 60h
        ASSERT_EQ al, PREFIX
        in al, 60h
        ASSERT_EQ al, KEY_UP
        in al, 60h
        ASSERT_EQ al, BREAK | KEY_ESC

TEST "a handler keeps its byte until it returns"
        mov dx, careless_handler
        call hook
        PRESS_KEY GREY | KEY_UP
        RELEASE_KEY GREY | KEY_UP
        nop
        ASSERT_MEM seen, PREFIX, KEY_UP, PREFIX, BREAK | KEY_UP, 0

TEST "a handler that never returns gets its bytes at the keyboard's own pace"
        mov dx, endless_handler
        call hook
        mov bx, .done
        PRESS_KEY GREY | KEY_UP
.wait:  jmp .wait
.done:  ASSERT_MEM seen, PREFIX, KEY_UP, 0
END_TEST

hook:   mov ax, 2509h
        int 21h
        mov di, seen
        sti
        ret

; Lets interrupts in, and then reads the port again.
careless_handler:
        sti
        in al, 60h
        mov al, 20h
        out 20h, al
        in al, 60h
        stosb
        iret

endless_handler:
        in al, 60h
        stosb
        cmp al, PREFIX
        mov al, 20h
        out 20h, al
        sti
.stay:  je .stay
        add sp, 12                      ; two interrupts
        jmp bx

seen:   times 8 db 0
