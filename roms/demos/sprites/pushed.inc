; Made by emu13 sprite: 1418 bytes of 8086 code and data.
;
; Call near, with ES:DI = the top-left pixel, at any DI, and DF clear.
; A row is 320 bytes.
; May change ax, cx, dx, bx, bp, si, di, the arithmetic flags.
; Turns interrupts off while it pushes; an NMI is not safe.
;
; Clocks on 8086 (timing: CPU exact), on the screen, with the RET:
;   pushed                   10417 clocks (10409 to 10424), 1418 bytes

        align 2
pushed:
        test di, 1
        jz .even
        jmp near .odd
        align 2
.even:
        add di, 3544
        mov ax, 0x0101
        stosb
        add di, -18
        stosb
        add di, -961
        stosb
        add di, 16
        stosb
        add di, 639
        stosb
        add di, -18
        stosb
        add di, 639
        stosb
        add di, 16
        stosb
        add di, -2576
        stosb
        add di, 12
        stosb
        add di, -643
        stosb
        add di, -10
        stosb
        add di, 1595
        stosb
        add di, 16
        stosb
        add di, 622
        stosb
        mov cx, ax
        add di, 16
        stosb
        add di, 5759
        mov ax, 0x0808
        stosw
        stosb
        add di, -22
        stosb
        stosw
        add di, -322
        stosw
        stosb
        add di, 14
        stosb
        stosw
        add di, 1280
        stosw
        stosb
        add di, -644
        stosb
        mov dx, ax
        stosw
        add di, -1304
        stosw
        sub ax, cx
        mov cx, 0x000A
        rep stosw
        mov cx, ax
        mov ax, dx
        stosw
        add di, 1576
        stosw
        stosb
        add di, -4484
        stosb
        add di, 24
        stosb
        add di, 1892
        stosb
        add di, 28
        stosb
        add di, -1281
        stosb
        add di, -30
        stosb
        add di, 1921
        stosb
        add di, 24
        stosb
        add di, 2216
        stosb
        add di, -3520
        xchg ax, cx
        mov cx, 0x000A
        rep stosw
        add di, 300
        mov cl, 0x0A
        rep stosw
        pushf
        cli
        mov bp, sp
        mov sp, es
        mov ax, ss
        mov ss, sp
        mov es, ax
        mov sp, di
        add sp, -6087
        mov ax, 0x0101
        push ax
        push ax
        push ax
        add sp, 8326
        mov cx, 0x0C04
        push cx
        mov ch, cl
        push cx
        mov cl, 0x0C
        push cx
        add sp, 326
        or cx, dx
        push cx
        push cx
        push cx
        add sp, -6
        push dx
        add sp, -623
        push dx
        push dx
        push dx
        push dx
        push dx
        push dx
        add sp, 978
        push dx
        add sp, -5120
        push dx
        mov si, 0x0109
        push si
        add ax, dx
        push ax
        mov cx, 0x0902
        push cx
        mov bx, 0x0A0A
        push bx
        push bx
        mov ah, cl
        push ax
        mov di, 0x0909
        push di
        dec cx
        push cx
        push dx
        add sp, -3506
        push si
        push di
        push di
        push cx
        add sp, 330
        push si
        push di
        push di
        mov dx, 0x090B
        push dx
        push di
        push cx
        add sp, 654
        push si
        push di
        push di
        push di
        push di
        push di
        mov dx, 0x0B09
        push dx
        push cx
        add sp, -306
        push di
        push di
        push di
        push di
        or cx, bx
        push cx
        push di
        add sp, 2574
        push di
        push di
        sub cx, ax
        push cx
        push bx
        push bx
        push ax
        push di
        push di
        add sp, -1264
        push di
        push di
        push cx
        push bx
        push bx
        push ax
        push di
        push dx
        add sp, -304
        push di
        push di
        push cx
        push bx
        push bx
        push ax
        or cx, si
        push cx
        push di
        add sp, 1296
        push di
        push di
        inc ax
        push ax
        push bx
        push bx
        mov bl, ah
        push bx
        push di
        push di
        add sp, -624
        push di
        push di
        push ax
        shl ah, 1
        push ax
        mov dx, 0x0A04
        push dx
        push bx
        push di
        push di
        add sp, 336
        push di
        push di
        mov ah, bl
        push ax
        mov ah, dl
        push ax
        push dx
        push bx
        push di
        push di
        add sp, -1264
        push si
        push di
        push di
        mov bh, bl
        push bx
        push bx
        push di
        push cx
        mov ax, 0x0901
        push ax
        add sp, 2580
        mov cx, 0x0808
        push cx
        mov dx, 0x0707
        push dx
        push si
        push di
        push di
        push bx
        push bx
        push di
        push di
        push ax
        push dx
        push cx
        add sp, 3542
        push cx
        push cx
        push dx
        push dx
        push dx
        push dx
        push dx
        push dx
        push cx
        push cx
        add sp, 1944
        push dx
        push dx
        push dx
        add sp, -16
        push dx
        push dx
        push dx
        add sp, -4452
        push dx
        push dx
        push dx
        push dx
        mov ah, dl
        push ax
        push si
        push bx
        push bx
        xor cx, si
        push cx
        mov ax, 0x0107
        push ax
        push dx
        push dx
        push dx
        or dx, cx
        push dx
        add sp, -292
        mov dh, 0x08
        push dx
        mov dh, al
        push dx
        push dx
        push dx
        push si
        push di
        push bx
        push bx
        push di
        push cx
        push dx
        push dx
        or si, dx
        push si
        mov si, 0x0708
        push si
        add sp, -294
        push dx
        push dx
        mov ch, al
        push cx
        push di
        push di
        push bx
        push bx
        push di
        push di
        push ax
        push dx
        push dx
        add sp, 2584
        push dx
        push dx
        push dx
        push dx
        push dx
        mov cl, 0x0E
        push cx
        xor di, cx
        push di
        push dx
        push dx
        push dx
        push dx
        push dx
        add sp, -614
        push dx
        push dx
        push dx
        push cx
        push di
        push dx
        push dx
        push dx
        push dx
        push cx
        push di
        push dx
        push dx
        mov bx, 0x0F07
        push bx
        add sp, 348
        mov bh, 0x08
        push bx
        push dx
        push dx
        push cx
        push di
        push dx
        push cx
        push di
        push dx
        push cx
        push di
        push dx
        push dx
        push si
        add sp, -930
        push bx
        push dx
        mov di, 0x0E0E
        push di
        add sp, 326
        push bx
        push dx
        push di
        add sp, -634
        push bx
        push dx
        push dx
        push dx
        push dx
        push dx
        mov cl, ah
        push cx
        mov ch, ah
        push cx
        push cx
        push ax
        push dx
        push dx
        push dx
        push dx
        or dx, si
        push dx
        push si
        add sp, 646
        push di
        push dx
        push si
        add sp, -314
        push di
        push dx
        push si
        mov sp, es
        mov ax, ss
        mov ss, sp
        mov es, ax
        mov sp, bp
        popf
        ret
        align 2
