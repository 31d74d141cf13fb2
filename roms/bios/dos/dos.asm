; DOS's interrupts. The console calls run here, through INT 10h and 16h, so that they take their
; time and obey a program's hooks. Files, memory and programs are the host's: emu/machine/dos.

%include "bda.inc"
%include "host.inc"

; Host calls; emu/machine/dos/calls.c has the same numbers. Each sets CF if the keyboard or the
; screen is still to be used, and clears ZF if the guest is to wait out DOS_DELAY.
DOS_CALL        equ HOST_DOS + 0        ; INT 21h, with the caller's registers and its frame at SP
DOS_PUT         equ HOST_DOS + 1        ; AL to standard output
DOS_GET         equ HOST_DOS + 2        ; AL from redirected input
DOS_PEEK        equ HOST_DOS + 3        ; the same, leaving it there
DOS_GET_IN_LINE equ HOST_DOS + 4        ; the same as DOS_GET, with CR for any end of a line
DOS_SHOW        equ HOST_DOS + 5        ; AL to the host's stdout, whatever the handles are

; DOS's data; emu/machine/dos/kernel.h has the same offsets for those that the host uses.
DOS_DATA        equ 0x0060
DOS_SCAN_CODE   equ 0x00
DOS_LINE_LEFT   equ 0x01
DOS_RAW         equ 0x02
DOS_CASE_MAP    equ 0x04
DOS_LINE        equ 0x10
DOS_SEQUENCE    equ 0xA0                ; how far an escape sequence has come
DOS_COLOURED    equ 0xA1                ; a sequence has set DOS_COLOUR
DOS_COLOUR      equ 0xA2
DOS_SAVED_CURSOR equ 0xA4
DOS_NUMBER_COUNT equ 0xA6               ; word: the index of the number being read
DOS_NUMBERS     equ 0xA8
DOS_DELAY       equ 0xB8                ; doubleword: rounds of a loop, for the host's work

DOS_LAST_CONSOLE_CALL equ 0x0C

; Sets vectors 20h to 2Fh, and the jump in vectors 30h and 31h that a CALL 5 reaches.
dos_init:
        push    ax
        push    cx
        push    si
        push    di
        push    es
        xor     ax, ax
        mov     es, ax
        mov     si, .handlers
        mov     di, 0x20 * 4
        mov     cx, 16
        cld
.vector:
        cs movsw
        mov     ax, cs
        stosw
        loop    .vector
        mov     byte [es:di], 0xEA      ; JMP FAR
        mov     word [es:di + 1], dos_cpm_call
        mov     [es:di + 3], cs
        mov     word [es:DOS_DATA * 16 + DOS_CASE_MAP], dos_case_map
        mov     [es:DOS_DATA * 16 + DOS_CASE_MAP + 2], cs
        pop     es
        pop     di
        pop     si
        pop     cx
        pop     ax
        ret
.handlers:
        dw      dos_int20, dos_int21, dos_int20, dos_int20
        dw      dos_int24, dos_int25, dos_int26, dos_int27
        dw      dos_return, dos_int29, dos_return, dos_return
        dw      dos_return, dos_return, dos_int2e, dos_return

; Ends the program, keeping DX bytes of it.
dos_int27:
        add     dx, 15
        rcr     dx, 1
        mov     cl, 3
        shr     dx, cl
        mov     ax, 0x3100
        jmp     dos_int21

; Ends the program. It is also what Ctrl-C does, unless the program has hooked INT 23h.
dos_int20:
        mov     ah, 0x00

dos_int21:
        cmp     ah, DOS_LAST_CONSOLE_CALL
        ja      .host
        test    ah, ah
        jnz     dos_console_call
.host:
        HOST    DOS_CALL
        jc      dos_console_transfer
        jz      dos_return
        push    cx
        push    ds
        mov     cx, DOS_DATA
        mov     ds, cx
        lds     cx, [DOS_DELAY]
        push    dx
        mov     dx, ds
        sti
.delay: loop    .delay
        dec     dx
        jns     .delay
        pop     dx
        pop     ds
        pop     cx
dos_return:
        iret

; A critical error: fail the call.
dos_int24:
        mov     al, 3
        iret

; Reading and writing sectors. These return with the caller's flags still on the stack.
dos_int25:
        MISSING_CALL 0x25
        jmp     dos_no_sectors
dos_int26:
        MISSING_CALL 0x26
dos_no_sectors:
        mov     ax, 0x8002              ; the drive is not ready
        sti
        stc
        retf

; Running a command needs COMMAND.COM.
dos_int2e:
        MISSING_CALL 0x2E
        iret

; The console's fast output.
dos_int29:
        HOST    DOS_SHOW
        call    dos_show
        iret

; CALL 5 with the function in CL. The far call in the PSP has pushed a return of its own on top.
dos_cpm_call:
        pop     ax
        mov     ah, cl
        int     0x21
        push    bp
        mov     bp, sp
        push    ax
        mov     ax, [bp + 2]
        xchg    ax, [bp + 4]
        mov     [bp + 2], ax
        pop     ax
        pop     bp
        retf

; The country's routine for upper case above 7Fh, which changes nothing here.
dos_case_map:
        retf

%include "dos/console.asm"
%include "dos/screen.asm"
