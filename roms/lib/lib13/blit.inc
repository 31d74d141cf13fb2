; Images: `dw width, height`, then a byte for each pixel, row by row. They are drawn at DI, BX.
; "copy" draws every pixel, and "tested" leaves out those of colour 0.

%ifnmacro lib13_blits
; The forms of one kind of blit, over the routine %2 that draws its rows.
%macro lib13_blits 2
  ; The image must lie on the screen.
  %ifdef NEED_%1
lib13_define %1, %2
        lib13_size
        lib13_address
        mov ax, cx
        jmp %2
  %endif

  ; Anywhere.
  %ifdef NEED_%{1}_clipped
lib13_define %{1}_clipped, %{1}_part
        xor ax, ax
        mov cx, [si]
        mov dx, [si + 2]
        jmp %{1}_part
  %endif

  ; Anywhere: the CX by DX pixels of a sheet that start at its pixel number AX.
  %ifdef NEED_%{1}_part
lib13_define %{1}_part, %2, lib13_clip
        cld
        push word [si]
        add si, ax
        add si, 4
        pop ax
        call lib13_clip
        jc .done
        lib13_address
        jmp %2
.done:  ret
  %endif
%endmacro
%endif

lib13_blits blit_copy, lib13_copy_rows
lib13_blits blit_copy_386, lib13_copy_rows_386
lib13_blits blit_tested, lib13_tested_rows

; Saves a rectangle of the surface, which must lie on it, as an image at DS:SI.
%ifdef NEED_blit_grab
lib13_define blit_grab
        cld
        mov [si], cx
        mov [si + 2], dx
        test dx, dx
        jz .done
        lib13_address
        xchg si, di
        add di, 4
        mov ax, cx
        call .swap
.row:   mov cx, ax
        shr cx, 1
        rep movsw
        adc cx, cx
        rep movsb
        sub si, ax
        add si, SCREEN_WIDTH
        dec dx
        jnz .row
.swap:  mov bx, ds
        mov cx, es
        mov es, bx
        mov ds, cx
.done:  ret
%endif

%ifnmacro lib13_rows_begin
; The routines below draw DX rows of CX pixels at ES:DI, from rows of AX bytes at DS:SI.
; This leaves the width in BP, and in AX and BX the gaps between rows of the source and the surface.
%macro lib13_rows_begin 0
        push bp
        jcxz .done
        test dx, dx
        jz .done
        mov bp, cx
        sub ax, cx
        mov bx, SCREEN_WIDTH
        sub bx, cx
%endmacro

%macro lib13_next_row 1
        add si, ax
        add di, bx
        dec dx
        jnz %1
%endmacro
%endif

%ifdef NEED_lib13_copy_rows
lib13_define lib13_copy_rows
        lib13_rows_begin
        shr bp, 1
        jc .odd
.even:  mov cx, bp
        rep movsw
        lib13_next_row .even
.done:  pop bp
        ret
.odd:   mov cx, bp
        rep movsw
        movsb
        lib13_next_row .odd
        pop bp
        ret
%endif

%ifdef NEED_lib13_copy_rows_386
lib13_define lib13_copy_rows_386
        lib13_rows_begin
.row:   mov cx, bp
        shr cx, 2
        rep movsd
        test bp, 3
        jnz .rest
.next:  lib13_next_row .row
.done:  pop bp
        ret
.rest:  mov cx, bp
        and cx, 3
        rep movsb
        jmp .next
%endif

%ifdef NEED_lib13_tested_rows
lib13_define lib13_tested_rows
        lib13_rows_begin
.row:   mov cx, bp
        push ax
.pixel: lodsb
        test al, al
        jz .skip
        stosb
        loop .pixel
        jmp .next
.skip:  inc di
        loop .pixel
.next:  pop ax
        lib13_next_row .row
.done:  pop bp
        ret
%endif
