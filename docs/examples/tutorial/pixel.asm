        cpu 8086                ; refuse the instructions of later processors
        org 100h                ; DOS loads a .COM program here

        mov ax, 13h             ; BIOS: set mode 13h
        int 10h
        mov ax, 0A000h          ; ES is the screen
        mov es, ax
        mov byte [es:100 * 320 + 160], 14       ; yellow, at 160,100

        mov ah, 0               ; BIOS: wait for a key
        int 16h
        mov ax, 3               ; BIOS: back to text mode
        int 10h
        ret                     ; back to DOS
