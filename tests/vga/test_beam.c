#include "tests/vga/card.h"

enum { CPU_HZ = 8000000 };

static void status_follows_the_beam(void **state)
{
    struct card *card = card_open(state, MODE_13);
    for (card->time = 0; card->time < 2 * FRAME; card->time++) {
        unsigned line = card->time % FRAME / LINE, dot = card->time % LINE;
        unsigned expected = (dot >= 640 || line >= 400) | (line == 412 || line == 413) << 3;
        assert_int_equal(card_in(card, PORT_STATUS), expected);
    }
}

static void modes_have_their_sizes_and_rates(void **state)
{
    static const unsigned expected[MODE_COUNT][3] = {
        [MODE_TEXT] = {720, 400, 70086}, [MODE_4] = {320, 200, 70086},
        [MODE_6] = {640, 200, 70086},    [MODE_0D] = {320, 200, 70086},
        [MODE_12] = {640, 480, 59940},   [MODE_13] = {320, 200, 70086},
        [MODE_X] = {320, 240, 59940}};
    for (enum card_mode mode = 0; mode < MODE_COUNT; mode++) {
        struct card *card = card_open(state, mode);
        struct vga_frame frame = card_finish_frame(card);
        assert_int_equal(frame.width, expected[mode][0]);
        assert_int_equal(frame.height, expected[mode][1]);
        assert_int_equal(vga_geometry(&card->vga).height, frame.height);
        vga_run_to(&card->vga, card->time + UINT64_C(1000) * DOT_HZ);
        assert_int_equal(vga_frame_count(&card->vga) - 1, expected[mode][2]);
    }
}

static void nothing_drifts_in_a_month(void **state)
{
    struct card *card = card_open(state, MODE_13);
    struct vga *vga = &card->vga;
    uint64_t seconds = 30 * 24 * 3600, hz = 4772727, end = seconds * hz;
    vga_set_monitor(vga, NULL, 0);
    vga_set_clock_rate(vga, hz, 0);
    for (uint64_t time = 0, step = 1; time < end; time += step, step += step / 64 + 1)
        vga_run_to(vga, time);
    vga_run_to(vga, end);
    uint64_t dots = seconds * DOT_HZ;
    struct vga_beam beam = vga_beam(vga, end);
    assert_int_equal(beam.line * LINE + beam.dot, dots % FRAME);
    assert_int_equal(vga_frame_count(vga), (dots + 49 * LINE) / FRAME);
}

static void the_beam_keeps_its_place_when_the_clock_changes(void **state)
{
    struct vga *vga = &card_open(state, MODE_13)->vga;
    vga_set_clock_rate(vga, 4 * DOT_HZ, 100 * LINE + 7);
    struct vga_beam beam = vga_beam(vga, 100 * LINE + 7 + 4 * LINE);
    assert_int_equal(beam.line, 101);
    assert_int_equal(beam.dot, 7);
    assert_int_equal(vga_beam(vga, 100 * LINE + 7 - 4 * LINE).line, 99);
    assert_int_equal(vga_next_frame_end(vga), 100 * LINE + 7 + 4 * (300 * LINE - 7));
}

static void frames_end_exactly_at_their_deadline(void **state)
{
    struct vga *vga = &card_open(state, MODE_TEXT)->vga;
    vga_set_clock_rate(vga, CPU_HZ, 0);
    for (unsigned frames = 0; frames < 20; frames++) {
        uint64_t end = vga_next_frame_end(vga);
        vga_run_to(vga, end - 1);
        assert_int_equal(vga_frame_count(vga), frames);
        vga_run_to(vga, end);
        assert_int_equal(vga_frame_count(vga), frames + 1);
    }
}

static void status_changes_exactly_when_promised(void **state)
{
    static const uint8_t masks[] = {0x01, 0x08, 0x09};
    for (size_t i = 0; i < sizeof masks; i++) {
        struct card *card = card_open(state, MODE_13);
        vga_set_clock_rate(&card->vga, CPU_HZ, 0);
        while (card->time < CPU_HZ / 30) {
            uint64_t until = vga_port_steady_until(&card->vga, PORT_STATUS, masks[i], card->time);
            uint8_t before = card_in(card, PORT_STATUS) & masks[i];
            while (++card->time < until)
                assert_int_equal(card_in(card, PORT_STATUS) & masks[i], before);
            assert_int_not_equal(card_in(card, PORT_STATUS) & masks[i], before);
        }
        assert_int_equal(vga_port_steady_until(&card->vga, PORT_STATUS, 0x80, 5), VGA_NEVER);
        assert_int_equal(vga_port_steady_until(&card->vga, PORT_DAC_DATA, 0xFF, 5), 5);
    }
}

static void timing_follows_the_crtc_in_mid_frame(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card->time = 300 * LINE;
    assert_int_equal(card_set(card, VGA_CRTC, CR_H_TOTAL, 0x6B), VGA_CHANGED_TIMING);
    assert_int_equal(vga_next_frame_end(&card->vga), 300 * LINE + 100 * 896);
    card_set(card, VGA_CRTC, CR_V_DISPLAY_END, 0x10); /* now above the beam */
    assert_int_equal(vga_frame_count(&card->vga), 1);
}

static void absurd_totals_give_a_bounded_frame_rate(void **state)
{
    struct card *card = card_open(state, MODE_13);
    for (unsigned index = 0; index < CR_COUNT; index++)
        card_set(card, VGA_CRTC, index, 0);
    vga_run_to(&card->vga, DOT_HZ);
    assert_in_range(vga_frame_count(&card->vga), 1, 300);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CARD_TEST(status_follows_the_beam),
        CARD_TEST(modes_have_their_sizes_and_rates),
        CARD_TEST(nothing_drifts_in_a_month),
        CARD_TEST(the_beam_keeps_its_place_when_the_clock_changes),
        CARD_TEST(frames_end_exactly_at_their_deadline),
        CARD_TEST(status_changes_exactly_when_promised),
        CARD_TEST(timing_follows_the_crtc_in_mid_frame),
        CARD_TEST(absurd_totals_give_a_bounded_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
