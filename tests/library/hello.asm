; Prints a word, waits for a key, and exits with its character.
        mov     dx, text
        mov     ah, 9
        int     0x21
        mov     ah, 0
ask:    int     0x16
        mov     ah, 0x4C
        int     0x21
text:   db      "hello$"
