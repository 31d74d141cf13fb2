#include "tests/vga/card.h"

#include <stdio.h>

static void set_glyph_row(struct card *card, uint16_t font, uint8_t code, unsigned row,
                          uint8_t dots)
{
    card_set(card, VGA_SEQUENCER, SR_MAP_MASK, 0x04);
    card_set(card, VGA_SEQUENCER, SR_MEMORY_MODE, 0x06);
    card_set(card, VGA_GRAPHICS, GR_MISC, 0x04);
    card_write(card, A000 + font + code * 32 + row, dots);
    card_set(card, VGA_SEQUENCER, SR_MAP_MASK, 0x03);
    card_set(card, VGA_SEQUENCER, SR_MEMORY_MODE, 0x02);
    card_set(card, VGA_GRAPHICS, GR_MISC, 0x0E);
}

/* Puts a character in row 1, column 1, with 81h as its row 2. */
static struct card *open_with_cell(void **state, uint8_t code, uint8_t attribute)
{
    struct card *card = card_open(state, MODE_TEXT);
    set_glyph_row(card, 0, code, 2, 0x81);
    card_write(card, B800 + 162, code);
    card_write(card, B800 + 163, attribute);
    return card;
}

/* The colours of a row of that cell in the next frame, as hexadecimal digits. */
static void assert_cell_row(struct card *card, unsigned row, const char *expected)
{
    struct vga_frame frame = card_finish_frame(card);
    char shown[10];
    for (unsigned x = 0; x < 9; x++)
        snprintf(&shown[x], 2, "%X", card_index(&frame, 9 + x, 16 + row) & 15);
    assert_string_equal(shown, expected);
}

static void only_line_graphics_fill_the_ninth_dot(void **state)
{
    assert_cell_row(open_with_cell(state, 0xBF, 0x1E), 2, "E111111E1");
    assert_cell_row(open_with_cell(state, 0xE0, 0x1E), 2, "E111111E1");
    struct card *card = open_with_cell(state, 0xC0, 0x1E);
    assert_cell_row(card, 2, "E111111EE");
    card_set(card, VGA_ATTRIBUTE, AR_MODE, ATTRIBUTE_BLINK);
    assert_cell_row(card, 2, "E111111E1");

    uint16_t cell;
    assert_true(vga_text_cell(&card->vga, 1, 1, &cell));
    assert_int_equal(cell, 0x1EC0);
    assert_false(vga_text_cell(&card->vga, 0, 25, &cell));
}

static void bit_7_blinks_or_brightens(void **state)
{
    struct card *card = open_with_cell(state, 'A', 0x92);
    for (unsigned frame = 0; frame < 64; frame++)
        assert_cell_row(card, 2, frame % 32 < 16 ? "211111121" : "111111111");
    card_set(card, VGA_ATTRIBUTE, AR_MODE, 0);
    for (unsigned frame = 0; frame < 32; frame++)
        assert_cell_row(card, 2, "299999929");
}

static void the_cursor_blinks_in_its_rows(void **state)
{
    struct card *card = open_with_cell(state, 'A', 0x12);
    card_set(card, VGA_CRTC, CR_CURSOR_LOW, 81);
    for (unsigned frame = 0; frame < 32; frame++)
        assert_cell_row(card, 13 + frame % 2, frame % 16 < 8 ? "222222222" : "111111111");
    assert_cell_row(card, 12, "111111111");
    assert_cell_row(card, 15, "111111111");
    card_set(card, VGA_CRTC, CR_CURSOR_START, CURSOR_OFF | 13);
    assert_cell_row(card, 13, "111111111");
}

static void attribute_1_is_underlined(void **state)
{
    struct card *card = open_with_cell(state, 'A', 0x09);
    card_set(card, VGA_CRTC, CR_UNDERLINE, 15);
    assert_cell_row(card, 15, "999999999");
    card_write(card, B800 + 163, 0x02);
    assert_cell_row(card, 15, "000000000");
}

static void bit_3_picks_one_of_two_fonts(void **state)
{
    struct card *card = open_with_cell(state, 'A', 0x0F);
    set_glyph_row(card, 0x6000, 'A', 2, 0xC0);
    set_glyph_row(card, 0x8000, 'A', 2, 0x30);
    card_set(card, VGA_SEQUENCER, SR_CHARACTER_MAP, 0x26);
    assert_cell_row(card, 2, "FF0000000");
    card_write(card, B800 + 163, 0x07);
    assert_cell_row(card, 2, "007700000");
}

static void text_scrolls_by_dots_and_lines(void **state)
{
    struct card *card = open_with_cell(state, 'A', 0x07);
    card_set(card, VGA_ATTRIBUTE, AR_PANNING, 2);
    card_set(card, VGA_CRTC, CR_PRESET_ROW, 2);
    card_finish_frame(card);
    assert_cell_row(card, 0, "000070000");
}

static void a_font_write_behind_the_beam_shows_a_frame_later(void **state)
{
    struct card *card = open_with_cell(state, 'A', 0x07);
    card->time = 18 * LINE + 400;
    set_glyph_row(card, 0, 'A', 2, 0xFF);
    assert_cell_row(card, 2, "700000070");
    assert_cell_row(card, 2, "777777770");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CARD_TEST(only_line_graphics_fill_the_ninth_dot),
        CARD_TEST(bit_7_blinks_or_brightens),
        CARD_TEST(the_cursor_blinks_in_its_rows),
        CARD_TEST(attribute_1_is_underlined),
        CARD_TEST(bit_3_picks_one_of_two_fonts),
        CARD_TEST(text_scrolls_by_dots_and_lines),
        CARD_TEST(a_font_write_behind_the_beam_shows_a_frame_later),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
