#include "tests/vga/card.h"

#include <glib.h>

/* Plane 0 is the lowest byte. */
static uint32_t planes_at(const struct card *card, uint16_t offset)
{
    uint32_t planes = 0;
    for (unsigned plane = 0; plane < VGA_PLANES; plane++)
        planes |= (uint32_t)vga_plane_byte(&card->vga, plane, offset) << 8 * plane;
    return planes;
}

/* Mode 12h with F0CCAA00h at offset 1 and in the latches. */
static struct card *open_latched(void **state)
{
    struct card *card = card_open(state, MODE_12);
    for (unsigned plane = 0; plane < VGA_PLANES; plane++) {
        card_set(card, VGA_SEQUENCER, SR_MAP_MASK, 1 << plane);
        card_write(card, A000 + 1, 0xF0CCAA00 >> 8 * plane);
    }
    card_set(card, VGA_SEQUENCER, SR_MAP_MASK, 0x0F);
    vga_read(&card->vga, A000 + 1);
    return card;
}

static void write_modes_combine_data_with_the_latches(void **state)
{
    static const struct {
        uint8_t mode, rotate, set_reset, enable, bit_mask, map_mask, value;
        uint32_t planes;
    } cases[] = {
        {0, 0x00, 0x0, 0x0, 0xFF, 0xF, 0x12, 0x12121212},
        {0, 0x00, 0x0, 0x0, 0xFF, 0x5, 0x12, 0x00120012},
        {0, 0x03, 0x0, 0x0, 0xFF, 0xF, 0x12, 0x42424242},
        {0, 0x00, 0x9, 0x3, 0xFF, 0xF, 0x12, 0x121200FF},
        {0, 0x00, 0x0, 0x0, 0x0F, 0xF, 0x12, 0xF2C2A202},
        {0, 0x08, 0x0, 0x0, 0xFF, 0xF, 0x3C, 0x300C2800},
        {0, 0x10, 0x0, 0x0, 0xFF, 0xF, 0x3C, 0xFCFCBE3C},
        {0, 0x18, 0x0, 0x0, 0xF0, 0xF, 0x3C, 0xC0FC9A30},
        {1, 0x1B, 0xF, 0xF, 0x01, 0xE, 0x12, 0xF0CCAA00},
        {2, 0x03, 0xF, 0xF, 0xFF, 0xF, 0x05, 0x00FF00FF},
        {2, 0x18, 0x0, 0x0, 0x81, 0xF, 0x09, 0x71CCAA81},
        {3, 0x00, 0x3, 0x0, 0xFF, 0xF, 0xF0, 0x000CFAF0},
        {3, 0x04, 0x3, 0x0, 0x3C, 0xF, 0xF0, 0xF0C0AE0C},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        struct card *card = open_latched(state);
        card_set(card, VGA_GRAPHICS, GR_MODE, cases[i].mode);
        card_set(card, VGA_GRAPHICS, GR_ROTATE, cases[i].rotate);
        card_set(card, VGA_GRAPHICS, GR_SET_RESET, cases[i].set_reset);
        card_set(card, VGA_GRAPHICS, GR_ENABLE_SET_RESET, cases[i].enable);
        card_set(card, VGA_GRAPHICS, GR_BIT_MASK, cases[i].bit_mask);
        card_set(card, VGA_SEQUENCER, SR_MAP_MASK, cases[i].map_mask);
        card_write(card, A000 + 0xFFFF, cases[i].value);
        assert_int_equal(planes_at(card, 0xFFFF), cases[i].planes);
    }
}

static void read_modes_pick_a_plane_or_compare_colors(void **state)
{
    struct card *card = open_latched(state);
    card_set(card, VGA_GRAPHICS, GR_READ_MAP, 2);
    assert_int_equal(vga_read(&card->vga, A000 + 1), 0xCC);
    card_set(card, VGA_GRAPHICS, GR_MODE, GRAPHICS_READ_COMPARE);
    card_set(card, VGA_GRAPHICS, GR_COLOR_COMPARE, 0x0A);
    assert_int_equal(vga_read(&card->vga, A000 + 1), 0x20);
    card_set(card, VGA_GRAPHICS, GR_COLOR_DONT_CARE, 0x0C);
    assert_int_equal(vga_read(&card->vga, A000 + 1), 0x30);
    assert_int_equal(vga_peek(&card->vga, A000), 0);
    assert_int_equal(card_get(card, VGA_CRTC, CR_LATCH), 0xCC); /* the peek left it */
}

