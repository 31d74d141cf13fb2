; Draws all that stands still on the surface.

CENTER equ SCREEN_WIDTH / 2
CAPTION_TOP equ 45

scenery_draw:
        call sky
        call stars
        call sun
        call mountains
        call floor
        call logo
        mov di, CENTER - (caption.end - caption) * 4
        mov bx, CAPTION_TOP
        mov al, CYAN
        mov si, caption
        jmp text_draw

caption:
        db "8086 + VGA, clock for clock"
.end:   db 0

; Fills row BX from DI to just before CX with colour AL. Keeps every register.
span:   push bx
        push cx
        push dx
        push si
        push di
        push ax
        sub cx, di
        mov dx, 1
        call rect_fill
        pop ax
        pop di
        pop si
        pop dx
        pop cx
        pop bx
        ret

; A gradient with a 2x2 ordered dither, which is one word repeated for each row.
sky:    xor di, di
        xor dx, dx                      ; the shade, in 256ths
        mov bx, 0080h                   ; this row's two thresholds
.row:   mov cx, dx
        add cl, bl
        mov al, SKY
        adc al, dh
        mov cx, dx
        add cl, bh
        mov ah, SKY
        adc ah, dh
        mov cx, SCREEN_WIDTH / 2
        rep stosw
        xor bx, 0C0C0h
        add dx, (SKY_SHADES - 1) * 256 / HORIZON
        cmp di, HORIZON * SCREEN_WIDTH
        jb .row
        ret

stars:  mov si, 110
.star:  mov cx, SCREEN_WIDTH
        call random_below
        xchg di, ax
        mov cx, 76
        call random_below
        xchg bx, ax
        sub bx, CAPTION_TOP - 2
        cmp bx, 12
        jb .star
        add bx, CAPTION_TOP - 2
        mov ax, si
        and al, STAR_SHADES - 1
        add al, STARS
        call putpixel
        dec si
        jnz .star
        ret

; Pixels are 6/5 as tall as they are wide.
SUN_RADIUS equ 42
sun:    mov bx, SUN_TOP
        xor si, si                      ; half the row's width
.row:   lea ax, [bx - SUN_TOP]
        mov dx, 2 * SUN_RADIUS - 1
        sub dx, ax
        inc ax
        mul dx
        mov dx, 6 * 6
        mul dx
        mov cx, 5 * 5
        div cx
        xchg cx, ax                     ; its square
        mov si, 2 * SUN_RADIUS * 2 / 3
.root:  dec si
        mov ax, si
        mul al
        cmp ax, cx
        ja .root
        lea ax, [bx + STRIPES - SUN_STRIPED]
        cmp bx, SUN_STRIPED
        jae .fill
        lea ax, [bx + 2 * SUN - SUN_TOP]
        shr ax, 1
.fill:  mov di, CENTER
        sub di, si
        lea cx, [si + CENTER]
        call span
        inc bx
        cmp bx, HORIZON
        jb .row
        ret

struc peak
.x:     resw 1
.y:     resw 1
.left:  resw 1                          ; slopes of the sides and the ridge, in 16ths
.ridge: resw 1
.right: resw 1
endstruc

; From back to front.
peaks:  dw 52, 80, -26, 7, 24
        dw 284, 76, -22, -6, 26
        dw 8, 88, -20, 9, 26
        dw 240, 92, -28, -9, 24
        dw 88, 97, -24, 12, 30
        dw 316, 92, -26, -8, 20
        dw 36, 101, -28, 8, 32
        dw 270, 103, -32, -10, 30
        dw 118, 110, -36, 14, 44
        dw 206, 109, -44, -14, 36
.end:

mountains:
        mov bp, peaks
.peak:  mov bx, [bp + peak.y]
        mov di, [bp + peak.x]
        mov cl, 4
        shl di, cl
        mov si, di
        mov dx, di                      ; the left side, the ridge and the right side: DI, SI, DX
.row:   push di
        push si
        push dx
        call .faces
        pop dx
        pop si
        pop di
        add di, [bp + peak.left]
        add si, [bp + peak.ridge]
        add dx, [bp + peak.right]
        inc bx
        cmp bx, HORIZON
        jb .row
        add bp, peak_size
        cmp bp, peaks.end
        jb .peak
        ret

