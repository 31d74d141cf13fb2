/* Seeded comparisons between the card's shortcuts and the plain ways to the same result. */
#include "tests/vga/card.h"

#include <glib.h>

#include "vga/counters.h"
#include "vga/monitor.h"

enum { SEEDS = 3 * MODE_COUNT };

static struct card *new_noisy_card(unsigned seed)
{
    struct card *card = card_new(seed % MODE_COUNT);
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    for (size_t at = 0; at < sizeof card->vga.memory; at++)
        card->vga.memory[at] = g_rand_int(random);
    return card;
}

static void scroll_at_random(struct card *card, GRand *random)
{
    card_set_start(card, g_rand_int(random));
    card_set(card, VGA_ATTRIBUTE, AR_PANNING, g_rand_int_range(random, 0, 8));
    card_set(card, VGA_CRTC, CR_MAX_SCAN_LINE, card_get(card, VGA_CRTC, CR_MAX_SCAN_LINE) & ~0x40);
    card_set(card, VGA_CRTC, CR_LINE_COMPARE, g_rand_int(random) | 1);
}

/* Mostly writes in and around the beam's line, where a wrong shortcut would show. */
static void act_at_random(struct card *card, GRand *random, uint16_t beam_offset, bool eager)
{
    uint32_t kind = g_rand_int_range(random, 0, 1000), value = g_rand_int(random);
    uint16_t offset = beam_offset + g_rand_int_range(random, -100, 400);
    card->time += g_rand_int_range(random, 0, 400);
    if (eager)
        vga_monitor_prepare_change(&card->vga, card->time);
    if (kind < 2)
        card_set(card, VGA_CRTC, CR_PRESET_ROW + (value >> 8) % (CR_COUNT - CR_PRESET_ROW), value);
    else if (kind < 4)
        scroll_at_random(card, random);
    else if (kind < 6)
        card_set(card, VGA_SEQUENCER, SR_MAP_MASK, value | 0x03);
    else if (kind < 20)
        card_set_dac(card, value >> 24, value, value >> 8, value >> 16);
    else if (kind < 100)
        card_in(card, PORT_STATUS);
    else
        card_write(card, vga_window(&card->vga).base + offset, value);
}

static void assert_same_last_frame(struct card *one, struct card *other)
{
    struct vga_frame expected, frame;
    assert_true(vga_last_frame(one->monitor, &expected));
    assert_true(vga_last_frame(other->monitor, &frame));
    assert_int_equal(frame.number, expected.number);
    assert_int_equal(frame.height, expected.height);
    assert_int_equal(frame.scan_lines, expected.scan_lines);
    assert_memory_equal(frame.lines, expected.lines, 4UL * frame.width * frame.scan_lines);
}

/* The eager card draws up to the beam before every access and never copies a line. The lazy one
 * also leaves the first two frames undrawn. */
static void lazy_drawing_shows_what_eager_drawing_shows(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        struct card *eager = new_noisy_card(seed), *lazy = new_noisy_card(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        g_autoptr(GRand) twin = g_rand_copy(random);
        vga_set_monitor(&lazy->vga, NULL, 0);
        for (uint64_t frames = 0; frames < 5;) {
            struct vga_fetch fetch = vga_line_fetch(&eager->vga, eager->monitor->counters);
            act_at_random(eager, random, fetch_offset(&fetch, 0), true);
            act_at_random(lazy, twin, fetch_offset(&fetch, 0), false);
            if (vga_frame_count(&eager->vga) == frames)
                continue;
            vga_run_to(&lazy->vga, lazy->time);
            if (++frames == 2)
                vga_set_monitor(&lazy->vga, lazy->monitor, lazy->time);
            if (frames > 2)
                assert_same_last_frame(eager, lazy);
        }
        card_free(eager);
        card_free(lazy);
    }
}

