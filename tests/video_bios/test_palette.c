#include "tests/video_bios/screen.h"

static uint32_t color_at_origin(const struct guest *guest)
{
    struct vga_pixel pixel;
    assert_true(vga_pixel(guest->vga, 0, 0, &pixel));
    return pixel.color;
}

static void dac_entries_and_blocks_round_trip(void **state)
{
    struct guest *guest = *state;
    INT10(guest, 0x1010, 77, 0x0203, 0x0100);
    struct regs color = INT10(guest, 0x1015, 77, 0, 0x0099);
    assert_int_equal(color.dx, 0x0199);
    assert_int_equal(color.cx, 0x0203);

    machine_write(guest->machine, BUFFER, "\1\2\3\4\5\6", 6);
    INT10(guest, 0x1012, 255, 2, 0);
    assert_memory_equal(vga_dac_entry(guest->vga, 0), "\4\5\6", 3);
    INT10(guest, 0x1017, 255, 2, 100);
    assert_memory_equal(machine_ram(guest->machine) + BUFFER + 100, "\1\2\3\4\5\6\0", 7);

    INT10(guest, 0x1018, 0x3C);
    assert_int_equal(INT10(guest, 0x1019).bx, 0x3C);
}

static void palette_registers_round_trip(void **state)
{
    struct guest *guest = *state;
    const char *values = "0123456789:;<=>?\x99";
    machine_write(guest->machine, BUFFER, values, 17);
    INT10(guest, 0x1002);
    assert_int_equal(INT10(guest, 0x1007, 3).bx, 0x3303);
    assert_int_equal(INT10(guest, 0x1008).bx, 0x9900);
    INT10(guest, 0x1009, .dx = 100);
    assert_memory_equal(machine_ram(guest->machine) + BUFFER + 100, values, 18);

    INT10(guest, 0x1000, 0x0400);
    INT10(guest, 0x1001, 0x0100);
    assert_int_equal(color_at_origin(guest), 0xAA0000); /* and not the overscan's blue */
}

static void blinking_gives_way_to_bright_backgrounds(void **state)
{
    struct guest *guest = *state;
    INT10(guest, 0x0920, 0x90, 1);
    assert_int_equal(color_at_origin(guest), 0x0000AA);
    INT10(guest, 0x1003, 0);
    assert_int_equal(color_at_origin(guest), 0x5555FF);
}

static void color_pages_select_parts_of_the_dac(void **state)
{
    struct guest *guest = *state;
    INT10(guest, 0x1010, 0x80, 0x3F00);
    INT10(guest, 0x1010, 0x30, 0x003F);
    INT10(guest, 0x1013, 0x0201);
    assert_int_equal(color_at_origin(guest), 0x00FF00);
    assert_int_equal(INT10(guest, 0x101A).bx, 0x0200);
    INT10(guest, 0x1013, 0x0100);
    INT10(guest, 0x1013, 0x0301);
    assert_int_equal(color_at_origin(guest), 0x0000FF);
    assert_int_equal(INT10(guest, 0x101A).bx, 0x0301);
}

static void gray_summing_and_palette_loading_can_be_switched(void **state)
{
    struct guest *guest = *state;
    INT10(guest, 0x101B, 4, 1);
    assert_memory_equal(vga_dac_entry(guest->vga, 4), "\15\15\15", 3);
    INT10(guest, 0x1200, 0x33);
    INT10(guest, 0x0013);
    assert_memory_equal(vga_dac_entry(guest->vga, 2), "\31\31\31", 3);
    INT10(guest, 0x1201, 0x33);
    INT10(guest, 0x1201, 0x31);
    INT10(guest, 0x0013);
    assert_memory_equal(vga_dac_entry(guest->vga, 2), "\31\31\31", 3);
}

static void the_cga_has_two_palettes_and_a_background(void **state)
{
    struct guest *guest = *state;
    INT10(guest, 0x0004);
    INT10(guest, 0x0C01);
    assert_int_equal(color_at_origin(guest), 0x55FFFF);
    INT10(guest, 0x0B00, 0x0100);
    assert_int_equal(color_at_origin(guest), 0x55FF55);
    INT10(guest, 0x0B00, 0x0009);
    assert_int_equal(color_at_origin(guest), 0x00AA00);
    INT10(guest, 0x0C00);
    assert_int_equal(color_at_origin(guest), 0x5555FF);
    INT10(guest, 0x1201, 0x36);
    assert_int_equal(color_at_origin(guest), 0);
}

/* These values are those that IBM's ROM leaves. */
static void the_cga_colours_apply_to_every_graphics_mode(void **state)
{
    struct guest *guest = *state;
    static const uint8_t modes[] = {0x06, 0x0D, 0x12};
    for (size_t i = 0; i < sizeof modes; i++) {
        INT10(guest, modes[i]);
        INT10(guest, 0x0B00, 0x0015);
        assert_int_equal(vga_register(guest->vga, VGA_ATTRIBUTE, 0), 0x05);
        assert_int_equal(vga_register(guest->vga, VGA_ATTRIBUTE, 1), 0x13);
    }
    INT10(guest, 0x0007);
    INT10(guest, 0x0B00, 0x0003);
    assert_int_equal(INT10(guest, 0x1008).bx, 0);
}

static void monochrome_modes_light_what_ibm_lights(void **state)
{
    struct guest *guest = *state;
    INT10(guest, 0x0007);
    assert_int_equal(vga_dac_color(guest->vga, 0x10), 0xAAAAAA);
    INT10(guest, 0x0011);
    INT10(guest, 0x0C02);
    assert_int_equal(color_at_origin(guest), 0xFFFFFF);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(dac_entries_and_blocks_round_trip),
        GUEST_TEST(palette_registers_round_trip),
        GUEST_TEST(blinking_gives_way_to_bright_backgrounds),
        GUEST_TEST(color_pages_select_parts_of_the_dac),
        GUEST_TEST(gray_summing_and_palette_loading_can_be_switched),
        GUEST_TEST(the_cga_has_two_palettes_and_a_background),
        GUEST_TEST(the_cga_colours_apply_to_every_graphics_mode),
        GUEST_TEST(monochrome_modes_light_what_ibm_lights),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
