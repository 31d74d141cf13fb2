; Lines and rectangles in colour AL.

; The outline of a rectangle. Clipped.
%ifdef NEED_rect_outline
lib13_define rect_outline, rect_fill
        test cx, cx
        jle .done
        test dx, dx
        jle .done
        call .top
        call .left
        add bx, dx
        dec bx
        call .top
        sub bx, dx
        inc bx
        add di, cx
        dec di
.left:  push cx
        push dx
        mov cx, 1
        jmp .side
.top:   push cx
        push dx
        mov dx, 1
.side:  push bx
        push di
        call rect_fill
        pop di
        pop bx
        pop dx
        pop cx
.done:  ret
%endif

; Clipped, and keeps AL. Odd columns at the sides go first, so that the rest is aligned words.
%ifdef NEED_rect_fill
lib13_define rect_fill, lib13_clip
        call lib13_clip
        jc .done
        cld
        lib13_address
        mov ah, al
        mov si, cx
        test di, 1
        jz .right
        mov bx, di
        call .column
        inc di
        dec si
.right: shr si, 1
        jnc .words
        mov bx, di
        add bx, si
        add bx, si
        call .column
.words: test si, si
        jz .done
        mov bx, SCREEN_WIDTH
        sub bx, si
        sub bx, si
.row:   mov cx, si
        rep stosw
        add di, bx
        dec dx
        jnz .row
.done:  ret
.column:
        mov cx, dx
.pixel: mov [es:bx], al
        add bx, SCREEN_WIDTH
        loop .pixel
        ret
%endif

%ifnmacro lib13_line_loop
; Bresenham's loop over CX + 1 pixels: `pixel` draws one and moves along, `side` moves across.
%macro lib13_line_loop 2
        mov bp, cx
        mov si, cx
        shr si, 1
        inc cx
%%pixel:
        %1
        sub si, dx
        jb %%side
        loop %%pixel
        pop bp
        ret
%%side: add si, bp
        %2
        loop %%pixel
        pop bp
        ret
%endmacro

%macro lib13_line_down 0
        stosb
        add di, SCREEN_WIDTH - 1
%endmacro

; Draws one pixel if it is on the screen, and moves along register %1.
%macro lib13_line_point 1
        push bx
        push di
        call putpixel
        pop di
        pop bx
        inc %1
%endmacro

; Moves register %1 by the step in AH.
%macro lib13_line_across 1
        push ax
        mov al, ah
        cbw
        add %1, ax
        pop ax
%endmacro
%endif

; The visible pixels of a line whose ends are anywhere from -16383 to 16383.
%ifdef NEED_line_clipped
lib13_define line_clipped, line, lib13_line_setup, putpixel
        cmp di, SCREEN_WIDTH
        jae .edge
        cmp cx, SCREEN_WIDTH
        jae .edge
        cmp bx, SCREEN_HEIGHT
        jae .edge
        cmp dx, SCREEN_HEIGHT
        jae .edge
        jmp line
.edge:  push bp
        call lib13_line_setup
        jc .steep
        lib13_line_loop {lib13_line_point di}, {lib13_line_across bx}
.steep: lib13_line_loop {lib13_line_point bx}, {lib13_line_across di}
%endif

; From DI, BX to CX, DX, both on the screen and both drawn. Either order gives the same pixels.
%ifdef NEED_line
lib13_define line, lib13_line_setup
        cld
        push bp
        call lib13_line_setup
        jc .steep
        lib13_address
        mov bx, SCREEN_WIDTH
        test ah, ah
        jns .flat
        neg bx
.flat:  lib13_line_loop stosb, {add di, bx}
.steep: lib13_address
        mov bl, ah
        sar ah, 1
        mov bh, ah
        lib13_line_loop lib13_line_down, {add di, bx}
%endif

; Moves DI, BX to the end from which the longer axis counts up. Gives the lengths of that axis and
; the other in CX and DX, the other's step (1 or -1) in AH, and CF set if the longer one is y.
%ifdef NEED_lib13_line_setup
lib13_define lib13_line_setup
        mov ah, 1
        sub cx, di
        jge .dy
        add di, cx
        neg cx
        neg ah
.dy:    sub dx, bx
        jge .axis
        add bx, dx
        neg dx
        neg ah                          ; now DI and BX are the least x and y
.axis:  cmp cx, dx
        jb .steep
        test ah, ah
        jns .done
        add bx, dx
        clc
.done:  ret
.steep: xchg cx, dx
        test ah, ah
        jns .flag
        add di, dx
.flag:  stc
        ret
%endif
