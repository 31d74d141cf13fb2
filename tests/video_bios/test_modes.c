#include "tests/video_bios/screen.h"

static void every_mode_has_its_size_and_data_area(void **state)
{
    struct guest *guest = *state;
    for (size_t i = 0; i < STANDARD_MODES; i++) {
        const struct standard_mode *mode = &standard_modes[i];
        INT10(guest, 0x0200, .dx = 0x0505);
        INT10(guest, 0x0E41, 0x000F);
        struct regs after = INT10(guest, mode->number, 1, 2, 3, 4, 5);
        assert_memory_equal(&after, (&(struct regs){.ax = mode->number, 1, 2, 3, 4, 5, 0x5000}),
                            offsetof(struct regs, si));
        const struct vga_frame *frame = machine_still_frame(guest->machine);
        assert_int_equal(frame->width, mode->width);
        assert_int_equal(frame->height, mode->height);
        for (unsigned at = 16 * frame->width; at < frame->width * frame->height; at++)
            assert_int_equal(frame->pixels[at], 0); /* below the cursor's row */
        assert_int_equal(INT10(guest, 0x0F00).ax, mode->columns << 8 | mode->number);
        assert_int_equal(INT10(guest, 0x0300).dx, 0);
        assert_int_equal(machine_peek(guest->machine, BDA + 0x84), mode->rows - 1);
        assert_int_equal(machine_peek(guest->machine, BDA + 0x85), mode->height / mode->rows);
        bool mono = mode->number == 0x07 || mode->number == 0x0F;
        assert_int_equal(machine_peek16(guest->machine, BDA + 0x63), mono ? 0x3B4 : 0x3D4);
        assert_int_equal(INT10(guest, 0x1200, 0x10).bx, mono << 8 | 3);
    }
    assert_int_equal(missing_calls(guest), 0);
}

static void assert_registers(const struct vga *vga, enum vga_group group, const char *expected)
{
    for (unsigned index = 0; index < vga_register_count(group); index++)
        assert_int_equal(vga_register(vga, group, index), strtoul(&expected[3 * index], NULL, 16));
}

static void mode_13h_has_ibms_registers_and_colors(void **state)
{
    static const uint8_t colors[][4] = {{6, 42, 21, 0},  {9, 21, 21, 63},   {23, 24, 24, 24},
                                        {33, 16, 0, 63}, {44, 63, 63, 0},   {79, 31, 39, 63},
                                        {112, 28, 0, 0}, {247, 11, 12, 16}, {255, 0, 0, 0}};
    struct guest *guest = *state;
    INT10(guest, 0x0013);
    assert_registers(guest->vga, VGA_SEQUENCER, "03 01 0F 00 0E");
    assert_registers(guest->vga, VGA_CRTC,
                     "5F 4F 50 82 54 80 BF 1F 00 41 00 00 00 00 00 00 9C 8E 8F 28 40 96 B9 A3 FF");
    assert_registers(guest->vga, VGA_GRAPHICS, "00 00 00 00 00 40 05 0F FF");
    assert_registers(guest->vga, VGA_ATTRIBUTE,
                     "00 01 02 03 04 05 06 07 08 09 0A 0B 0C 0D 0E 0F 41 00 0F 00 00");
    for (size_t i = 0; i < G_N_ELEMENTS(colors); i++)
        assert_memory_equal(vga_dac_entry(guest->vga, colors[i][0]), &colors[i][1], 3);
}

static void the_sixteen_colors_are_alike_in_every_mode(void **state)
{
    static const uint32_t colors[16] = {0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA,
                                        0xAA5500, 0xAAAAAA, 0x555555, 0x5555FF, 0x55FF55, 0x55FFFF,
                                        0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF};
    struct guest *guest = *state;
    for (const char *mode = "\x03\x0D\x0E\x10\x12\x13"; *mode; mode++) {
        INT10(guest, *mode);
        for (unsigned color = 0; color < 16; color++) {
            struct vga_pixel pixel;
            INT10(guest, 0x09DB, color, 1);
            assert_true(vga_pixel(guest->vga, 0, 0, &pixel));
            assert_int_equal(pixel.color, colors[color]);
        }
    }
}

static void bit_7_keeps_memory(void **state)
{
    struct guest *guest = *state;
    INT10(guest, 0x0013);
    INT10(guest, 0x0C2A, 0, 319, 199);
    INT10(guest, 0x0093);
    assert_int_equal(screen_pixel(guest, 319, 199), 0x2A);
    assert_int_equal(INT10(guest, 0x0F00).ax, 0x2893);
}

