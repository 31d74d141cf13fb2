STEP    equ     7
gain    macro   amount
        local   again
again:  add     Total, amount
        settle
        endm
settle  macro
        clc
        endm
