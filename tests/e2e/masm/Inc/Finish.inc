finish  proc    near
        mov     cx, corner.py
        add     cx, 1
more:   inc     Total
        loop    more
        mov     al, Total
        mov     ah, 4Ch
        int     21h
finish  endp