static void text_has_200_350_or_400_lines_and_any_font(void **state)
{
    static const unsigned cases[][4] = {/* lines, font call, height, rows */
                                        {0, 0x1112, 200, 25}, {1, 0x1111, 350, 25},
                                        {1, 0x1112, 344, 43}, {2, 0x1111, 392, 28},
                                        {2, 0x1112, 400, 50}, {2, 0x1114, 400, 25}};
    struct guest *guest = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        assert_int_equal(INT10(guest, 0x1200 + cases[i][0], 0x30).ax, 0x1212);
        INT10(guest, 0x0003);
        INT10(guest, cases[i][1]);
        assert_int_equal(vga_geometry(guest->vga).height, cases[i][2]);
        struct regs font = INT10(guest, 0x1130);
        assert_int_equal(font.cx, cases[i][2] / cases[i][3]);
        assert_int_equal(font.dx, cases[i][3] - 1);
        assert_int_equal(screen_cell(guest, 79, font.dx), 0x0720);
    }
}

static void the_adapter_describes_itself(void **state)
{
    struct guest *guest = *state;
    struct regs code = INT10(guest, 0x1A00);
    assert_int_equal(code.ax, 0x1A1A);
    assert_int_equal(code.bx, 0x0008);
    INT10(guest, 0x0010);
    INT10(guest, 0x1A01, 0x0108);
    assert_int_equal(INT10(guest, 0x1B00, .di = 16).ax, 0x1B1B);
    const uint8_t *info = machine_ram(guest->machine) + BUFFER + 16;
    assert_memory_equal(info + 4, "\x10\x50\0\0\x80", 5);
    assert_memory_equal(info + 0x22, "\x19\x0E\0\x08\x01\x10\0\x02\x01\0\0\x11\0\0\0\x03", 16);
}

static void a_saved_state_comes_back(void **state)
{
    struct guest *guest = *state;
    INT10(guest, 0x0012);
    INT10(guest, 0x1010, 200, 0x0203, 0x0100);
    INT10(guest, 0x1013, 0x0201);
    unsigned size = INT10(guest, 0x1C00, 0, 7).bx * 64;
    machine_poke(guest->machine, BUFFER + size, 0x5A);
    assert_int_equal(INT10(guest, 0x1C01, 0, 7).ax, 0x1C1C);
    assert_int_equal(machine_peek(guest->machine, BUFFER + size), 0x5A);
    g_autofree struct vga *saved = g_memdup2(guest->vga, sizeof *saved);

    INT10(guest, 0x0013);
    INT10(guest, 0x0007);
    INT10(guest, 0x1C02, 0, 7);
    for (enum vga_group group = VGA_SEQUENCER; group < VGA_GROUP_COUNT; group++)
        assert_memory_equal(guest->vga->registers[group], saved->registers[group], VGA_GROUP_SIZE);
    assert_memory_equal(guest->vga->dac.entries, saved->dac.entries, sizeof saved->dac.entries);
    assert_int_equal(INT10(guest, 0x0F00).ax, 0x5012);
}

static void missing_calls_are_reported_and_change_nothing(void **state)
{
    static const uint16_t calls[] = {0x0009, 0x005B, 0x1004, 0x1140, 0x1200, 0x1500, 0x1D00};
    struct guest *guest = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++)
        assert_int_equal(INT10(guest, calls[i]).ax, calls[i]);
    assert_in_range(missing_calls(guest), 6,
                    G_N_ELEMENTS(calls)); /* one function is told of once */
    assert_int_equal(INT10(guest, 0x0F00).ax, 0x5003);
}

static void vesa_is_absent(void **state)
{
    struct guest *guest = *state;
    assert_int_not_equal(INT10(guest, 0x4F00).ax & 0xFF, 0x4F);
    assert_int_equal(guest_enter_interrupt(guest, 0x10, (struct regs){.ax = 0x4F02, .bx = 0x101}),
                     MACHINE_STOP_UNSUPPORTED);
}

/* Small programs leave whatever they like in the registers that they do not need. */
static void any_arguments_return(void **state)
{
    struct guest *guest = *state;
    g_autoptr(GRand) random = g_rand_new_with_seed(10);
    for (size_t i = 0; i < STANDARD_MODES; i++) {
        INT10(guest, standard_modes[i].number);
        for (unsigned call = 0; call < 100; call++) {
            uint32_t bits = g_rand_int(random);
            uint16_t function = g_rand_int_range(random, 0x01, 0x14) << 8;
            INT10(guest, function | (bits & (call % 2 ? 0x1F : 0xFF)), bits >> 8, bits >> 24,
                  g_rand_int(random));
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(every_mode_has_its_size_and_data_area),
        GUEST_TEST(mode_13h_has_ibms_registers_and_colors),
        GUEST_TEST(the_sixteen_colors_are_alike_in_every_mode),
        GUEST_TEST(bit_7_keeps_memory),
        GUEST_TEST(text_has_200_350_or_400_lines_and_any_font),
        GUEST_TEST(the_adapter_describes_itself),
        GUEST_TEST(a_saved_state_comes_back),
        GUEST_TEST(missing_calls_are_reported_and_change_nothing),
        GUEST_TEST(vesa_is_absent),
        GUEST_TEST(any_arguments_return),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
