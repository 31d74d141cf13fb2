; The forms that move 32 bits at a time.

        cpu 386
        org 100h

%include "drawing.inc"
%include "copies.inc"
USE clear_386, flip_386, blit_copy_386, blit_copy_386_clipped, blit_copy_386_part

COPIES blit_copy_386

TEST "clear_386 fills the surface, and flip_386 shows it"
        PAPER 0
        call clear_386
        ASSERT_DRAWN SCREEN_SIZE
        ASSERT_RECT 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, 0
        ASSERT_PRESERVES flip_386, ds, es
        ASSERT_RECT 0, 0, SCREEN_WIDTH, SCREEN_HEIGHT, INK