; The face toward the sun is lit, both fade into haze near the ground, and the edges glow.
.faces: mov cl, 4
        sar di, cl
        sar si, cl
        sar dx, cl
        lea ax, [bx - HORIZON + 32]
        test ax, ax
        jns .haze
        xor ax, ax
.haze:  shr al, 1
        shr al, 1
        mov ah, al
        add ax, LIT << 8 | SHADED
        cmp word [bp + peak.x], CENTER
        jb .fill
        xchg al, ah
.fill:  push ax
        mov al, PINK
        dec di
        mov cx, dx
        inc cx
        call span
        pop ax
        inc di
        mov cx, si
        call span
        mov al, ah
        mov di, si
        mov cx, dx
        jmp span

; The lines that run to the horizon. Those that cross are in the palette.
GRID_SPREAD equ 22                      ; in 32nds of a pixel for each row
floor:  mov bx, HORIZON
.row:   lea ax, [bx + FLOOR - HORIZON]
        xor di, di
        mov cx, SCREEN_WIDTH
        call span
        mov al, GRID_SPREAD
        lea dx, [bx - HORIZON + FLOOR_EYE]
        mul dl
        mov bp, ax                      ; from one line to the next
        shr ax, 1
        mov si, ax                      ; the line's distance from the centre
        mov dx, GRID_SPREAD / 2         ; and how far it moves in this row
.line:  call .pair
        add si, bp
        add dx, GRID_SPREAD
        cmp si, CENTER * 32
        jb .line
        inc bx
        cmp bx, SCREEN_HEIGHT
        jb .row
        ret

.pair:  mov cl, 5
        lea ax, [bx - HORIZON]
        add ax, dx
        cmp ax, 32
        jae .wide
        mov ax, 32
.wide:  add ax, si
        shr ax, cl
        mov di, si
        shr di, cl
        xchg cx, ax
        mov ax, dx                      ; lines fade where they crowd: far away, and at the sides
        shr ax, 1
        shr ax, 1
        shr ax, 1
        shr ax, 1
        neg ax
        add ax, bx
        sub ax, HORIZON + 3
        jns .shade
        ret
.shade: shr ax, 1
        cmp al, LIT - GRID
        jb .color
        mov al, LIT - GRID - 1
.color: add al, GRID
        add di, CENTER
        add cx, CENTER
        call span
        xchg di, cx
        neg di
        neg cx
        add di, SCREEN_WIDTH
        add cx, SCREEN_WIDTH
        jmp span

; The letters, as bars: x, y, width, height.
LOGO_LEFT equ 66
LOGO_TOP equ 7
bars:   db 0, 0, 34, 7, 0, 0, 9, 32, 0, 12, 34, 7, 25, 0, 9, 19, 0, 25, 34, 7
        db 39, 0, 45, 7, 39, 0, 9, 32, 57, 0, 9, 32, 75, 0, 9, 32
        db 89, 0, 9, 32, 89, 25, 34, 7, 114, 0, 9, 32
        db 129, 0, 15, 7, 135, 0, 9, 32
        db 149, 0, 32, 7, 157, 12, 24, 7, 149, 25, 32, 7, 172, 0, 9, 32
.end:

; A drop shadow, an outline and then the face, which mirrors the sky and the ground.
logo:   mov bp, .shadow
        call .pass
        mov bp, .outline
        call .pass
        mov bp, .face
.pass:  mov si, bars
.bar:   mov dl, [si + 1]
        mov dh, [si + 3]
.row:   mov bl, dl
        xor bh, bh
        mov al, [si]
        xor ah, ah
        mov di, bx
        not di
        sar di, 1
        sar di, 1                       ; italics
        add di, ax
        add di, LOGO_LEFT + 8
        mov al, [si + 2]
        xchg cx, ax
        add cx, di
        add bx, LOGO_TOP
        call bp
        inc dl
        dec dh
        jnz .row
        add si, 4
        cmp si, bars.end
        jb .bar
        ret
.shadow:
        mov al, LIT + 4
        add bx, 3
        inc di
        add cx, 3
        jmp span
.outline:
        mov al, BLACK
        dec di
        inc cx
        dec bx
        call span
        add bx, 2
        jmp span
.face:  mov al, CHROME
        add al, dl
        jmp span
