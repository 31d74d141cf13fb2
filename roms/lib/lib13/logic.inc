; Blits that combine an image (see blit.inc) with the surface, and so test no pixel. The image must
; lie on the screen.

%ifnmacro lib13_logic_rows
; lib13_logic_step operation, b or w, AL or AX
%macro lib13_logic_step 3
        lods%2
  %ifidn %1, not
        not %3
  %elifidn %1, masked
        and %3, [es:di]
    %ifidn %2, w
        or ax, [bx + si]
    %else
        or al, [bx + si + 1]
    %endif
  %else
        %1 %3, [es:di]
  %endif
        stos%2
%endmacro

; Applies an operation to DX rows of CX pixels: eight at a time, then four, two and one.
%macro lib13_logic_rows 1
        test dx, dx
        jz .done
        push bp
        mov bp, cx
.row:   mov cx, bp
        shr cx, 1
        shr cx, 1
        shr cx, 1
        jz .rest
.eight:
  %rep 4
        lib13_logic_step %1, w, ax
  %endrep
        loop .eight
        test bp, 7
        jnz .rest
.next:  sub di, bp
        add di, SCREEN_WIDTH
        dec dx
        jnz .row
        pop bp
.done:  ret
.rest:  test bp, 4
        jz .two
        lib13_logic_step %1, w, ax
        lib13_logic_step %1, w, ax
.two:   test bp, 2
        jz .one
        lib13_logic_step %1, w, ax
.one:   test bp, 1
        jz .next
        lib13_logic_step %1, b, al
        jmp .next
%endmacro

%macro lib13_logic 1
  %ifdef NEED_blit_%1
lib13_define blit_%1
        lib13_size
        lib13_address
        lib13_logic_rows %1
  %endif
%endmacro
%endif

; surface = surface OR image, and so on; blit_not draws NOT image.
lib13_logic or
lib13_logic xor
lib13_logic and
lib13_logic not

; surface = (surface AND mask) OR image, in one pass. A masked image is an image followed by its
; mask's pixels: FFh where it is transparent, and 0 elsewhere.
%ifdef NEED_blit_masked
lib13_define blit_masked
        lib13_size
        lib13_address
        mov ax, cx
        mov bx, dx
        mul dx
        mov dx, bx
        add si, ax                      ; SI runs through the mask, and BX + SI through the image
        mov bx, -2                      ; which is read when SI has passed the word
        sub bx, ax
        lib13_logic_rows masked
%endif

; Makes the image at DS:SI a masked one, by writing its mask after it.
%ifdef NEED_mask_make
lib13_define mask_make
        lib13_size
        xchg ax, cx
        mul dx
        xchg cx, ax
        jcxz .done
        mov bx, cx
.pixel: cmp byte [si], 1
        sbb al, al
        mov [bx + si], al
        inc si
        loop .pixel
.done:  ret
%endif
