; Shows the screens of mono.inc in mode 13h, at twice their size. Each pixel becomes colour
; GREY_COLOR + 2 * plane 1 + plane 0, and the DAC decides how the planes are seen: redrawing them
; 70 times a second is far beyond an 8086.

; The show routines draw the rectangle DI, BX, CX, DX of the screen at ES:0, clipped, and widened to
; whole bytes.
%ifdef NEED_mono_show
lib13_define mono_show, lib13_show
        xor ax, ax
        jmp lib13_show
%endif

%ifdef NEED_grey_tall_show
lib13_define grey_tall_show, lib13_show
        mov ax, MONO_SIZE
        jmp lib13_show
%endif

%ifdef NEED_grey_wide_show
lib13_define grey_wide_show, lib13_show
        mov ax, MONO_ROW
        jmp lib13_show
%endif

; Four steady greys, which serve for black and white too.
%ifdef NEED_grey_steady
lib13_define grey_steady, lib13_greys
        mov bx, .levels
        jmp lib13_greys
.levels:
        db 63, 42, 21, 0
%endif

; Shows one plane, in black and white. Call it after each retrace: plane 1 gets two frames of three
; and plane 0 the other, which the eye averages to the greys of grey_steady.
%ifdef NEED_grey_alternate
lib13_define grey_alternate, lib13_greys
        mov bx, .heavy
        dec byte [cs:.frames]
        jnz .show
        mov byte [cs:.frames], 3
        mov bx, .light
.show:  jmp lib13_greys
.frames:
        db 3
.heavy: db 63, 63, 0, 0
.light: db 63, 0, 63, 0
%endif

; Sets the four DAC entries to the levels at CS:BX.
%ifdef NEED_lib13_greys
lib13_define lib13_greys
        mov dx, VGA_DAC_WRITE
        mov al, GREY_COLOR
        out dx, al
        inc dx
        mov cx, 4
.entry: mov al, [cs:bx]
        out dx, al
        out dx, al
        out dx, al
        inc bx
        loop .entry
        ret
%endif

; Plane 1 lies AX bytes past plane 0.
%ifdef NEED_lib13_show
lib13_define lib13_show, lib13_mono_clip
        call lib13_mono_clip
        jnc .begin
        ret
.begin: cld
        push bp
        push ds
        push es
        push es
        pop ds
        xchg bp, ax
        add cx, di
        add cx, 7
  %rep 3
        shr cx, 1
        shr di, 1
  %endrep
        mov ax, di
        mov ch, al                      ; columns of bytes from CH up to CL
        xchg ax, bx
.row:   push ax
        push cx
        push dx
        call .place
.byte:  mov dl, [si]
        mov dh, [ds:bp + si]
        inc si
        inc ch
        cmp ch, MONO_ROW
        call .pixels
        cmp ch, cl
        jb .byte
        pop dx
        pop cx
        pop ax
        inc ax
        dec dx
        jnz .row
        pop es
        pop ds
        pop bp
        ret

; Points DS:SI and ES:DI at column CH of row AL.
.place: mov bx, ax
        mov ah, MONO_ROW
        cmp bp, MONO_ROW
        jne .source
        shl ah, 1
.source:
        mul ah
        xchg si, ax
        mov al, ch
        cbw
        add si, ax
  %rep 4
        shl ax, 1
  %endrep
        add ax, MONO_TOP * SCREEN_WIDTH + MONO_LEFT
        xchg di, ax
        shl bx, 1
        lib13_address
        mov ax, SCREEN_SEGMENT
        mov es, ax
        ret

  %macro lib13_show_pixels 1
    %rep %1
        mov al, GREY_COLOR >> 2
        shl dh, 1
        rcl al, 1
        shl dl, 1
        rcl al, 1
        mov ah, al
        mov [es:di + SCREEN_WIDTH], ax
        stosw
    %endrep
  %endmacro

; Draws the pixels of DH and DL: all eight or, with ZF set, those of a row's last byte.
.pixels:
        jz .last
        lib13_show_pixels 8 - (MONO_WIDTH & 7)
.last:  lib13_show_pixels MONO_WIDTH & 7
        ret
%endif

%ifdef NEED_lib13_mono_clip
lib13_define lib13_mono_clip
        lib13_clipper MONO_WIDTH, MONO_HEIGHT
%endif
