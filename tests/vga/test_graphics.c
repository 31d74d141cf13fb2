#include "tests/vga/card.h"

static unsigned settled_index(struct card *card, unsigned x, unsigned y)
{
    struct vga_frame frame = card_settle(card);
    return card_index(&frame, x, y);
}

static void each_mode_shows_its_layout(void **state)
{
    static const struct {
        enum card_mode mode;
        uint32_t address;
        uint8_t map_mask, value;
        unsigned x, y, index;
    } cases[] = {
        {MODE_13, A000 + 199 * 320 + 319, 0x0F, 200, 319, 199, 200},
        {MODE_X, A000 + 239 * 80 + 3, 0x04, 77, 14, 239, 77},
        {MODE_12, A000 + 479 * 80 + 2, 0x0B, 0x20, 18, 479, 11},
        {MODE_0D, A000 + 3 * 40 + 39, 0x06, 0x01, 319, 3, 6},
        {MODE_4, B800 + 0x2000 + 80 + 1, 0x03, 0x08, 6, 3, 2},
        {MODE_6, B800 + 2 * 80 + 1, 0x01, 0x40, 9, 4, 1},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct card *card = card_open(state, cases[i].mode);
        card_set(card, VGA_SEQUENCER, SR_MAP_MASK, cases[i].map_mask);
        card_write(card, cases[i].address, cases[i].value);
        struct vga_frame frame = card_settle(card);
        for (unsigned y = 0; y < frame.height; y++)
            for (unsigned x = 0; x < frame.width; x++)
                assert_int_equal(card_index(&frame, x, y),
                                 x == cases[i].x && y == cases[i].y ? cases[i].index : 0);
    }
}

static void maximum_scan_line_and_display_end_set_the_size(void **state)
{
    struct card *card = card_open(state, MODE_X);
    card_set(card, VGA_CRTC, CR_MAX_SCAN_LINE, 0x40);
    card_set(card, VGA_CRTC, CR_H_DISPLAY_END, 89);
    card_set(card, VGA_CRTC, CR_H_BLANK_START, 90);
    card_set(card, VGA_CRTC, CR_OFFSET, 45);
    card_write(card, A000 + 480 * 90 - 1, 9);
    struct vga_frame frame = card_settle(card);
    assert_int_equal(frame.width, 360);
    assert_int_equal(frame.height, 480);
    assert_int_equal(card_index(&frame, 359, 479), 9);
}

static void palette_registers_and_the_dac_mask_apply_in_mode_13h(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_write(card, A000, 0x12);
    card_set(card, VGA_ATTRIBUTE, 1, 0x3A);
    card_set(card, VGA_ATTRIBUTE, 2, 0x07);
    assert_int_equal(settled_index(card, 0, 0), 0xA7);
    card_out(card, PORT_DAC_MASK, 0x3C);
    assert_int_equal(settled_index(card, 0, 0), 0x24);
}

static void sixteen_colors_pass_plane_enable_palette_and_color_select(void **state)
{
    struct card *card = card_open(state, MODE_12);
    card_write(card, A000, 0x80);
    card_set(card, VGA_ATTRIBUTE, AR_PLANE_ENABLE, 0x05);
    card_set(card, VGA_ATTRIBUTE, 5, 0x2B);
    card_set(card, VGA_ATTRIBUTE, AR_COLOR_SELECT, 0x09);
    assert_int_equal(settled_index(card, 0, 0), 0xAB);
    card_set(card, VGA_ATTRIBUTE, AR_MODE, 0x81);
    assert_int_equal(settled_index(card, 0, 0), 0x9B);
}

