; Forty-four kilobytes of straight-line code, as a sprite compiler or a loop unroller writes it.
%include "workload.inc"

prepare:
        ret

round:  mov bp, 30
        xor di, di
.again: call draw
        add di, 37
        dec bp
        jnz .again
        ret

draw:
%assign i 0
%rep 2500
        mov word [es:di + i * 22], i * 7919 & 0FFFFh
        mov al, [si + i]
        add al, bl
        mov [es:di + i * 22 + 2], al
  %assign i i + 1
%endrep
        ret
