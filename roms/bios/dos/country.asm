; The tables of the USA and code page 437, as call 65h hands them out: a length, then the bytes.

%macro DOS_UNCHANGED 2
%assign code %1
%rep %2 - %1 + 1
        db      code
%assign code code + 1
%endrep
%endmacro

; From 80h. A small letter whose capital the code page lacks loses its accent, and so does 82h.
dos_upper_case:
        dw      128
        db      0x80, 0x9A, "EA", 0x8E, "A", 0x8F, 0x80, "EEEIII", 0x8E, 0x8F
        db      0x90, 0x92, 0x92, "O", 0x99, "OUUY"
        DOS_UNCHANGED 0x99, 0x9F
        db      "AIOU", 0xA5
        DOS_UNCHANGED 0xA5, 0xFF

; Each character's weight in sorting.
dos_collation:
        dw      256
        DOS_UNCHANGED 0x00, 0x60
        DOS_UNCHANGED 'A', 'Z'
        DOS_UNCHANGED 0x7B, 0x7F
        db      "CUEAAAACEEEIIIAA", "EAAOOOUUYOU$$$$$", "AIOUNN", 0xA6, 0xA7, "?"
        DOS_UNCHANGED 0xA9, 0xAC
        db      '!""'
        DOS_UNCHANGED 0xB0, 0xE0
        db      "S"
        DOS_UNCHANGED 0xE2, 0xFF

; For file names: the range that is allowed, a range that is not, and those that end a name.
dos_name_characters:
        dw      22
        db      1, 0x00, 0xFF
        db      0, 0x00, 0x20
        db      2, 14, '."/\[]:|<>+=;,'

; No ranges of lead bytes, and the zero word that ends them.
dos_lead_bytes:
        dw      0, 0

; A far routine that gives the capital of AL, from 80h up.
dos_case_map:
        test    al, al
        jns     .end
        push    bx
        mov     bx, dos_upper_case + 2 - 0x80
        cs xlatb
        pop     bx
.end:   retf
