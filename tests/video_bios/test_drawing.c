#include "tests/video_bios/screen.h"

static unsigned read_at(struct guest *guest, unsigned column, unsigned row)
{
    INT10(guest, 0x0200, .dx = row << 8 | column);
    return INT10(guest, 0x0800).ax & 0xFF;
}

static void write_at(struct guest *guest, unsigned column, unsigned row, uint8_t code)
{
    INT10(guest, 0x0200, .dx = row << 8 | column);
    INT10(guest, 0x0900 | code, 0x0007, 1);
}

static uint32_t font_address(struct guest *guest, uint8_t which)
{
    struct regs font = INT10(guest, 0x1130, which << 8);
    return machine_linear(font.es, font.bp);
}

static void pixels_are_written_read_and_flipped(void **state)
{
    struct guest *guest = *state;
    for (size_t i = 0; i < STANDARD_MODES; i++) {
        const struct standard_mode *mode = &standard_modes[i];
        if (!mode->colors)
            continue;
        unsigned y = mode->height - 1, mask = mode->colors - 1;
        INT10(guest, mode->number);
        for (unsigned x = mode->width - 9; x < mode->width; x++) {
            INT10(guest, 0x0C7F, 0, x, y);
            INT10(guest, 0x0C00 | (x & mask), 0, x, y);
        }
        for (unsigned x = mode->width - 9; x < mode->width; x++) {
            assert_int_equal(screen_pixel(guest, x, y) & mask, x & mask);
            assert_int_equal(INT10(guest, 0x0D00, 0, x, y).ax, 0x0D00 | (x & mask));
            INT10(guest, 0x0C81, 0, x, y);
            assert_int_equal(screen_pixel(guest, x, y) & mask, mask == 255 ? 0x81 : (x ^ 1) & mask);
        }
    }
}

static void assert_glyph(struct guest *guest, const struct standard_mode *mode, uint8_t code,
                         unsigned color)
{
    unsigned height = mode->height / mode->rows, width = mode->width / mode->columns;
    unsigned mask = mode->colors ? mode->colors - 1 : 15;
    uint32_t glyph = font_address(guest, height == 8 ? 3 : height == 14 ? 2 : 6) + code * height;
    for (unsigned y = 0; y < height; y++)
        for (unsigned x = 0; x < 8; x++) {
            bool lit = machine_peek(guest->machine, glyph + y) << x & 0x80;
            assert_int_equal(screen_pixel(guest, 3 * width + x, 2 * height + y) & mask,
                             lit ? color & mask : 0);
        }
}

static void glyphs_are_drawn_and_recognized_in_every_mode(void **state)
{
    struct guest *guest = *state;
    for (size_t i = 0; i < STANDARD_MODES; i++) {
        const struct standard_mode *mode = &standard_modes[i];
        INT10(guest, mode->number);
        INT10(guest, 0x0100, .cx = 0x2000);
        INT10(guest, 0x0200, .dx = 0x0202);
        for (const char *code = "g\xE4"; *code; code++) {
            INT10(guest, 0x0900 | (uint8_t)*code, 0x000D, 2);
            assert_glyph(guest, mode, *code, 0x0D);
            assert_int_equal(INT10(guest, 0x0800).ax & 0xFF, (uint8_t)*code);
        }
        if (mode->colors && mode->colors < 256) {
            INT10(guest, 0x0AE4, 0x008D, 2);
            assert_glyph(guest, mode, ' ', 0);
        }
    }
}

static void fonts_have_each_character_in_its_place(void **state)
{
    static const unsigned fonts[][2] = {{3, 8}, {2, 14}, {6, 16}};
    struct guest *guest = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(fonts); i++) {
        uint32_t font = font_address(guest, fonts[i][0]);
        for (unsigned code = 0; code < 256; code++) {
            uint8_t any = 0, all = 0xFF;
            for (unsigned y = 0; y < fonts[i][1]; y++) {
                any |= machine_peek(guest->machine, font + code * fonts[i][1] + y);
                all &= machine_peek(guest->machine, font + code * fonts[i][1] + y);
            }
            assert_int_equal(any == 0, code == 0 || code == ' ' || code == 255);
            assert_int_equal(all == 0xFF, code == 0xDB);
        }
    }
    uint32_t font = font_address(guest, 3);
    for (unsigned at = 0; at < 1024; at++)
        assert_int_equal(machine_peek(guest->machine, 0xFFA6E + at),
                         machine_peek(guest->machine, font + at));
    assert_int_equal(font_address(guest, 0), font + 1024);
}

static void a_users_font_shows_in_text_and_graphics(void **state)
{
    struct guest *guest = *state;
    machine_write(guest->machine, BUFFER, "\x80\x40\x20", 3);
    write_at(guest, 0, 0, 'x');
    INT10(guest, 0x1100, 0x0305, 1, 'x');
    INT10(guest, 0x1103, 0x0011);
    assert_int_equal(screen_pixel(guest, 2, 2), 7);
    assert_int_equal(screen_pixel(guest, 3, 2), 0);
    assert_int_equal(screen_cell(guest, 0, 0), 0x0700 | 'x');

    INT10(guest, 0x0013);
    INT10(guest, 0x1121, 0, 3, 66);
    write_at(guest, 1, 65, 0);
    assert_int_equal(screen_pixel(guest, 10, 197), 7);
}