static void chain_4_uses_every_fourth_offset(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_write(card, A000 + 0x1236, 7);
    assert_int_equal(planes_at(card, 0x1234), 0x00070000);
    card_set(card, VGA_SEQUENCER, SR_MEMORY_MODE, 0x06);
    card_set(card, VGA_GRAPHICS, GR_READ_MAP, 2);
    assert_int_equal(vga_read(&card->vga, A000 + 0x1234), 7);
}

static void odd_even_pairs_planes(void **state)
{
    struct card *card = card_open(state, MODE_TEXT);
    card_write(card, B800 + 6, 'A');
    card_write(card, B800 + 7, 0x1E);
    assert_int_equal(planes_at(card, 6), 0x1E41);
    assert_int_equal(vga_read(&card->vga, B800 + 7), 0x1E);
}

static void only_the_window_is_decoded(void **state)
{
    static const uint32_t windows[][2] = {
        {0xA0000, 0x20000}, {0xA0000, 0x10000}, {0xB0000, 0x8000}, {0xB8000, 0x8000}};
    struct card *card = card_open(state, MODE_12);
    for (unsigned map = 0; map < 4; map++) {
        uint32_t base = windows[map][0], end = base + windows[map][1];
        assert_int_equal(card_set(card, VGA_GRAPHICS, GR_MISC, map << 2), VGA_CHANGED_WINDOW);
        card_write(card, end - 1, map);
        card_write(card, end, 0x55);
        assert_int_equal(vga_read(&card->vga, end - 1), map);
        assert_int_equal(vga_read(&card->vga, base), 0);
        assert_int_equal(vga_read(&card->vga, base - 1), 0xFF);
    }
    assert_true(card_out(card, PORT_MISC_WRITE, 0x61) & VGA_CHANGED_WINDOW);
    assert_int_equal(vga_read(&card->vga, B800), 0xFF);
}

static void plain_chain_4_is_mapped_directly(void **state)
{
    static const uint8_t spoilers[][3] = {
        {VGA_SEQUENCER, SR_MAP_MASK, 0x07}, {VGA_SEQUENCER, SR_MEMORY_MODE, 0x06},
        {VGA_GRAPHICS, GR_BIT_MASK, 0x7F},  {VGA_GRAPHICS, GR_ENABLE_SET_RESET, 1},
        {VGA_GRAPHICS, GR_ROTATE, 0x18},    {VGA_GRAPHICS, GR_MODE, 0x41},
        {VGA_GRAPHICS, GR_MODE, 0x48},      {VGA_GRAPHICS, GR_MISC, 0x01}};
    struct card *card = card_open(state, MODE_13);
    assert_null(vga_window(&card->vga).write);
    vga_set_monitor(&card->vga, NULL, 0);
    struct vga_window window = vga_window(&card->vga);
    for (uint32_t at = 0; at < window.size; at++)
        window.write[at] = at % 251;
    for (size_t i = 0; i < G_N_ELEMENTS(spoilers); i++) {
        uint8_t plain = card_get(card, spoilers[i][0], spoilers[i][1]);
        assert_true(card_set(card, spoilers[i][0], spoilers[i][1], spoilers[i][2]));
        assert_null(vga_window(&card->vga).read);
        assert_true(card_set(card, spoilers[i][0], spoilers[i][1], plain));
    }
    for (uint32_t at = 0; at < 0x10000; at++)
        assert_int_equal(vga_read(&card->vga, A000 + at), at % 251);
}

static void rewinding_undoes_hooked_and_direct_writes(void **state)
{
    struct card *card = card_open(state, MODE_13);
    vga_set_monitor(&card->vga, NULL, 0);
    g_autofree struct vga *snapshot = g_memdup2(&card->vga, sizeof card->vga);
    vga_restore(&card->vga, snapshot);
    vga_window(&card->vga).write[0xFFFF] = 1;
    card_set(card, VGA_SEQUENCER, SR_MEMORY_MODE, 0x06);
    card_fill(card, A000 + 0xFFF0, 2, 16);
    vga_rewind(&card->vga, snapshot);
    assert_memory_equal(card->vga.memory, snapshot->memory, sizeof snapshot->memory);
    assert_non_null(vga_window(&card->vga).read);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CARD_TEST(write_modes_combine_data_with_the_latches),
        CARD_TEST(read_modes_pick_a_plane_or_compare_colors),
        CARD_TEST(chain_4_uses_every_fourth_offset),
        CARD_TEST(odd_even_pairs_planes),
        CARD_TEST(only_the_window_is_decoded),
        CARD_TEST(plain_chain_4_is_mapped_directly),
        CARD_TEST(rewinding_undoes_hooked_and_direct_writes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
