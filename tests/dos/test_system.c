#include <string.h>

#include "tests/dos/calls.h"

static uint16_t largest_free(struct guest *guest)
{
    struct regs regs = DOS(guest, .ax = 0x4800, .bx = 0xFFFF);
    assert_int_equal(error_of(regs), DOS_NO_MEMORY);
    return regs.bx;
}

static uint16_t allocate(struct guest *guest, uint16_t size)
{
    struct regs regs = DOS(guest, .ax = 0x4800, .bx = size);
    assert_false(regs.carry);
    return regs.ax;
}

static void assert_chain_covers_memory(struct guest *guest)
{
    struct regs lists = DOS(guest, .ax = 0x5200);
    uint32_t at = machine_peek16(guest->machine, machine_linear(lists.es, lists.bx) - 2);
    for (uint8_t kind = 'M'; kind != 'Z'; at += 1 + machine_peek16(guest->machine, at * 16 + 3)) {
        kind = machine_peek(guest->machine, at * 16);
        assert_true(kind == 'M' || kind == 'Z');
    }
    assert_int_equal(at, 0x9FFF);
}

static void blocks_never_overlap_and_join_when_freed(void **state)
{
    struct guest *guest = *state;
    assert_int_equal(largest_free(guest), 0);
    assert_false(DOS(guest, .ax = 0x4A00, .bx = 0x1000).carry);
    const uint16_t room = largest_free(guest);
    assert_int_equal(room, 0x9FFF - DOS_PSP_SEGMENT - 0x1001);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    uint16_t segments[8] = {0}, sizes[8] = {0};
    for (int round = 0; round < 200; round++) {
        int i = g_rand_int_range(random, 0, 8);
        if (segments[i])
            assert_false(DOS(guest, .ax = 0x4900, .es = segments[i]).carry);
        DOS(guest, .ax = 0x5801, .bx = round % 3);
        sizes[i] = (uint16_t)g_rand_int_range(random, 0, 0x800);
        segments[i] = allocate(guest, sizes[i]);
        for (int j = 0; j < 8; j++)
            assert_true(j == i || segments[j] + sizes[j] < segments[i] ||
                        segments[i] + sizes[i] < segments[j]);
        assert_chain_covers_memory(guest);
    }
    for (int i = 0; i < 8; i++)
        DOS(guest, .ax = 0x4900, .es = segments[i]);
    assert_int_equal(largest_free(guest), room);
}

static void memory_errors_have_their_codes(void **state)
{
    struct guest *guest = *state;
    DOS(guest, .ax = 0x4A00, .bx = 0x1000);
    uint16_t first = allocate(guest, 16), second = allocate(guest, 16);
    struct regs grown = DOS(guest, .ax = 0x4A00, .bx = 17, .es = first);
    assert_true(error_of(grown) == DOS_NO_MEMORY && grown.bx == 16);
    assert_int_equal(error_of(DOS(guest, .ax = 0x4900, .es = first + 1)), DOS_BAD_BLOCK);
    machine_poke16(guest->machine, machine_linear(second - 1, 3), 0xFFFF);
    assert_int_equal(error_of(DOS(guest, .ax = 0x4800, .bx = 1)), DOS_ARENA_TRASHED);
    assert_int_equal(DOS(guest, .ax = 0x5900).ax, DOS_ARENA_TRASHED);
}

static void vectors_are_in_the_table(void **state)
{
    struct guest *guest = *state;
    DOS(guest, .ax = 0x2560, .dx = 0x1234);
    assert_int_equal(machine_peek16(guest->machine, 0x60 * 4), 0x1234);
    struct regs got = DOS(guest, .ax = 0x3560, .es = 1);
    assert_true(got.es == DOS_PSP_SEGMENT && got.bx == 0x1234);
    assert_int_equal(DOS(guest, .ax = 0x3000).ax, 5);
}

