; A 386 intro: a tunnel of 32-bit multiplies and divides.
%include "workload.inc"

prepare:
        ret

round:  xor di, di
        movzx ebp, word [rounds_left]
.pixel: mov ax, 0CCCDh                  ; DH is y, and DL is x scaled to 256
        mul di
        sub dh, HEIGHT / 2
        movsx ebx, dh
        xor dl, 80h
        movsx ecx, dl
        mov esi, ebx
        imul esi, ebx
        mov eax, ecx
        imul eax, eax
        lea esi, [esi + eax + 64]
        mov eax, 400000
        cdq
        idiv esi
        add eax, ebp
        imul ecx, ebx
        sar ecx, 7
        xor al, cl
        bt ax, 3
        setc dl
        and al, 7
        shl dl, 3
        add al, dl
        add al, 16
        stosb
        cmp di, PIXELS
        jb .pixel
        ret
