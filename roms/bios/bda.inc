; The BIOS data area, as offsets in segment BDA_SEGMENT, after IBM's technical references.

%ifndef BDA_INC
%define BDA_INC

ROM_SEGMENT             equ 0xF000
BDA_SEGMENT             equ 0x40

BDA_EQUIPMENT           equ 0x10        ; word
BDA_MEMORY_KIB          equ 0x13        ; word
BDA_SHIFT_FLAGS         equ 0x17
BDA_HELD_FLAGS          equ 0x18
BDA_ALT_NUMBER          equ 0x19        ; a character being typed as Alt and digits
BDA_KEY_HEAD            equ 0x1A        ; word
BDA_KEY_TAIL            equ 0x1C        ; word
BDA_KEY_BUFFER          equ 0x1E        ; 16 words
BDA_KEY_BUFFER_LIMIT    equ 0x3E
BDA_MOTORS              equ 0x3F        ; bits 0 to 3: the floppy motors that run
BDA_MOTOR_COUNT         equ 0x40        ; ticks until they stop
BDA_DISK_STATUS         equ 0x41

BDA_VIDEO_MODE          equ 0x49
BDA_COLUMNS             equ 0x4A        ; word
BDA_PAGE_SIZE           equ 0x4C        ; word
BDA_PAGE_START          equ 0x4E        ; word
BDA_CURSORS             equ 0x50        ; column and row on each of 8 pages
BDA_CURSOR_SHAPE        equ 0x60        ; last line, first line
BDA_ACTIVE_PAGE         equ 0x62
BDA_CRTC_PORT           equ 0x63        ; word
BDA_CGA_MODE            equ 0x65
BDA_CGA_PALETTE         equ 0x66

BDA_TICKS               equ 0x6C        ; doubleword, since midnight
BDA_MIDNIGHT            equ 0x70
BDA_BREAK               equ 0x71
BDA_KEY_START           equ 0x80        ; word
BDA_KEY_END             equ 0x82        ; word

BDA_LAST_ROW            equ 0x84
BDA_CHARACTER_HEIGHT    equ 0x85        ; word
BDA_VIDEO_CONTROL       equ 0x87
BDA_VIDEO_SWITCHES      equ 0x88
BDA_VIDEO_FLAGS         equ 0x89
BDA_DISPLAY_CODE        equ 0x8A

BDA_KEYBOARD_MODE       equ 0x96
BDA_KEYBOARD_LEDS       equ 0x97
BDA_WAIT_POINTER        equ 0x98        ; far pointer to the byte that INT 15h/83h will mark
BDA_WAIT_COUNT          equ 0x9C        ; doubleword, in microseconds
BDA_WAIT_ACTIVE         equ 0xA0
BDA_VIDEO_SAVE_POINTER  equ 0xA8        ; far pointer
BDA_TICK_KEEPS_DS       equ 0xAC        ; reserved by IBM; the host sets it on the 686

%endif
