; One-bit and four-grey sprites, shifted at run time to any pixel DI, BX of a 131x64 screen at
; ES:0, and clipped to it. A set bit is black, and bit 7 is the leftmost.
;
; A line is one row of one plane: 17 bytes on the screen, and (width + 7) / 8 in a sprite. Grey has
; a light plane 0 and a heavy plane 1. The "tall" layout has all of plane 0, then all of plane 1;
; the "wide" one has both lines of each row side by side. A sprite is `dw width, height`, then its
; lines in the layout of its screen. For a transparent sprite see mono_mask.inc.

%ifnmacro lib13_mono_mode
; Takes the next line's byte, spread over the two bytes of the screen that it lands on.
%macro lib13_mono_fetch 0
        mov al, [si]
        add si, bx
        ror ax, cl
%endmacro

; lib13_mono_column mode, planes: draws CH rows of one column of bytes at ES:DI, from lines of BX
; bytes at DS:SI. CL is the shift, and DX has the bits that are to be drawn.
%macro lib13_mono_column 2
.row:
  %ifidn %1, transparent
        lib13_mono_fetch
        and ax, dx
        xchg bp, ax                     ; the shadow
  %endif
  %rep %2
        lib13_mono_fetch
    %ifidn %1, replace
        xor ax, [es:di]
        and ax, dx
        xor [es:di], ax
    %elifidn %1, transparent
        and ax, dx
        not ax
        or [es:di], bp
        and [es:di], ax
    %else
        and ax, dx
        %1 [es:di], ax
    %endif
        add di, MONO_ROW
  %endrep
        dec ch
        jnz .row
        ret
%endmacro

; lib13_mono_pass column routine, planes at once, lines of shadow, plane: what lib13_mono takes.
%macro lib13_mono_pass 4
        dw %1, %2 * MONO_ROW, %2 + %3, %4
%endmacro

; lib13_mono_mode mode, lines of shadow: the routines of one mode, for the three layouts.
%macro lib13_mono_mode 2
  %ifdef NEED_grey_wide_%1
lib13_define grey_wide_%1, lib13_mono
        mov ax, .pass
        jmp lib13_mono
        align 2
.pass:  lib13_mono_pass .row, 2, %2, 0
        lib13_mono_column %1, 2
  %endif

  %ifdef NEED_grey_tall_%1
lib13_define grey_tall_%1, mono_%1
        push bx
        push si
        push di
        call mono_%1
        pop di
        pop si
        pop bx
        mov ax, .pass
        jmp lib13_mono
        align 2
.pass:  lib13_mono_pass mono_%1.row, 1, %2, 1
  %endif

  %ifdef NEED_mono_%1
lib13_define mono_%1, lib13_mono
        mov ax, .pass
        jmp lib13_mono
        align 2
.pass:  lib13_mono_pass .row, 1, %2, 0
        lib13_mono_column %1, 1
  %endif
%endmacro
%endif

lib13_mono_mode replace, 0
lib13_mono_mode or, 0
lib13_mono_mode xor, 0
lib13_mono_mode transparent, 1

; Draws the sprite at DS:SI by the pass at CS:AX. It goes by columns of bytes, because the shift,
; the sprite's right edge and the screen's sides are the same all down a column.
%ifdef NEED_lib13_mono
lib13_define lib13_mono
  %push
  %define %$routine bp - 2
  %define %$width bp - 4                ; pixels that are still to draw
  %define %$line bp - 6                 ; bytes in a line of the sprite
  %define %$column bp - 8               ; of the screen, in bytes
        cmp bx, MONO_HEIGHT
        jl .begin
        ret
.begin: push bp
        mov bp, sp
        xchg ax, bx
        xchg ax, di                     ; AX is x, DI is y and BX the pass
        push word [cs:bx]
        mov cx, [si]
        push cx
        add cx, 7
        shr cx, 1
        shr cx, 1
        shr cx, 1
        push cx
        push ax
        call .rows
        jle .done
        mov ax, [%$column]
        mov cl, al
        and cl, 7
        sar ax, 1
        sar ax, 1
        sar ax, 1
        mov [%$column], ax
        add di, ax
.next:  cmp word [%$width], 0
        jle .done
        mov bx, [%$column]
        inc bx
        js .pass
        cmp bx, MONO_ROW
        ja .done
        call .draw
.pass:  inc si
        inc di
        inc word [%$column]
        sub word [%$width], 8
        jmp .next
.done:  mov sp, bp
        pop bp
        ret

; Points SI and DI at the first row that is on the screen, and counts those in CH. If there is none,
; the flags say "less or equal".
.rows:  mov cx, [si + 2]
        add si, 4
        xor ax, ax                      ; rows of the sprite to pass over
        push ax
        cmp [cs:bx + 6], ax
        je .top
        pop ax
        mov ax, MONO_SIZE
        push ax
        mov ax, cx
.top:   test di, di
        jns .skip
        add cx, di
        sub ax, di
        xor di, di
.skip:  test ax, ax
        jz .place
        mul word [cs:bx + 4]
        mul word [%$line]
        add si, ax
.place: mov dx, MONO_HEIGHT
        sub dx, di
        cmp dx, cx
        jle .count
        mov dx, cx
.count: xchg ax, di
        mul byte [cs:bx + 2]
        pop di
        add di, ax
        mov ch, dl
        test dx, dx
        ret

; Draws the column that lands on bytes BX - 1 and BX of the screen's rows.
.draw:  push bp
        push cx
        push si
        push di
        mov dx, 0FFh
        cmp word [%$width], 8
        jae .shift
        mov ax, cx
        mov cl, [%$width]
        shr dl, cl
        not dl
        xchg cx, ax
.shift: ror dx, cl
        and dx, [cs:.visible + bx]
        test bx, bx
        jnz .call
        xchg dl, dh                     ; byte -1 may lie outside the segment: start one further on
        add cl, 8
        inc di
.call:  mov bx, [%$line]
        test dx, dx
        jz .drawn
        call [%$routine]
.drawn: pop di
        pop si
        pop cx
        pop bp
        ret

.visible:
        db 0
        times MONO_ROW - 1 db 0FFh
        db 0FF00h >> (MONO_WIDTH & 7) & 0FFh, 0
  %pop
%endif