static void the_date_is_fixed_unless_asked(void **state)
{
    struct guest *guest = *state;
    struct regs date = DOS(guest, .ax = 0x2A00), time = DOS(guest, .ax = 0x2C00);
    assert_true(date.cx == 1990 && date.dx == 0x0101 && date.ax == 0x2A01);
    assert_true(time.cx == 0 && time.dx == 0);
    guest->options.year = 2024;
    guest->options.month = 2;
    guest->options.day = 29;
    guest_start(guest);
    date = DOS(guest, .ax = 0x2A00);
    assert_true(date.cx == 2024 && date.dx == 0x021D && date.ax == 0x2A04);
}

static void the_clock_runs_past_midnight(void **state)
{
    struct guest *guest = *state;
    assert_int_equal(DOS(guest, .ax = 0x2B00, .cx = 1999, .dx = 0x021D).ax, 0x2BFF);
    assert_int_equal(DOS(guest, .ax = 0x2D00, .cx = 0x1800).ax, 0x2DFF);
    assert_int_equal(DOS(guest, .ax = 0x2B00, .cx = 1999, .dx = 0x0C1F).ax, 0x2B00);
    assert_int_equal(DOS(guest, .ax = 0x2D00, .cx = 0x173B, .dx = 0x3B00).ax, 0x2D00);
    assert_int_equal(DOS(guest, .ax = 0x2C00).dx >> 8, 59);
    guest_interrupt(guest, 0x15, (struct regs){.ax = 0x8600, .cx = 0x20}); /* 2.1 s */
    struct regs date = DOS(guest, .ax = 0x2A00), time = DOS(guest, .ax = 0x2C00);
    assert_true(date.cx == 2000 && date.dx == 0x0101);
    assert_true(time.cx == 0 && time.dx >> 8 == 1);
}

static void a_call_that_we_lack_fails_and_is_named_once(void **state)
{
    struct guest *guest = *state;
    assert_int_equal(DOS(guest, .ax = 0x716C).ax, 0x7100); /* a probe for long names */
    assert_string_equal(guest->notice_lines->str, "");
    for (int i = 0; i < 2; i++)
        assert_int_equal(error_of(DOS(guest, .ax = 0x3200)), DOS_BAD_FUNCTION);
    assert_contains(guest->notice_lines->str, "AX=3200h");
    assert_string_equal(strchr(guest->notice_lines->str, '\n'), "\n");
}

static uint64_t clocks_to_read(struct guest *guest, uint16_t size)
{
    uint16_t file = guest_path_call(guest, 0x3D00, "data", 0).ax;
    uint64_t before = machine_clocks(guest->machine);
    assert_int_equal(DOS(guest, .ax = 0x3F00, .bx = file, .cx = size, .dx = BUFFER).ax, size);
    return machine_clocks(guest->machine) - before;
}

static void the_guest_waits_as_long_as_the_host_works(void **state)
{
    static const uint8_t zeros[0xC000];
    host_save(*state, "c/data", zeros, sizeof zeros);
    uint64_t little = clocks_to_read(*state, 1);
    assert_in_range(little, 2000, 8000);
    assert_in_range(clocks_to_read(*state, sizeof zeros) - little, sizeof zeros, 2 * sizeof zeros);
}

static void a_replay_repeats_no_output_or_write(void **state)
{
    struct guest *guest = *state;
    /* Appends a byte of its input to the file at 200h, echoes it, and exits with the file's size.
     */
    const char code[] =
        "\xB4\x01\xCD\x21\xA2\0\3\xB8\2\x3D\xBA\0\2\xCD\x21\x93\xB8\2\x42\x31\xC9\x99"
        "\xCD\x21\x50\xB4\x40\x41\xB6\3\xCD\x21\x58\xB4\x4C\xCD\x21";
    host_save(guest, "c/log", "abc", -1);
    guest_redirect(guest, "xy");
    assert_null(guest_load(guest, "a.com", code, sizeof code));
    guest_put(guest, 0x200, "log");
    machine_keep_journal(guest->machine);
    g_autoptr(machine_snapshot_t) start = machine_save(guest->machine);
    for (int run = 0; run < 2; run++) {
        assert_int_equal(guest_run(guest), MACHINE_STOP_EXIT);
        assert_int_equal(machine_exit_code(guest->machine), 3);
        assert_string_equal(guest_text(guest, 0x300), "x");
        machine_rewind(guest->machine, start);
    }
    assert_string_equal(guest->output->str, "x");
    assert_host_file(guest, "overlay/log", "abcx");
}

