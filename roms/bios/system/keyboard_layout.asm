; The US layout: the word that INT 16h/10h gives for each key, as on IBM's 101-key keyboard.
; 0 is none. A low byte of F0h reads as 0, and hides the word from calls 00h and 01h.

LAYOUT_SHIFTED          equ 2
LAYOUT_CTRL             equ 4
LAYOUT_ALT              equ 6
GREY_ROW_SIZE           equ 9

%assign scan_code 0

; The words of the next scan code: plain, and with Shift, Ctrl and Alt.
%macro WORDS 4
        dw      %1, %2, %3, %4
%assign scan_code scan_code + 1
%endmacro

%define OWN(character) (scan_code << 8 | (character))

%macro NO_WORDS 1
%rep %1
        WORDS   0, 0, 0, 0
%endrep
%endmacro

; Two characters, and the word with Ctrl if there is one.
%macro SIGN 2-3 0
        WORDS   OWN(%1), OWN(%2), %3, OWN(NEW_COMBINATION)
%endmacro

%macro TOP_ROW 2-3 0
        WORDS   OWN(%1), OWN(%2), %3, (scan_code + 0x76) << 8
%endmacro

%macro LETTERS 1-*
%rep %0
        WORDS   OWN(%1), OWN(%1 - 0x20), OWN(%1 - 0x60), OWN(0)
%rotate 1
%endrep
%endmacro

; A digit, and the scan code with Ctrl.
%macro KEYPAD 2
        WORDS   OWN(0), OWN(%1), %2 << 8, 0
%endmacro

layout:
        NO_WORDS 1
        SIGN    0x1B, 0x1B, OWN(0x1B)
        TOP_ROW '1', '!'
        TOP_ROW '2', '@', OWN(0)
        TOP_ROW '3', '#'
        TOP_ROW '4', '$'
        TOP_ROW '5', '%'
        TOP_ROW '6', '^', OWN(0x1E)
        TOP_ROW '7', '&'
        TOP_ROW '8', '*'
        TOP_ROW '9', '('
        TOP_ROW '0', ')'
        TOP_ROW '-', '_', OWN(0x1F)
        TOP_ROW '=', '+'
        SIGN    0x08, 0x08, OWN(0x7F)                   ; Backspace
        WORDS   OWN(0x09), OWN(0), 0x9400, 0xA500       ; Tab
        LETTERS 'q', 'w', 'e', 'r', 't', 'y', 'u', 'i', 'o', 'p'
        SIGN    '[', '{', OWN(0x1B)
        SIGN    ']', '}', OWN(0x1D)
        SIGN    0x0D, 0x0D, OWN(0x0A)                   ; Enter
        NO_WORDS 1                                      ; Ctrl
        LETTERS 'a', 's', 'd', 'f', 'g', 'h', 'j', 'k', 'l'
        SIGN    ';', ':'
        SIGN    "'", '"'
        SIGN    '`', '~'
        NO_WORDS 1                                      ; left Shift
        SIGN    0x5C, '|', OWN(0x1C)                    ; backslash
        LETTERS 'z', 'x', 'c', 'v', 'b', 'n', 'm'
        SIGN    ',', '<'
        SIGN    '.', '>'
        SIGN    '/', '?'
        NO_WORDS 1                                      ; right Shift
        SIGN    '*', '*', 0x9600
        NO_WORDS 1                                      ; Alt
        WORDS   OWN(' '), OWN(' '), OWN(' '), OWN(' ')
        NO_WORDS 1                                      ; Caps Lock
%rep 10                                                 ; F1 to F10
        WORDS   OWN(0), OWN(0) + 0x1900, OWN(0) + 0x2300, OWN(0) + 0x2D00
%endrep
        NO_WORDS 2                                      ; Num Lock, Scroll Lock
        KEYPAD  '7', 0x77
        KEYPAD  '8', 0x8D
        KEYPAD  '9', 0x84
        SIGN    '-', '-', 0x8E00
        KEYPAD  '4', 0x73
        WORDS   OWN(NEW_COMBINATION), OWN('5'), 0x8F00, 0
        KEYPAD  '6', 0x74
        SIGN    '+', '+', 0x9000
        KEYPAD  '1', 0x75
        KEYPAD  '2', 0x91
        KEYPAD  '3', 0x76
        KEYPAD  '0', 0x92
        KEYPAD  '.', 0x93
        NO_WORDS 2
        WORDS   OWN(0x5C), OWN('|'), 0, 0               ; the 102nd key
        WORDS   0x8500, 0x8700, 0x8900, 0x8B00          ; F11
        WORDS   0x8600, 0x8800, 0x8A00, 0x8C00          ; F12

; A make code, then its four words.
%macro GREY_KEY 4
        db      %1
        dw      %2, %2, %3, %4
%endmacro

; A cursor key, and its scan code with Ctrl.
%macro CURSOR_KEY 2
        GREY_KEY %1, %1 << 8 | GREY, %2 << 8 | GREY, (%1 + 0x50) << 8
%endmacro

grey_layout:
        GREY_KEY SCAN_ENTER, 0xE00D, 0xE00A, 0xA600
        GREY_KEY SCAN_SLASH, 0xE02F, 0x9500, 0xA400
        CURSOR_KEY 0x47, 0x77                           ; Home
        CURSOR_KEY 0x48, 0x8D                           ; Up
        CURSOR_KEY 0x49, 0x84                           ; Page Up
        CURSOR_KEY 0x4B, 0x73                           ; Left
        CURSOR_KEY 0x4D, 0x74                           ; Right
        CURSOR_KEY 0x4F, 0x75                           ; End
        CURSOR_KEY 0x50, 0x91                           ; Down
        CURSOR_KEY 0x51, 0x76                           ; Page Down
        CURSOR_KEY 0x52, 0x92                           ; Insert
        CURSOR_KEY 0x53, 0x93                           ; Delete
grey_layout_end:
