; An .EXE with one relocation. It prints a word from another segment, and divides by its first key.
section header start=0
        dw      'MZ', 0x60, 1, 1, 2, 0x10, 0xFFFF, 0x10, 0x80, 0, 0, 0, 0x1C, 0
        dw      fixed - 2, 0

section code start=0x20 vstart=0
        mov     ax, 3                   ; the data's paragraph
fixed:  mov     ds, ax
        mov     dx, text
        mov     ah, 9
        int     0x21
        mov     ah, 0
        int     0x16
        sub     al, '0'
        xchg    ax, bx
        mov     ax, 84
divide: div     bl
        mov     ah, 0x4C
        int     0x21
back:   retf

section data start=0x50 vstart=0
text:   db      "relocated$      "