static void overscan_fills_the_border_and_a_hidden_picture(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card->time = 100 * LINE - 50;
    card_set(card, VGA_ATTRIBUTE, AR_OVERSCAN, 33);
    struct vga_frame frame = card_finish_frame(card);
    assert_int_equal(frame.borders[99], 0);
    assert_int_equal(frame.borders[100], vga_dac_color(&card->vga, 33));
    card_in(card, PORT_STATUS);
    card_out(card, PORT_ATTRIBUTE, 0);
    assert_int_equal(settled_index(card, 5, 5), 33);
    card_set(card, VGA_SEQUENCER, SR_CLOCKING, CLOCKING_8_DOTS | CLOCKING_SCREEN_OFF);
    assert_int_equal(settled_index(card, 5, 5), 0);
}

static void blanking_cuts_the_picture(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_fill(card, A000, 1, 64000);
    card_set(card, VGA_CRTC, CR_H_BLANK_START, 39);
    card_set(card, VGA_CRTC, CR_V_BLANK_START, 300 - 256);
    struct vga_frame frame = card_settle(card);
    assert_int_equal(card_line_index(&frame, 159, 300), 1);
    assert_int_equal(card_line_index(&frame, 160, 300), 0);
    assert_int_equal(card_line_index(&frame, 319, 300), 0);
    assert_int_equal(card_line_index(&frame, 0, 301), 0);
}

static void the_start_address_is_latched_at_retrace(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_write(card, A000 + 4, 1);
    card_write(card, A000 + 8, 2);
    card->time = 412 * LINE - 1;
    card_set_start(card, 1);
    card->time++;
    card_set_start(card, 2);
    for (unsigned shown = 1; shown <= 2; shown++) {
        struct vga_frame frame = card_finish_frame(card);
        assert_int_equal(card_index(&frame, 0, 0), shown);
    }
    card_set_start(card, 0x3FFF); /* mode 13h wraps at 64 KiB */
    assert_int_equal(settled_index(card, 8, 0), 1);
}

static void line_compare_restarts_memory_and_can_cancel_panning(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_write(card, A000 + 3, 1);
    card_write(card, A000 + 10 * 320 + 3, 2);
    card_set_start(card, 10 * 80);
    card_set(card, VGA_CRTC, CR_MAX_SCAN_LINE, 0x01);
    card_set(card, VGA_CRTC, CR_LINE_COMPARE, 300 - 256);
    card_set(card, VGA_ATTRIBUTE, AR_PANNING, 4);
    struct vga_frame frame = card_settle(card);
    assert_int_equal(card_index(&frame, 1, 0), 2);
    for (unsigned line = 300; line <= 303; line++)
        assert_int_equal(card_line_index(&frame, 1, line), line == 301 || line == 302);
    card_set(card, VGA_ATTRIBUTE, AR_MODE, 0x41 | ATTRIBUTE_SPLIT_UNPANNED);
    frame = card_settle(card);
    assert_int_equal(card_index(&frame, 1, 0), 2);
    assert_int_equal(card_line_index(&frame, 3, 301), 1);
}

static void pel_and_byte_panning_shift_sixteen_colors(void **state)
{
    struct card *card = card_open(state, MODE_12);
    card_write(card, A000 + 82, 0x80);
    card_set(card, VGA_ATTRIBUTE, AR_PANNING, 5);
    card_set(card, VGA_CRTC, CR_PRESET_ROW, 2 << SKEW_SHIFT);
    assert_int_equal(settled_index(card, 635, 0), 15);
}

static void a_dac_write_takes_effect_in_mid_line(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card->time = 101 * LINE + 200;
    card_set_dac(card, 0, 9, 0, 0);
    struct vga_frame frame = card_finish_frame(card);
    assert_int_equal(card_line_index(&frame, 319, 100), 0);
    assert_int_equal(card_line_index(&frame, 99, 101), 0);
    assert_int_equal(card_line_index(&frame, 100, 101), 9);
    assert_int_equal(card_line_index(&frame, 0, 102), 9);
}

static void a_write_behind_the_beam_tears(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card->time = 100 * LINE + 200;
    card_fill(card, A000, 5, 64000);
    struct vga_frame frame = card_finish_frame(card);
    assert_int_equal(card_index(&frame, 319, 49), 0);
    assert_int_equal(card_index(&frame, 99, 50), 0);
    assert_int_equal(card_index(&frame, 100, 50), 5);
    assert_int_equal(card_line_index(&frame, 0, 101), 5);
}

