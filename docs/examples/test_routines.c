/* Tests routines.asm with libemu13 and cmocka. Run it from the root of the repository. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <emu13.h>

enum { WIDTH = 320, HEIGHT = 200, ENOUGH_CLOCKS = 1000000 };

static int start(void **state)
{
    struct emu13 *pc = *state = emu13_new("8086");
    if (!emu13_load_file(pc, "docs/examples/routines.asm"))
        fail_msg("%s", emu13_error(pc));
    emu13_save(pc);
    return 0;
}

static int finish(void **state)
{
    emu13_free(*state);
    return 0;
}

static void call(struct emu13 *pc, const char *label)
{
    assert_int_equal(emu13_call(pc, emu13_symbol(pc, label), ENOUGH_CLOCKS), EMU13_RETURNED);
}

static void putpixel_reaches_every_pixel_within_its_budget(void **state)
{
    struct emu13 *pc = *state;
    for (unsigned y = 0; y < HEIGHT; y++) {
        for (unsigned x = 0; x < WIDTH; x++) {
            emu13_reset(pc);
            emu13_set(pc, EMU13_CX, x);
            emu13_set(pc, EMU13_DX, y);
            emu13_set(pc, EMU13_AL, 14);
            call(pc, "putpixel");
            assert_int_equal(emu13_pixel(pc, x, y), 14);
            assert_in_range(emu13_clocks(pc), 1, 110);
        }
    }
}

static void set_grey_sets_the_dac(void **state)
{
    struct emu13 *pc = *state;
    emu13_set(pc, EMU13_AL, 7);
    emu13_set(pc, EMU13_AH, 0x2A);
    call(pc, "set_grey");
    assert_int_equal(emu13_dac(pc, 7), 0x2A2A2A);
}

static uint8_t scripted_status(void *context, uint16_t port, uint8_t value)
{
    (void)context;
    return port == 0x3DA ? (uint8_t)mock() : value;
}

/* cmocka fails the test if the routine reads the port more often, or less, than this. */
static void wait_retrace_lets_one_under_way_pass(void **state)
{
    struct emu13 *pc = *state;
    emu13_hook(pc, &(struct emu13_hooks){.port_in = scripted_status});
    will_return_count(scripted_status, 0x09, 2);
    will_return_count(scripted_status, 0x00, 3);
    will_return(scripted_status, 0x09);
    call(pc, "wait_retrace");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(putpixel_reaches_every_pixel_within_its_budget, start,
                                        finish),
        cmocka_unit_test_setup_teardown(set_grey_sets_the_dac, start, finish),
        cmocka_unit_test_setup_teardown(wait_retrace_lets_one_under_way_pass, start, finish),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
