#include "tests/video_bios/screen.h"

const struct standard_mode standard_modes[STANDARD_MODES] = {
    {0x00, 360, 400, 40, 25, 0, 8},   {0x01, 360, 400, 40, 25, 0, 8},
    {0x02, 720, 400, 80, 25, 0, 8},   {0x03, 720, 400, 80, 25, 0, 8},
    {0x04, 320, 200, 40, 25, 4, 1},   {0x05, 320, 200, 40, 25, 4, 1},
    {0x06, 640, 200, 80, 25, 2, 1},   {0x07, 720, 400, 80, 25, 0, 8},
    {0x0D, 320, 200, 40, 25, 16, 8},  {0x0E, 640, 200, 80, 25, 16, 4},
    {0x0F, 640, 350, 80, 25, 16, 2},  {0x10, 640, 350, 80, 25, 16, 2},
    {0x11, 640, 480, 80, 30, 2, 1},   {0x12, 640, 480, 80, 30, 16, 1},
    {0x13, 320, 200, 40, 25, 256, 1},
};

struct regs int10(struct guest *guest, struct regs regs)
{
    regs.es = BUFFER_SEGMENT;
    regs.si = 0x5151;
    struct regs after = guest_interrupt(guest, 0x10, regs);
    assert_int_equal(after.si, regs.si);
    assert_int_equal(after.di, regs.di);
    assert_int_equal(cpu_segment(guest->cpu, CPU_DS), DOS_PSP_SEGMENT);
    return after;
}

unsigned missing_calls(const struct guest *guest)
{
    unsigned count = 0;
    for (unsigned i = 0; i < guest->notices->len; i++)
        count += g_array_index(guest->notices, struct machine_notice, i).kind ==
                 MACHINE_NOTICE_MISSING_CALL;
    return count;
}

unsigned screen_pixel(const struct guest *guest, unsigned x, unsigned y)
{
    struct vga_pixel pixel;
    assert_true(vga_pixel(guest->vga, x, y, &pixel));
    return pixel.value;
}

unsigned screen_cell(const struct guest *guest, unsigned column, unsigned row)
{
    uint16_t cell;
    assert_true(vga_text_cell(guest->vga, column, row, &cell));
    return cell;
}
