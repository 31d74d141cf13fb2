format MZ
entry main:start

segment main
start:  mov     ax, vars
        mov     ds, ax
        call    tools:scale
        mov     ax, 4C00h
        int     21h

segment tools
scale:  mov     ax, [row]
        mul     [width]
        retf

segment vars
row     dw      100
width   dw      320
