/* The timer against the waveforms of Intel's data sheet. */
#include "emu/machine/devices/pit.h"
#include "emu/machine/devices/timebase.h"
#include "tests/support/guest.h"

enum { LOW_ONLY = 0x10, HIGH_ONLY = 0x20, BOTH = 0x30, BCD = 1 };

static struct pit programmed(unsigned mode, uint8_t count)
{
    struct pit pit;
    pit_init(&pit);
    pit_write(&pit, PIT_CONTROL, LOW_ONLY | mode << 1, 0);
    pit_write(&pit, 0, count, 0);
    return pit;
}

/* OUT and the count at each tick from `tick` on. */
static void expect(struct pit *pit, uint64_t tick, const char *levels, const char *counts)
{
    for (size_t i = 0; levels[i]; i++) {
        assert_int_equal(pit_output(&pit->counters[0], tick + i), levels[i] == '-');
        if (counts[i] != ' ')
            assert_int_equal(pit_read(pit, 0, tick + i) & 15, g_ascii_xdigit_value(counts[i]));
    }
}

static void pulse_gate(struct pit *pit, uint64_t tick)
{
    pit_set_gate(&pit->counters[0], false, tick);
    pit_set_gate(&pit->counters[0], true, tick);
}

static void each_mode_has_its_waveform(void **state)
{
    (void)state;
    static const struct {
        unsigned mode, count;
        const char *levels, *counts;
    } rows[] = {
        {0, 4, "_____---", " 43210FE"},       {1, 3, "-___---", " 3210FE"},
        {2, 3, "---_--_-", " 3213213"},       {3, 4, "---__--__", " 42424242"},
        {3, 5, "----__---__", " 4204242042"}, {4, 3, "----_--", " 3210FE"},
        {5, 3, "----_--", " 3210FE"},         {6, 3, "---_--_-", " 3213213"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        struct pit pit = programmed(rows[i].mode, rows[i].count);
        if (rows[i].mode == 1 || rows[i].mode == 5) {
            assert_int_equal(pit_next_change(&pit.counters[0]), TICK_NEVER);
            pulse_gate(&pit, 0);
        }
        expect(&pit, 0, rows[i].levels, rows[i].counts);
    }
}

static void a_new_count_waits_for_the_period_or_its_half(void **state)
{
    (void)state;
    struct pit pit = programmed(2, 4);
    pit_write(&pit, 0, 5, 2);
    expect(&pit, 2, "--_----_", "32154321");
    pit = programmed(3, 8);
    pit_write(&pit, 0, 4, 2);
    expect(&pit, 2, "---__--", "6424242");
}

static void the_gate_pauses_or_restarts(void **state)
{
    (void)state;
    struct pit pit = programmed(0, 3);
    pit_set_gate(&pit.counters[0], false, 2);
    expect(&pit, 2, "___", "222");
    pit_set_gate(&pit.counters[0], true, 4);
    expect(&pit, 5, "_--", "10F");

    pit = programmed(3, 4);
    pit_set_gate(&pit.counters[0], false, 3);
    expect(&pit, 3, "---", "   ");
    pit_set_gate(&pit.counters[0], true, 5);
    expect(&pit, 5, "---__", " 4242");

    pit = programmed(1, 3);
    pulse_gate(&pit, 0);
    pulse_gate(&pit, 2);
    expect(&pit, 2, "____-", "23210");
}

static unsigned read_word(struct pit *pit, uint64_t tick)
{
    unsigned low = pit_read(pit, 0, tick);
    return low | pit_read(pit, 0, tick) << 8;
}

static struct pit counting_from(uint8_t control, uint16_t count)
{
    struct pit pit;
    pit_init(&pit);
    pit_write(&pit, PIT_CONTROL, BOTH | control, 0);
    pit_write(&pit, 0, count & 0xFF, 0);
    pit_write(&pit, 0, count >> 8, 0);
    return pit;
}

static void a_latch_holds_until_it_is_read(void **state)
{
    (void)state;
    struct pit pit = counting_from(2 << 1, 0);
    pit_write(&pit, PIT_CONTROL, 0, 0x101);
    pit_write(&pit, PIT_CONTROL, 0, 0x200);
    assert_int_equal(read_word(&pit, 0x300), 0xFF00);
    assert_int_equal(read_word(&pit, 0x401), 0xFC00);
}

static void read_back_gives_the_status_and_then_the_count(void **state)
{
    (void)state;
    struct pit pit = counting_from(0, 1000);
    pit_write(&pit, PIT_CONTROL, 0xE2, 0);
    assert_int_equal(pit_read(&pit, 0, 5), 0x40 | BOTH); /* not loaded yet */
    pit_write(&pit, PIT_CONTROL, 0xC2, 1003);
    assert_int_equal(pit_read(&pit, 0, 2000), 0x80 | BOTH);
    assert_int_equal(read_word(&pit, 2000), 0xFFFE);
}

static void counts_can_be_decimal_or_a_high_byte(void **state)
{
    (void)state;
    struct pit pit = counting_from(BCD, 0x1000);
    assert_int_equal(read_word(&pit, 2), 0x0999);
    assert_int_equal(pit_next_rise(&pit.counters[0]), 1001);
    assert_int_equal(read_word(&pit, 1002), 0x9999);
    pit_write(&pit, PIT_CONTROL, HIGH_ONLY, 2000);
    pit_write(&pit, 0, 2, 2000);
    assert_int_equal(pit_read(&pit, 0, 2002), 1);
    assert_int_equal(pit_next_rise(&pit.counters[0]), 2000 + 1 + 512);
}

/* A counter that jumps ahead must agree with one that is asked at every tick. */
static void jumping_ahead_changes_nothing(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(8254);
    struct pit both[2] = {programmed(2, 9), programmed(2, 9)};
    for (uint64_t tick = 0; tick < 400000;) {
        unsigned action = g_rand_int_range(random, 0, 4), value = g_rand_int_range(random, 0, 16);
        for (unsigned i = 0; i < 2; i++) {
            if (action == 0)
                pit_write(&both[i], PIT_CONTROL, LOW_ONLY | value, tick);
            else if (action == 1)
                pit_set_gate(&both[i].counters[0], value & 3, tick);
            else
                pit_write(&both[i], 0, value, tick);
        }
        struct pit_counter *walker = &both[0].counters[0];
        uint64_t rise = pit_next_rise(&both[1].counters[0]), seen = TICK_NEVER;
        for (int left = g_rand_int_range(random, 0, 40); left; left--) {
            bool was_high = pit_output(walker, tick++);
            if (pit_output(walker, tick) && !was_high)
                seen = MIN(seen, tick);
        }
        assert_int_equal(seen, rise <= tick ? rise : TICK_NEVER);
        assert_int_equal(pit_read(&both[0], 0, tick), pit_read(&both[1], 0, tick));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mode_has_its_waveform),
        cmocka_unit_test(a_new_count_waits_for_the_period_or_its_half),
        cmocka_unit_test(the_gate_pauses_or_restarts),
        cmocka_unit_test(a_latch_holds_until_it_is_read),
        cmocka_unit_test(read_back_gives_the_status_and_then_the_count),
        cmocka_unit_test(counts_can_be_decimal_or_a_high_byte),
        cmocka_unit_test(jumping_ahead_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
