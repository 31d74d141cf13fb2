; Asks for a name, and greets it.
        org 100h
        mov ah, 9
        mov dx, question
        int 21h
        mov ah, 0Ah
        mov dx, line
        int 21h
        mov bl, [line + 1]
        mov word [name + bx], 0A0Dh
        mov byte [name + bx + 2], '$'
        mov ah, 9
        mov dx, greeting
        int 21h
        mov dx, name
        int 21h
        ret

question: db 'Name? $'
greeting: db 10, 'Hello, $'
line:   db 40, 0
name:   times 43 db 0