static struct regs ask_country(struct guest *guest, uint8_t call, uint16_t size)
{
    return DOS(guest, .ax = 0x6500 | call, .bx = 0xFFFF, .cx = size, .dx = 0xFFFF, .di = AREA);
}

static void the_country_has_its_tables(void **state)
{
    struct guest *guest = *state;
    static const uint16_t rows[][4] = {
        /* the call, the length, an index and its byte */
        {2, 128, 0x01, 0x9A}, {2, 128, 0x7F, 0xFF}, {4, 128, 0x24, 0xA5}, {5, 22, 21, ','},
        {6, 256, 'q', 'Q'},   {6, 256, 0xE1, 'S'},  {6, 256, 0xFF, 0xFF}, {7, 0, 0, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        struct regs got = ask_country(guest, rows[i][0], 9);
        assert_true(!got.carry && got.cx == 5 && guest_text(guest, AREA)[0] == rows[i][0]);
        uint32_t table = machine_linear(machine_peek16(guest->machine, psp_address(AREA + 3)),
                                        machine_peek16(guest->machine, psp_address(AREA + 1)));
        assert_int_equal(machine_peek16(guest->machine, table), rows[i][1]);
        assert_int_equal(machine_peek(guest->machine, table + 2 + rows[i][2]), rows[i][3]);
    }
    assert_int_equal(ask_country(guest, 1, 9).cx, 9);
    assert_memory_equal(guest_text(guest, AREA), "\1\6\0\1\0\xB5\1\0\0\0", 10);
    assert_int_equal(ask_country(guest, 1, 99).cx, 41);
    DOS(guest, .ax = 0x3800, .dx = BUFFER);
    assert_memory_equal(guest_text(guest, AREA + 7), guest_text(guest, BUFFER), 34);
    assert_int_equal(error_of(ask_country(guest, 1, 4)), DOS_BAD_FUNCTION);
    assert_int_equal(error_of(ask_country(guest, 3, 5)), DOS_BAD_FUNCTION);
    assert_true(DOS(guest, .ax = 0x6501, .bx = 850, .cx = 41, .dx = 1, .di = AREA).carry);
    assert_string_equal(guest->notice_lines->str, "");
}

static void the_country_knows_capitals_and_yes_from_no(void **state)
{
    struct guest *guest = *state;
    assert_int_equal(DOS(guest, .ax = 0x6520, .dx = 0x1284).dx, 0x128E);
    DOS(guest, .ax = 0x6521, .cx = 2, .dx = guest_put(guest, BUFFER, "a\x81z{\x94"));
    assert_string_equal(guest_text(guest, BUFFER), "A\x9Az{\x94");
    DOS(guest, .ax = 0x65A2, .dx = BUFFER);
    assert_string_equal(guest_text(guest, BUFFER), "A\x9AZ{\x99");
    for (unsigned i = 0; i < 6; i++)
        assert_int_equal(DOS(guest, .ax = 0x6523, .dx = "nNyYx1"[i]).ax, i / 2);
    g_autoptr(guest_t) caller = guest_on(
        MACHINE_8086,
        "mov ax, 0x3800\n mov dx, 0x1000\n int 0x21\n mov ax, 0x87\n call far [0x1012]\n KEEP ax");
    guest_finish(caller);
    assert_kept(caller, 0x80);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(blocks_never_overlap_and_join_when_freed),
        DRIVE_TEST(memory_errors_have_their_codes),
        DRIVE_TEST(vectors_are_in_the_table),
        DRIVE_TEST(the_date_is_fixed_unless_asked),
        DRIVE_TEST(the_clock_runs_past_midnight),
        DRIVE_TEST(a_call_that_we_lack_fails_and_is_named_once),
        DRIVE_TEST(the_guest_waits_as_long_as_the_host_works),
        DRIVE_TEST(a_replay_repeats_no_output_or_write),
        DRIVE_TEST(the_country_has_its_tables),
        DRIVE_TEST(the_country_knows_capitals_and_yes_from_no),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
