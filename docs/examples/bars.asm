; A band of colour that changes on every frame, drawn three ways: -DSTEP=1 (slow), 2 and 3.
%ifndef STEP
  %define STEP 1
%endif
TOP     equ 150
ROWS    equ 10

        org 100h
        mov ax, 13h
        int 10h
        mov ax, 0A000h
        mov es, ax
frame:  call vsync
        inc byte [colour]
        call band
        mov ah, 1                       ; until a key is pressed
        int 16h
        jz frame
        ret

vsync:  mov dx, 3DAh
.old:   in al, dx
        test al, 8
        jnz .old
.new:   in al, dx
        test al, 8
        jz .new
        ret

%if STEP = 1
band:   mov si, TOP
.row:   xor cx, cx
.pixel: call putpixel
        inc cx
        cmp cx, 320
        jb .pixel
        inc si
        cmp si, TOP + ROWS
        jb .row
        ret

putpixel:                               ; at x = CX, y = SI
        mov ax, 320
        mul si
        add ax, cx
        mov di, ax
        mov al, [colour]
        stosb
        ret
%elif STEP = 2
band:   mov di, TOP * 320
        mov cx, ROWS * 320
        mov al, [colour]
        rep stosb
        ret
%else
band:   mov di, TOP * 320
        mov cx, ROWS * 320 / 2
        mov al, [colour]
        mov ah, al
        rep stosw
        ret
%endif

colour: db 0
