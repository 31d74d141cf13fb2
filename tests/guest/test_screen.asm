; Modes, buffers, the DAC's ports and the beam.

        cpu 8086
        org 100h

%include "emu13.inc"
%include "lib13.inc"
USE mode_13h, mode_text, mode_enter, mode_restore, screen_select, buffer_select, clear, flip
USE color_set, color_get, palette_set, retrace_wait, scanline_wait, grey_steady, grey_alternate
USE palette_get

%macro ASSERT_MODE 1
        mov ah, 0Fh
        int 10h
        ASSERT_EQ al, %1
%endmacro

TEST "mode_text and mode_13h set their modes"
        call mode_text
        ASSERT_MODE 3
        call mode_13h
        ASSERT_MODE 13h

TEST "mode_restore goes back to what mode_enter found, once"
        mov ax, 1
        int 10h
        mov bp, 1234h
        ASSERT_PRESERVES mode_enter, bp, ds
        ASSERT_EQ es, SCREEN_SEGMENT
        ASSERT_MODE 13h
        call mode_restore
        ASSERT_MODE 1
        call mode_13h
        call mode_restore
        ASSERT_MODE 13h

TEST "buffers lie past the program and apart"
        mov al, 0
        call buffer_select
        ASSERT_CLEAR cf
        mov bx, cs
        add bx, 1000h
        ASSERT_EQ es, bx
        mov al, 1
        call buffer_select
        add bx, 1000h
        ASSERT_EQ es, bx

TEST "buffer_select refuses memory that the program lacks"
        mov si, 8
.next:  mov ax, si
        call buffer_select
        ASSERT_SET cf
        ASSERT_EQ es, cs
        inc si
        cmp si, 256
        jb .next

TEST "a back buffer shows only when it is flipped"
        mov al, 0
        call buffer_select
        mov al, 9
        call clear
        ASSERT_RECT 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 9, es
        ASSERT_RECT 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0
        ASSERT_PRESERVES flip, ds, es
        ASSERT_RECT 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 9

TEST "color_set writes the index and then the three parts"
        mov al, 200
        mov bx, 32 << 8 | 63
        mov cl, 5
        call color_set
        ASSERT_PORTS VGA_DAC_WRITE, 200, VGA_DAC_DATA, 63, VGA_DAC_DATA, 32, VGA_DAC_DATA, 5
        ASSERT_DAC 200, 63, 32, 5

TEST "color_get reads the three parts in order"
        STUB_PORT VGA_DAC_DATA, 1, 2, 3
        mov al, 7
        call color_get
        ASSERT_PORTS VGA_DAC_READ, 7
        ASSERT_EQ bx, 0201h
        ASSERT_EQ cl, 3

TEST "palette_set of no entries writes nothing"
        call palette_set
        ASSERT_PORTS

TEST "palette_get reads what palette_set wrote"
        mov al, 254
        mov cx, 2
        mov si, .colors
        call palette_set
        ASSERT_EQ si, .copy
        ASSERT_DAC 254, 1, 2, 3
        ASSERT_DAC 255, 63, 0, 32
        mov al, 254
        call palette_get
        ASSERT_MEM .copy, 99
        mov cx, 2
        mov es, cx
        ASSERT_PRESERVES palette_get, es
        ASSERT_MEM .copy, 1, 2, 3, 63, 0, 32, 99
END_TEST
.colors:
        db 1, 2, 3, 63, 0, 32
.copy:  times 7 db 99

TEST "retrace_wait lets a retrace that has begun pass"
        STUB_PORT VGA_STATUS, 9, 9, 1, 0, 9, 77
        call retrace_wait
        in al, dx
        ASSERT_EQ al, 77

TEST "retrace_wait returns once in each frame"
        call retrace_wait
        CHECKPOINT
        call retrace_wait
        ASSERT_NEAR clocks, 8000000 * 800 * 449 / 25175000, 40

TEST "scanline_wait returns once in each line"
        call retrace_wait
        call scanline_wait
        CHECKPOINT
        mov cx, 100
.line:  call scanline_wait
        loop .line
        ASSERT_NEAR clocks, 100 * 8000000 * 800 / 25175000, 40

TEST "steady greys are what alternating planes average to"
        call grey_steady
        ASSERT_DAC GREY_COLOR, 63, 63, 63
        ASSERT_DAC GREY_COLOR + 1, 42, 42, 42
        ASSERT_DAC GREY_COLOR + 2, 21, 21, 21
        ASSERT_DAC GREY_COLOR + 3, 0, 0, 0
%assign frame 0
%rep 6
  %assign light 63 * (frame % 3 != 2)
        call grey_alternate
        ASSERT_DAC GREY_COLOR, 63, 63, 63
        ASSERT_DAC GREY_COLOR + 1, light, light, light
        ASSERT_DAC GREY_COLOR + 2, 63 - light, 63 - light, 63 - light
        ASSERT_DAC GREY_COLOR + 3, 0, 0, 0
  %assign frame frame + 1
%endrep
