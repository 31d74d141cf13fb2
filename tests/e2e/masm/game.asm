; Each kind of line that a listing shows in a way of its own. It exits with 42.
        .model  small
        .stack  100h
        include INC\MACROS.INC
point   struc
px      dw      ?
py      dw      3
point   ends
        .data
greeting db     'a string that is too long for one row of any listing, ever$'
pairs   dw      10 dup (1, 2)
corner  point   <1, 2>
Total   db      30
        .data?
buffer  db      1000 dup (?)
        .code
start:  mov     ax, @data       ; a comment that goes on in the next row, with: ret
        mov     ds, ax
        gain    STEP            ; TASM also ends a row that goes on with +
        rept    2
        inc     Total
        endm
if 0
        call    finish
endif
comment *
        call    finish
*
        jmp     short past
inline  db      1, 2, 3
past:                                                   cld
.xlist
        stc
.list
        call    finish
        include inc\finish.inc
        end     start
