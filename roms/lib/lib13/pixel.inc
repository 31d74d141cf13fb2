; Single pixels at DI, BX. These routines change only BX, DI, the flags and getpixel's AL.
; Off the screen, a clipped putpixel does nothing and a clipped getpixel gives 0.

%ifnmacro lib13_pixel
; Each leaves the pixel's offset as the sum of BX and DI.
%macro lib13_offset_mul 0
        push dx
        xchg ax, bx
        mov dx, SCREEN_WIDTH
        mul dx
        xchg ax, bx
        pop dx
%endmacro

%macro lib13_offset_shift 0
        xchg bl, bh
        add di, bx
        shr bx, 1
        shr bx, 1
%endmacro

%macro lib13_offset_table 0
        shl bx, 1
        mov bx, [cs:lib13_rows + bx]
%endmacro

; lib13_pixel name, put or get, method, clipped
%macro lib13_pixel 4
  %ifdef NEED_%1
    %ifidn %3, table
      lib13_need lib13_rows
    %endif
lib13_define %1
    %if %4                              ; unsigned, so that a negative number is too large
        cmp bx, SCREEN_HEIGHT
        jae .outside
        cmp di, SCREEN_WIDTH
        jae .outside
    %endif
        lib13_offset_%3
    %ifidn %2, put
        add di, bx
        stosb
.outside:
        ret
    %else
        mov al, [es:bx + di]
        ret
      %if %4
.outside:
        xor al, al
        ret
      %endif
    %endif
  %endif
%endmacro
%endif

lib13_pixel putpixel, put, shift, 1
lib13_pixel putpixel_shift, put, shift, 0
lib13_pixel putpixel_mul, put, mul, 0
lib13_pixel putpixel_mul_clipped, put, mul, 1
lib13_pixel putpixel_table, put, table, 0
lib13_pixel putpixel_table_clipped, put, table, 1
lib13_pixel getpixel, get, shift, 1
lib13_pixel getpixel_shift, get, shift, 0
lib13_pixel getpixel_mul, get, mul, 0
lib13_pixel getpixel_mul_clipped, get, mul, 1
lib13_pixel getpixel_table, get, table, 0
lib13_pixel getpixel_table_clipped, get, table, 1

; Turns DI, BX into the offset DI, which a compiled sprite takes.
%ifdef NEED_pixel_address
lib13_define pixel_address
        lib13_address
        ret
%endif

%ifdef NEED_lib13_rows
lib13_define lib13_rows
  %assign lib13_row 0
  %rep SCREEN_HEIGHT
        dw lib13_row * SCREEN_WIDTH
    %assign lib13_row lib13_row + 1
  %endrep
%endif

%ifdef NEED_lib13_clip
lib13_define lib13_clip
        lib13_clipper SCREEN_WIDTH, SCREEN_HEIGHT
%endif