static void windows_scroll_both_ways_in_every_mode(void **state)
{
    struct guest *guest = *state;
    for (size_t i = 0; i < STANDARD_MODES; i++) {
        const struct standard_mode *mode = &standard_modes[i];
        INT10(guest, mode->number);
        write_at(guest, 4, 5, 'A');
        write_at(guest, 6, 6, 'B');
        write_at(guest, 7, 6, 'C'); /* outside the window */
        INT10(guest, 0x0602, 0, 0x0304, 0x0606);
        assert_int_equal(read_at(guest, 4, 3), 'A');
        assert_int_equal(read_at(guest, 6, 4), 'B');
        assert_int_equal(read_at(guest, 6, 6) | ' ', ' ');
        INT10(guest, 0x0703, 0, 0x0304, 0x0606);
        assert_int_equal(read_at(guest, 4, 6), 'A');
        assert_int_equal(read_at(guest, 4, 3) | ' ', ' ');
        assert_int_equal(read_at(guest, 7, 6), 'C');

        INT10(guest, 0x0600, 0x5500, 0, 0xFFFF);
        unsigned corner = screen_pixel(guest, mode->width - 1, mode->height - 1);
        unsigned mask = mode->colors ? mode->colors - 1 : 15;
        assert_int_equal(corner & mask, 0x55 & mask);
    }
}

static void teletype_wraps_scrolls_and_obeys_controls(void **state)
{
    struct guest *guest = *state;
    for (size_t i = 0; i < STANDARD_MODES; i++) {
        const struct standard_mode *mode = &standard_modes[i];
        unsigned last = mode->rows - 1;
        INT10(guest, mode->number);
        INT10(guest, 0x0200, .dx = last << 8 | (mode->columns - 1));
        for (const char *text = "AB\b\bC\a\r\nD"; *text; text++)
            INT10(guest, 0x0E00 | *text, 0x0007);
        assert_int_equal(INT10(guest, 0x0300).dx, last << 8 | 1);
        assert_int_equal(read_at(guest, mode->columns - 1, last - 2), 'A');
        assert_int_equal(read_at(guest, 0, last - 1), 'C');
        assert_int_equal(read_at(guest, 0, last), 'D');
    }
}

static void strings_go_to_any_page(void **state)
{
    struct guest *guest = *state;
    machine_write(guest->machine, BUFFER + 8, "H\x1Ei\x2F", 4);
    INT10(guest, 0x1302, 0x0300, 2, 0x014F, .bp = 8);
    assert_int_equal(INT10(guest, 0x0300, 0x0300).dx, 0);
    INT10(guest, 0x1301, 0x0342, 1, 0x0500, .bp = 8);
    assert_int_equal(screen_cell(guest, 79, 1), 0x0720);

    INT10(guest, 0x0503);
    assert_int_equal(INT10(guest, 0x0F00).bx, 0x0300);
    assert_int_equal(screen_cell(guest, 79, 1), 0x1E00 | 'H');
    assert_int_equal(screen_cell(guest, 0, 2), 0x2F00 | 'i');
    assert_int_equal(screen_cell(guest, 0, 5), 0x4200 | 'H');
    assert_int_equal(vga_register(guest->vga, VGA_CRTC, 0x0E) << 8 |
                         vga_register(guest->vga, VGA_CRTC, 0x0F),
                     3 * 0x800 + 5 * 80 + 1);
}

static void graphics_pages_are_apart(void **state)
{
    struct guest *guest = *state;
    for (size_t i = 0; i < STANDARD_MODES; i++) {
        const struct standard_mode *mode = &standard_modes[i];
        if (!mode->colors || mode->pages == 1)
            continue;
        INT10(guest, mode->number);
        INT10(guest, 0x0C05, (mode->pages - 1) << 8, 9, 9);
        assert_int_equal(screen_pixel(guest, 9, 9), 0);
        INT10(guest, 0x0500 + mode->pages - 1);
        assert_int_equal(screen_pixel(guest, 9, 9), 5);
    }
}

static void cga_cursor_shapes_are_scaled(void **state)
{
    static const uint16_t shapes[][2] = {{0x0607, 0x0D0E}, {0x0007, 0x000F}, {0x0407, 0x080F},
                                         {0x0001, 0x0001}, {0x2000, 0x2000}, {0x0B0C, 0x0B0C}};
    struct guest *guest = *state;
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++) {
        INT10(guest, 0x0100, .cx = shapes[i][0]);
        assert_int_equal(INT10(guest, 0x0300).cx, shapes[i][0]);
        assert_int_equal(vga_register(guest->vga, VGA_CRTC, 0x0A), shapes[i][1] >> 8);
        assert_int_equal(vga_register(guest->vga, VGA_CRTC, 0x0B), shapes[i][1] & 0xFF);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(pixels_are_written_read_and_flipped),
        GUEST_TEST(glyphs_are_drawn_and_recognized_in_every_mode),
        GUEST_TEST(fonts_have_each_character_in_its_place),
        GUEST_TEST(a_users_font_shows_in_text_and_graphics),
        GUEST_TEST(windows_scroll_both_ways_in_every_mode),
        GUEST_TEST(teletype_wraps_scrolls_and_obeys_controls),
        GUEST_TEST(strings_go_to_any_page),
        GUEST_TEST(graphics_pages_are_apart),
        GUEST_TEST(cga_cursor_shapes_are_scaled),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