static void assert_pixel_is_found_again(struct card *card, unsigned x, unsigned y,
                                        const struct vga_pixel *pixel)
{
    struct vga_position position;
    struct vga_pixel first;
    card_set(card, VGA_SEQUENCER, SR_MAP_MASK, pixel->planes);
    assert_true(vga_locate(&card->vga, pixel->address, &position));
    assert_true(position.y < y || (position.y == y && position.x <= x));
    assert_true(vga_pixel(&card->vga, position.x, position.y, &first));
    assert_int_equal(first.address, pixel->address);
    assert_int_equal(first.planes, pixel->planes);
}

static void still_pictures_pixels_and_positions_agree_with_the_beam(void **state)
{
    g_autofree uint32_t *pixels = g_new(uint32_t, VGA_MAX_PIXELS);
    for (unsigned seed = 0; seed < SEEDS; seed++) {
        card_teardown(state);
        struct card *card = *state = new_noisy_card(seed);
        g_autoptr(GRand) random = g_rand_new_with_seed(seed);
        if (seed >= MODE_COUNT)
            scroll_at_random(card, random);
        struct vga_frame frame = card_settle(card), still = vga_draw_now(&card->vga, pixels);
        assert_int_equal(still.height, frame.height);
        assert_memory_equal(still.pixels, frame.pixels, 4UL * frame.width * frame.height);

        for (unsigned i = 0; i < 300; i++) {
            unsigned x = g_rand_int(random) % frame.width, y = g_rand_int(random) % frame.height;
            struct vga_pixel pixel;
            assert_true(vga_pixel(&card->vga, x, y, &pixel));
            assert_int_equal(pixel.index, card_index(&frame, x, y));
            assert_int_equal(pixel.color, frame.pixels[y * frame.width + x]);
            assert_true(pixel.address || seed >= MODE_COUNT);
            if (pixel.address)
                assert_pixel_is_found_again(card, x, y, &pixel);
        }
    }
}

static void any_register_values_give_a_picture_in_bounds(void **state)
{
    g_autofree uint32_t *pixels = g_new(uint32_t, VGA_MAX_PIXELS);
    g_autoptr(GRand) random = g_rand_new_with_seed(13);
    struct card *card = *state = new_noisy_card(MODE_X);
    for (unsigned round = 0; round < 200; round++) {
        for (unsigned i = 0; i < 100; i++) {
            uint32_t bits = g_rand_int(random);
            enum vga_group group = bits % VGA_GROUP_COUNT;
            card->time += bits >> 22;
            card_set(card, group, (bits >> 4) % vga_register_count(group),
                     g_rand_int(random) | (group == VGA_GENERAL ? MISC_COLOR_PORTS : 0));
            card_write(card, A000 + (bits >> 15), bits);
        }
        card_finish_frame(card); /* its retrace may have come before the last start address */
        struct vga_frame frame = card_settle(card), still = vga_draw_now(&card->vga, pixels);
        assert_in_range(frame.width, 1, VGA_MAX_WIDTH);
        assert_in_range(frame.scan_lines, frame.height, VGA_MAX_HEIGHT);
        assert_int_equal(still.width, frame.width);
        assert_int_equal(still.height, frame.height);
        if (frame.number % 8) /* otherwise blinking has just moved on */
            assert_memory_equal(still.pixels, frame.pixels, 4UL * frame.width * frame.height);
    }
}

static void a_hidden_page_has_no_position(void **state)
{
    struct card *card = card_open(state, MODE_X);
    struct vga_position position;
    assert_false(vga_locate(&card->vga, A000 + 19200, &position));
    card_set_start(card, 19200);
    assert_false(vga_locate(&card->vga, A000 + 19200, &position));
    card_settle(card);
    assert_false(vga_locate(&card->vga, A000, &position));
    assert_true(vga_locate(&card->vga, A000 + 19200 + 3 * 80 + 2, &position));
    assert_int_equal(position.line, 6);
    assert_int_equal(position.dot, 16);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CARD_TEST(lazy_drawing_shows_what_eager_drawing_shows),
        CARD_TEST(still_pictures_pixels_and_positions_agree_with_the_beam),
        CARD_TEST(any_register_values_give_a_picture_in_bounds),
        CARD_TEST(a_hidden_page_has_no_position),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
