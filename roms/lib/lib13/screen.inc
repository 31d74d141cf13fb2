; Video modes, and whole surfaces.

; Notes the current mode, sets mode 13h and selects the screen.
%ifdef NEED_mode_enter
lib13_define mode_enter, mode_13h, screen_select, lib13_old_mode
        mov ah, 0Fh
        int 10h
        and al, 7Fh                     ; bit 7 would leave the picture's bytes in the text
        mov [cs:lib13_old_mode], al
        call mode_13h
        jmp screen_select
%endif

; Goes back to the mode that mode_enter found. Does nothing if that was not called.
%ifdef NEED_mode_restore
lib13_define mode_restore, lib13_old_mode
        mov ax, 0FFh
        xchg al, [cs:lib13_old_mode]
        test al, al
        js .done
        int 10h
.done:  ret
%endif

%ifdef NEED_lib13_old_mode
lib13_define lib13_old_mode
        db 0FFh
%endif

%ifdef NEED_mode_13h
lib13_define mode_13h
        mov ax, 13h
        int 10h
        ret
%endif

%ifdef NEED_mode_text
lib13_define mode_text
        mov ax, 3
        int 10h
        ret
%endif

; ES becomes the screen. Changes only AX besides.
%ifdef NEED_screen_select
lib13_define screen_select
        mov ax, SCREEN_SEGMENT
        mov es, ax
        ret
%endif

; ES becomes back buffer number AL, from 0. The buffers lie past a .COM program's own 64 KiB, in
; the memory that DOS gave it. If that is too little, CF is set and ES stays.
%ifdef NEED_buffer_select
lib13_define buffer_select
        cmp al, 0A000h / 1000h
        jae .none
        mov ah, al
        xor al, al
        mov cl, 4
        shl ax, cl
        mov dx, cs
        add ax, dx
        jc .none
        add ax, 1000h + SCREEN_SIZE / 16
        jc .none
        cmp [cs:2], ax                  ; the PSP holds the end of the program's memory
        jb .none
        sub ax, SCREEN_SIZE / 16
        mov es, ax
        ret
.none:  stc
        ret
%endif

; Fills the surface with colour AL.
%ifdef NEED_clear
lib13_define clear
        cld
        mov ah, al
        xor di, di
        mov cx, SCREEN_SIZE / 2
        rep stosw
        ret
%endif

%ifdef NEED_clear_386
lib13_define clear_386
        cld
        mov ah, al
        mov dx, ax
        shl eax, 16
        mov ax, dx
        xor di, di
        mov cx, SCREEN_SIZE / 4
        rep stosd
        ret
%endif

%ifnmacro lib13_flip
; Copies the surface to the screen with the string move %1, of %2 bytes. DF must be clear: with
; a CLD, keeping DS and ES would make it slower than the bare copy that loads both.
%macro lib13_flip 2
        mov ax, ds
        mov dx, es
        mov ds, dx
        mov cx, SCREEN_SEGMENT
        mov es, cx
        mov ch, SCREEN_SIZE / %2 >> 8   ; the low byte is that of the segment, or is set below
  %if SCREEN_SIZE / %2 & 0FFh
        mov cl, SCREEN_SIZE / %2 & 0FFh
  %endif
        xor si, si
        xor di, di
        rep %1
        mov ds, ax
        mov es, dx
        ret
%endmacro
%endif

%ifdef NEED_flip
lib13_define flip
        lib13_flip movsw, 2
%endif

%ifdef NEED_flip_386
lib13_define flip_386
        lib13_flip movsd, 4
%endif

; Copies one rectangle of the surface to the same place on the screen. Clipped.
%ifdef NEED_flip_rect
lib13_define flip_rect, rect_restore
        push es
        mov ax, es
        mov si, SCREEN_SEGMENT
        mov es, si
        call rect_restore
        pop es
        ret
%endif

; Copies one rectangle from the surface in segment AX to the same place on ES. Clipped.
%ifdef NEED_rect_restore
lib13_define rect_restore, lib13_clip, lib13_copy_rows
        call lib13_clip
        jc .done
        cld
        push ds
        mov ds, ax
        lib13_address
        mov si, di
        mov ax, SCREEN_WIDTH
        call lib13_copy_rows
        pop ds
.done:  ret
%endif
