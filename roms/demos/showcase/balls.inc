; The balls: span sprites of every size, made at the start.

BALLS equ 6
SMALLEST equ 11                         ; in width
SIZES equ 13

struc object
.x:     resw 1
.y:     resw 1
.sprite:
        resw 1
.depth: resw 1                          ; the least is drawn first
endstruc

section .bss
        alignb 2
ball_sprites:
        resw SIZES
lists:  resb 2 * BALLS * object_size
canvas: resb 4 + (SMALLEST + SIZES) * (SMALLEST + SIZES)
        alignb 2
sprite_space:
        resb 5000
section .text

        align 2
shown:  dw 0                            ; the list that is on the screen; none at first
coming: dw lists

balls_make:
        mov di, sprite_space
        mov bp, ball_sprites
        mov cx, SMALLEST
.size:  mov al, 5
        mul cl
        add ax, 3
        mov bl, 6
        div bl                          ; pixels are 6/5 as tall as they are wide
        cbw
        mov [canvas], cx
        mov [canvas + 2], ax
        mov [bp], di
        call ellipse
        mov si, canvas
        call spans_make
        inc bp
        inc bp
        mov cx, [canvas]
        inc cx
        cmp cx, SMALLEST + SIZES
        jb .size
        ret

; Paints a ball that fills the canvas, stepping through it with x in DL and y in DH, both from -64 to 64.
ellipse:
        push bp
        push di
        mov si, canvas + 4
        mov ax, 64 * 256
        xor dx, dx
        div word [canvas]
        mov [.half_x], ax
        mov ax, 64 * 256
        xor dx, dx
        div word [canvas + 2]
        mov [.half_y], ax
        mov bp, -64 * 256
.row:   add bp, [.half_y]
        mov di, -64 * 256
        mov cx, [canvas]
.pixel: add di, [.half_x]
        lea dx, [bp + 128]
        lea ax, [di + 128]
        mov dl, ah
        mov ax, dx
        call square_length
        cmp ax, 64 * 64
        mov al, 0
        ja .store
        call chrome_pixel
.store: mov [si], al
        inc si
        add di, [.half_x]
        loop .pixel
        add bp, [.half_y]
        cmp bp, 63 * 256
        jl .row
        pop di
        pop bp
        ret
        align 2
.half_x:
        dw 0
.half_y:
        dw 0

; AX becomes AL * AL + AH * AH.
square_length:
        push bx
        push dx
        mov dl, ah
        cbw
        xchg bx, ax
        shl bx, 1
        xchg ax, dx
        cbw
        xchg bx, ax
        shl bx, 1
        mov dx, [squares + bx]
        xchg bx, ax
        mov ax, [squares + bx]
        add ax, dx
        pop dx
        pop bx
        ret

        align 2
%assign root -104
%rep 2 * 104
  %if root = 0
squares:
  %endif
        dw root * root
  %assign root root + 1
%endrep

; A highlight, or the horizon as a ball bends it.
chrome_pixel:
        mov ax, dx
        add ax, 30 << 8
        add al, 22
        call square_length
        cmp ax, 13 * 13
        mov al, WHITE
        jb .done
        mov al, dl
        xor ah, ah
        call square_length
        mov al, ah
        shl al, 1
        add al, dh
        add al, 64 - 12
        jns .shade
        cmp dh, 0
        mov al, 127
        jg .shade
        xor al, al
.shade: shr al, 1
        shr al, 1
        add al, CHROME
.done:  ret

; Fills the coming list with the places for this frame.
balls_move:
        mov di, [coming]
        mov bp, BALLS
.ball:  mov ax, bp
        mov cl, 256 / BALLS
        mul cl
        add ax, [time]
        mov cx, ax                      ; the angle on the ring
        call ball_place
        add di, object_size
        dec bp
        jnz .ball
        jmp objects_sort

; Writes ball number BP at angle CL to DS:DI.
ball_place:
        mov al, cl
        call sine
        add ax, 256
        mov si, ax                      ; nearness, from 0 to 512
        mov [di + object.depth], ax
        mov dx, (SIZES - 1) * 128 + 64
        mul dx
        mov bx, dx
        shl bx, 1
        mov ax, [ball_sprites + bx]
        mov [di + object.sprite], ax

        mov al, cl
        add al, 64
        call sine
        lea dx, [si + 640]
        imul dx
        mov al, ah
        mov ah, dl
        sar ax, 1
        sar ax, 1
        mov bx, [di + object.sprite]
        sub ax, [bx]
        sar ax, 1
        add ax, CENTER
        mov [di + object.x], ax

        mov ax, 46 * 128
        mul si
        add dx, HORIZON + 30
        sub dx, [bx + 2]
        push dx
        mov ax, bp
        mov ah, 256 / BALLS
        mul ah
        add al, [time]
        add al, [time]
        and al, 127
        call sine
        lea dx, [si + 360]
        mul dx
        mov al, ah
        mov ah, dl
        mov cl, 5
        shr ax, cl                      ; the height of the bounce
        pop dx
        sub dx, ax
        mov [di + object.y], dx
        ret

; An insertion sort by depth. Far balls are also the highest, which the beam reaches first.
objects_sort:
        mov si, [coming]
        mov dx, BALLS - 1
.next:  add si, object_size
        mov bx, si
.sink:  mov ax, [bx + object.depth]
        cmp ax, [bx - object_size + object.depth]
        jge .placed
        mov cx, object_size / 2
.swap:  dec bx
        dec bx
        mov ax, [bx]
        xchg ax, [bx + object_size]
        mov [bx], ax
        loop .swap
        cmp bx, [coming]
        jne .sink
.placed:
        dec dx
        jnz .next
        ret

; Erases the objects that are shown, and draws the coming ones.
balls_draw:
        mov bp, [shown]
        test bp, bp
        jz .draw
        mov ax, erase_object
        call each_object
.draw:  mov bp, [coming]
        mov [shown], bp
        mov ax, lists
        cmp bp, ax
        jne .other
        add ax, BALLS * object_size
.other: mov [coming], ax
        mov ax, blit_spans
; Calls the routine AX with the place and the sprite of each object in the list at BP.
each_object:
        mov cx, BALLS
.next:  push ax
        push cx
        mov di, [bp + object.x]
        mov bx, [bp + object.y]
        mov si, [bp + object.sprite]
        call ax
        pop cx
        pop ax
        add bp, object_size
        loop .next
        ret

; In whole words at even addresses.
erase_object:
        mov cx, [si]
        mov dx, [si + 2]
        shr di, 1
        adc cx, 1
        shl di, 1
        and cl, ~1
        mov ax, [scenery]
        jmp rect_restore