static void offset_zero_repeats_a_line_as_it_changes(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_set(card, VGA_CRTC, CR_OFFSET, 0);
    for (unsigned line = 0; line < 255; line++) {
        card->time = line * LINE + 700;
        card_write(card, A000 + 7, line + 1);
    }
    struct vga_frame frame = card_finish_frame(card);
    for (unsigned line = 0; line < 256; line++)
        assert_int_equal(card_line_index(&frame, 7, line), line);
}

static void a_frame_keeps_its_width_when_the_mode_changes(void **state)
{
    struct card *card = card_open(state, MODE_12);
    card_write(card, A000 + 200 * 80, 0x80);
    card->time = 200 * LINE;
    card_set(card, VGA_GRAPHICS, GR_MODE, GRAPHICS_SHIFT_256);
    card_set(card, VGA_ATTRIBUTE, AR_MODE, 0x41);
    struct vga_frame frame = card_finish_frame(card);
    assert_int_equal(frame.width, 640);
    assert_int_equal(card_index(&frame, 7, 200), 0x80);
    assert_int_equal(card_index(&frame, 8, 200), 0);
    assert_int_equal(card_finish_frame(card).width, 320);
}

static void blanking_at_the_display_end_cuts_nothing(void **state)
{
    struct card *card = card_open(state, MODE_12);
    card_fill(card, A000, 0xFF, 80 * 480);
    card_set(card, VGA_CRTC, CR_H_BLANK_START, card_get(card, VGA_CRTC, CR_H_DISPLAY_END));
    card_set(card, VGA_CRTC, CR_V_BLANK_START, card_get(card, VGA_CRTC, CR_V_DISPLAY_END));
    assert_int_equal(settled_index(card, 639, 479), 15);
}

static void byte_panning_holds_below_a_split_as_pel_panning_does(void **state)
{
    struct card *card = card_open(state, MODE_12);
    card_write(card, A000 + 1, 0x80);
    card_set_start(card, 1000);
    card_set(card, VGA_CRTC, CR_PRESET_ROW, 0x20);
    card_set(card, VGA_CRTC, CR_MAX_SCAN_LINE, 0);
    card_set(card, VGA_CRTC, CR_LINE_COMPARE, 299 - 256);
    for (unsigned x = 0; x <= 8; x += 8) {
        struct vga_position position;
        assert_int_equal(settled_index(card, x, 300), 15);
        assert_true(vga_locate(&card->vga, A000 + 1, &position));
        assert_true(position.x == x && position.y == 300);
        card_set(card, VGA_ATTRIBUTE, AR_MODE, 0x01 | ATTRIBUTE_SPLIT_UNPANNED);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CARD_TEST(each_mode_shows_its_layout),
        CARD_TEST(maximum_scan_line_and_display_end_set_the_size),
        CARD_TEST(palette_registers_and_the_dac_mask_apply_in_mode_13h),
        CARD_TEST(sixteen_colors_pass_plane_enable_palette_and_color_select),
        CARD_TEST(overscan_fills_the_border_and_a_hidden_picture),
        CARD_TEST(blanking_cuts_the_picture),
        CARD_TEST(the_start_address_is_latched_at_retrace),
        CARD_TEST(line_compare_restarts_memory_and_can_cancel_panning),
        CARD_TEST(pel_and_byte_panning_shift_sixteen_colors),
        CARD_TEST(a_dac_write_takes_effect_in_mid_line),
        CARD_TEST(a_write_behind_the_beam_tears),
        CARD_TEST(offset_zero_repeats_a_line_as_it_changes),
        CARD_TEST(a_frame_keeps_its_width_when_the_mode_changes),
        CARD_TEST(blanking_at_the_display_end_cuts_nothing),
        CARD_TEST(byte_panning_holds_below_a_split_as_pel_panning_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
