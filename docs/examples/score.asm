; Counts its runs in the file SCORE.DAT, and prints the count's last digit.
        org     0x100

        mov     ax, 0x6C00              ; open the file, or make it
        mov     bx, 2
        xor     cx, cx
        mov     dx, 0x11
        mov     si, name
        int     0x21
        jc      fail
        mov     bx, ax
        mov     ax, 0x4202              ; its size is the count so far
        xor     cx, cx
        xor     dx, dx
        int     0x21
        inc     ax
        aam
        add     [digit], al
        mov     ah, 0x40
        inc     cx
        mov     dx, digit
        int     0x21
        mov     ah, 0x09
        mov     dx, message
        int     0x21
        ret
fail:   mov     ax, 0x4C01
        int     0x21

name:   db      "SCORE.DAT", 0
message: db     "Run "
digit:  db      "0", 13, 10, "$"