.odd:
        add di, 8025
        mov ax, 0x0808
        stosb
        add di, -20
        stosb
        add di, 657
        stosb
        stosw
        add di, -22
        stosw
        stosb
        add di, -322
        stosb
        stosw
        add di, 14
        stosw
        stosb
        add di, 938
        stosb
        stosw
        add di, -302
        stosw
        stosb
        add di, 638
        stosb
        stosw
        add di, -24
        stosb
        add di, -5421
        stosb
        add di, -20
        stosb
        add di, 340
        stosb
        add di, -24
        stosb
        add di, 664
        stosb
        add di, -28
        stosb
        add di, 637
        stosb
        add di, 30
        stosb
        add di, 1915
        stosb
        add di, -24
        stosb
        add di, -643
        stosb
        add di, 26
        stosb
        add di, 1260
        stosb
        add di, 10
        stosb
        add di, -1911
        stosb
        add di, -32
        stosb
        add di, -290
        stosb
        add di, -32
        stosb
        add di, -5111
        mov ax, 0x0101
        stosb
        add di, 10
        stosb
        add di, 641
        stosb
        add di, -16
        stosb
        add di, 334
        stosb
        mov cx, ax
        add di, -16
        stosb
        pushf
        cli
        mov bp, sp
        mov sp, es
        mov ax, ss
        mov ss, sp
        mov es, ax
        mov sp, di
        add sp, 6730
        mov ax, 0x0C04
        push ax
        mov ah, al
        push ax
        mov al, 0x0C
        push ax
        add sp, 326
        mov ah, al
        push ax
        push ax
        push ax
        add sp, -8634
        push cx
        push cx
        push cx
        add sp, 328
        push cx
        mov ax, 0x0909
        push ax
        push ax
        push ax
        push cx
        add sp, 330
        push ax
        push ax
        push ax
        mov si, 0x0B09
        push si
        push ax
        add sp, 652
        push ax
        push ax
        push ax
        push ax
        push ax
        mov dx, 0x090B
        push dx
        push ax
        add sp, -306
        mov di, 0x0109
        push di
        push ax
        push ax
        push ax
        push dx
        push si
        mov dl, cl
        push dx
        add sp, 976
        push di
        push ax
        push ax
        add cx, di
        push cx
        add di, dx
        push di
        mov bx, 0x0A02
        push bx
        push ax
        push si
        push dx
        add sp, 1938
        mov si, 0x0801
        push si
        push ax
        push ax
        push cx
        push di
        push bx
        push ax
        push ax
        xor si, ax
        push si
        add sp, -302
        inc si
        push si
        push ax
        push ax
        push cx
        push di
        push bx
        push ax
        push ax
        push dx
        add sp, -1262
        push si
        push ax
        push ax
        push cx
        push di
        push bx
        push ax
        mov bx, 0x090B
        push bx
        push dx
        add sp, 978
        push si
        push ax
        mov bl, ch
        push bx
        push di
        push di
        push di
        mov cl, al
        push cx
        push ax
        push dx
        add sp, -302
        push si
        push ax
        push bx
        mov bx, 0x0A04
        push bx
        push di
        mov di, 0x040A
        push di
        push cx
        push ax
        push dx
        add sp, -302
        push si
        push ax
        mov al, ch
        push ax
        push bx
        mov bl, bh
        push bx
        push di
        push cx
        or si, dx
        push si
        push dx
        add sp, -944
        push si
        push si
        push ax
        mov di, 0x0202
        push di
        push cx
        push si
        or dx, cx
        push dx
        add sp, 2578
        mov bx, 0x0807
        push bx
        mov dx, 0x0701
        push dx
        push si
        push si
        push ax
        push di
        push cx
        push si
        push si
        mov cx, 0x0107
        push cx
        mov dl, bh
        push dx
        add sp, 344
        push bx
        mov bh, cl
        push bx
        push bx
        mov cl, ah
        push cx
        push si
        push ax
        push di
        mov ch, al
        push cx
        push si
        dec al
        push ax
        push bx
        push bx
        push dx
        add sp, 346
        push bx
        push bx
        push bx
        mov dl, al
        push dx
        push si
        inc ax
        push ax
        push di
        push cx
        push si
        mov dx, 0x0107
        push dx
        push bx
        push bx
        or bx, ax
        push bx
        add sp, 348
        mov bh, 0x08
        push bx
        sub si, di
        push si
        push si
        push si
        push si
        mov dl, dh
        push dx
        push ax
        push di
        push cx
        push dx
        push si
        push si
        push si
        or cx, si
        push cx
        mov cl, bh
        push cx
        add sp, 350
        push si
        push si
        push si
        push si
        push si
        push si
        push dx
        push dx
        push dx
        push si
        push si
        push si
        push si
        push si
        or ax, si
        push ax
        add sp, 4189
        push si
        push si
        push si
        add sp, -3513
        push si
        mov di, 0x070E
        push di
        mov dx, 0x0E07
        push dx
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push di
        push dx
        push ax
        add sp, -290
        push si
        push di
        push dx
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push di
        push dx
        push ax
        add sp, 3847
        push si
        push si
        push si
        add sp, -2215
        push bx
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push si
        push cx
        add sp, -296
        push bx
        push si
        push si
        push si
        push si
        push si
        mov dl, dh
        push dx
        push si
        push si
        push si
        push si
        push si
        push cx
        add sp, -294
        push si
        push si
        push si
        push dx
        push si
        push si
        push dx
        push si
        push si
        push dx
        push si
        push si
        push si
        add sp, -292
        push bx
        push si
        push si
        push si
        push dx
        push si
        push si
        push si
        push si
        push si
        push dx
        push si
        push si
        inc di
        push di
        push cx
        add sp, 1304
        inc bx
        push bx
        mov ah, cl
        push ax
        push si
        push si
        push si
        push si
        push si
        push cx
        push bx
        add sp, 334
        push bx
        push bx
        push bx
        push bx
        push bx
        add sp, 977
        push bx
        add sp, -339
        push bx
        mov sp, es
        mov ax, ss
        mov ss, sp
        mov es, ax
        mov sp, bp
        popf
        ret

pushed_width equ 32
pushed_height equ 32
pushed_frame_count equ 1
