#include <string.h>
#include <unistd.h>

#include "tests/dos/calls.h"

enum { KEY_BACKSPACE = 0x0E, KEY_ENTER = 0x1C, KEY_CTRL = 0x1D, KEY_A = 0x1E, KEY_S = 0x1F };
enum { KEY_C = 0x2E, KEY_F1 = 0x3B, SCREEN = 0xB8000, ROW = 160 };

static void type_keys(struct guest *guest, const uint16_t *keys)
{
    for (double at = machine_seconds(guest->machine); *keys; keys++) {
        machine_key(guest->machine, at += 0.01, *keys, true);
        machine_key(guest->machine, at += 0.01, *keys, false);
    }
}

static void print(struct guest *guest, const char *text)
{
    assert_int_equal(DOS(guest, .ax = 0x0900, .dx = guest_put(guest, BUFFER, text)).ax, 0x0924);
}

static uint16_t cell(const struct guest *guest, unsigned row, unsigned column)
{
    return machine_peek16(guest->machine, SCREEN + row * ROW + column * 2);
}

static void output_reaches_stdout_and_the_screen(void **state)
{
    struct guest *guest = *state;
    print(guest, "a\tb\r\n$");
    struct regs regs = DOS(guest, .ax = 0x0200, .bx = 1, .cx = 2, .dx = 'c', .si = 3, .di = 4);
    assert_true(regs.ax == 0x0263 && regs.bx == 1 && regs.cx == 2 && regs.si == 3 && regs.di == 4);
    DOS(guest, .ax = 0x0600, .dx = 'd');
    guest_interrupt(guest, 0x29, (struct regs){.ax = 'e'});
    regs = DOS(guest, .ax = 0x4000, .bx = 1, .cx = 2, .dx = guest_put(guest, BUFFER, "f$"));
    assert_true(regs.ax == 2 && !regs.carry);
    DOS(guest, .ax = 0x4000, .bx = 2, .cx = 1, .dx = guest_put(guest, BUFFER, "g"));
    assert_string_equal(guest->output->str, "a\tb\r\ncdef$");
    assert_string_equal(guest->errors->str, "g");
    assert_int_equal(cell(guest, 0, 8), 0x0700 | 'b');
    for (unsigned i = 0; i < 6; i++)
        assert_int_equal(cell(guest, 1, i), 0x0700 | "cdef$g"[i]);
}

static void output_goes_through_a_hooked_int_10h(void **state)
{
    struct guest *guest = *state;
    guest_put(guest, OTHER, "\x2E\xA2\x01\x30\xCF"); /* mov [cs:AREA+1], al; iret */
    DOS(guest, .ax = 0x2510, .dx = OTHER);
    print(guest, "x$");
    assert_string_equal(guest_text(guest, AREA + 1), "x");
}

static void escape_sequences_colour_move_and_erase(void **state)
{
    struct guest *guest = *state;
    print(guest, "zz\33[2J\33[3;5H\33[1;31;44ma\33[0m\33[s\33[A\33[2Cb\33[u\33[7mc\33[999;999H$");
    print(guest, "\33[m\33[?7h\33[3Dde\33[D\33[K$");
    assert_int_equal(cell(guest, 0, 0), 0x0720);
    assert_int_equal(cell(guest, 2, 4), 0x1C00 | 'a');
    assert_int_equal(cell(guest, 1, 7), 0x0700 | 'b');
    assert_int_equal(cell(guest, 2, 5), 0x7000 | 'c');
    assert_int_equal(cell(guest, 24, 76), 0x0700 | 'd');
    assert_int_equal(cell(guest, 24, 77), 0x0720);
}

static void the_echo_follows_redirection(void **state)
{
    struct guest *guest = *state;
    guest_redirect(guest, "xyz");
    assert_int_equal(DOS(guest, .ax = 0x0100).ax, 0x0100 | 'x');
    uint16_t log = guest_path_call(guest, 0x3C00, "log", 0).ax;
    assert_false(DOS(guest, .ax = 0x4600, .bx = log, .cx = 1).carry);
    assert_int_equal(DOS(guest, .ax = 0x0100).ax, 0x0100 | 'y');
    assert_int_equal(DOS(guest, .ax = 0x0800).ax, 0x0800 | 'z');
    assert_string_equal(guest->output->str, "x");
    assert_int_equal(cell(guest, 0, 1), 0x0720);
    assert_guest_file(guest, "log", "y");
}

static void a_status_call_takes_nothing(void **state)
{
    struct guest *guest = *state;
    guest_redirect(guest, "ab");
    for (int i = 0; i < 3; i++)
        assert_int_equal(DOS(guest, .ax = 0x0B00).ax, 0x0BFF);
    assert_int_equal(DOS(guest, .ax = 0x3F00, .cx = 9, .dx = BUFFER).ax, 2);
    assert_string_equal(guest_text(guest, BUFFER), "ab");
    assert_int_equal(DOS(guest, .ax = 0x0B00).ax, 0x0B00);
    assert_int_equal(DOS(guest, .ax = 0x3F00, .cx = 9, .dx = BUFFER).ax, 0);

    type_keys(guest, (const uint16_t[]){KEY_A, 0});
    while (DOS(guest, .ax = 0x0B00).ax != 0x0BFF)
        assert_true(machine_seconds(guest->machine) < 1);
    assert_int_equal(DOS(guest, .ax = 0x0B00).ax, 0x0BFF);
    struct regs direct = DOS(guest, .ax = 0x0600, .dx = 0xFF);
    assert_true(direct.ax == (0x0600 | 'a') && !direct.zero);
    assert_true(DOS(guest, .ax = 0x0600, .dx = 0xFF).zero);
    assert_string_equal(guest->output->str, "");
}

static void assert_line(struct guest *guest, const char *expected)
{
    DOS(guest, .ax = 0x0A00, .dx = guest_put(guest, BUFFER, "\5"));
    assert_int_equal(guest_text(guest, BUFFER)[1], strlen(expected) - 1);
    assert_memory_equal(guest_text(guest, BUFFER + 2), expected, strlen(expected));
}

static void lines_may_end_in_any_way(void **state)
{
    const char *inputs[] = {"ab\n\ntoolong\nc\n", "ab\r\n\r\ntoolong\r\nc\r\n", "ab\r\rtoolong\rc"};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs); i++) {
        guest_redirect(*state, inputs[i]);
        assert_line(*state, "ab\r");
        assert_line(*state, "\r");
        assert_line(*state, "tool\r");
        assert_line(*state, "c\r");
    }
}

static void a_call_that_waits_gets_dos_line_ends(void **state)
{
    const char *inputs[] = {"a\n\nb\nc\n", "a\r\n\r\nb\r\nc\r\n"};
    const uint16_t calls[] = {0x0100, 0x0700, 0x0800};
    for (size_t i = 0; i < G_N_ELEMENTS(inputs) * G_N_ELEMENTS(calls); i++) {
        uint16_t call = calls[i % G_N_ELEMENTS(calls)];
        guest_redirect(*state, inputs[i / G_N_ELEMENTS(calls)]);
        for (const char *next = "a\r\n\r\nb\r"; *next; next++)
            assert_int_equal(DOS(*state, .ax = call).ax, call | *next);
        assert_line(*state, "c\r");
    }
}

static void a_filter_that_asks_first_gets_every_byte(void **state)
{
    const char input[] = "a\n\n\r\nb\n";
    guest_redirect(*state, input);
    for (const char *next = input; *next; next++) {
        assert_int_equal(DOS(*state, .ax = 0x0B00).ax, 0x0BFF);
        assert_int_equal(DOS(*state, .ax = 0x0800).ax, 0x0800 | *next);
    }
    guest_redirect(*state, input);
    for (const char *next = input; *next; next++)
        assert_int_equal(DOS(*state, .ax = 0x0600, .dx = 0xFF).ax, 0x0600 | *next);
}

static void the_keyboard_gives_edited_lines_in_parts(void **state)
{
    struct guest *guest = *state;
    type_keys(guest, (const uint16_t[]){KEY_A, KEY_A, KEY_BACKSPACE, KEY_F1, KEY_S, KEY_ENTER, 0});
    assert_int_equal(DOS(guest, .ax = 0x3F00, .cx = 3, .dx = BUFFER).ax, 3);
    assert_int_equal(DOS(guest, .ax = 0x3F00, .cx = 9, .dx = BUFFER + 3).ax, 1);
    assert_string_equal(guest_text(guest, BUFFER), "as\r\n");
    assert_int_equal(cell(guest, 0, 1), 0x0700 | 's');
}

static void an_extended_key_comes_in_two_parts(void **state)
{
    type_keys(*state, (const uint16_t[]){KEY_F1, 0});
    assert_int_equal(DOS(*state, .ax = 0x0700).ax, 0x0700);
    assert_int_equal(DOS(*state, .ax = 0x0B00).ax, 0x0BFF);
    assert_int_equal(DOS(*state, .ax = 0x0700).ax, 0x0700 | KEY_F1);
}

static void raw_mode_reads_keys_without_echo(void **state)
{
    struct guest *guest = *state;
    uint16_t information = DOS(guest, .ax = 0x4400).dx;
    assert_int_equal(information & 0xA3, 0x83);
    DOS(guest, .ax = 0x4401, .dx = (information & 0xFF) | 0x20);
    type_keys(guest, (const uint16_t[]){KEY_A, KEY_S, 0});
    assert_int_equal(DOS(guest, .ax = 0x3F00, .cx = 2, .dx = BUFFER).ax, 2);
    assert_string_equal(guest_text(guest, BUFFER), "as");
    assert_string_equal(guest->output->str, "");
}

static void ctrl_c_ends_a_program_that_reads(void **state)
{
    struct guest *guest = *state;
    assert_null(guest_load(guest, "a.com", "\xB4\x08\xCD\x21\xEB\xFA", 6));
    machine_key(guest->machine, 0.001, KEY_CTRL, true);
    type_keys(guest, (const uint16_t[]){KEY_C, 0});
    assert_int_equal(guest_run(guest), MACHINE_STOP_EXIT);
    assert_string_equal(guest->output->str, "^C\r\n");
}

static void a_silent_pipe_leaves_the_keyboard_working(void **state)
{
    struct guest *guest = *state;
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    guest->options.redirect_input = true;
    guest->options.input_fd = ends[0];
    guest_start(guest);
    type_keys(guest, (const uint16_t[]){KEY_A, 0});
    assert_int_equal(DOS(guest, .ax = 0x0800).ax, 0x0800 | 'a');
    assert_int_equal(write(ends[1], "p", 1), 1);
    assert_int_equal(DOS(guest, .ax = 0x0800).ax, 0x0800 | 'p');
    close(ends[1]);
}

static unsigned column(struct guest *guest)
{
    return guest_interrupt(guest, 0x10, (struct regs){.ax = 0x0300}).dx & 0xFF;
}

static void tabs_become_spaces_except_in_raw_output(void **state)
{
    struct guest *guest = *state;
    assert_int_equal(DOS(guest, .ax = 0x0200, .dx = '\t').ax, 0x0220);
    DOS(guest, .ax = 0x4000, .bx = 2, .cx = 2, .dx = guest_put(guest, BUFFER, "x\t"));
    print(guest, "abc\b\t$");
    assert_int_equal(column(guest), 24);
    assert_int_equal(DOS(guest, .ax = 0x0600, .dx = '\t').ax, 0x0609);
    guest_interrupt(guest, 0x29, (struct regs){.ax = '\t'});
    DOS(guest, .ax = 0x4401, .bx = 1, .dx = 0x20);
    DOS(guest, .ax = 0x4000, .bx = 1, .cx = 1, .dx = guest_put(guest, BUFFER, "\t"));
    for (unsigned i = 24; i < 27; i++)
        assert_int_equal(cell(guest, 0, i), 0x0709);
    print(guest, "\t$"); /* DOS has not counted those three */
    assert_int_equal(column(guest), 35);
    assert_string_equal(guest->output->str, "\tabc\b\t\t\t\t\t");

    DOS(guest, .ax = 0x4600, .bx = guest_path_call(guest, 0x3C00, "log", 0).ax, .cx = 1);
    print(guest, "\rabcde\t$");
    DOS(guest, .ax = 0x4000, .bx = 1, .cx = 1, .dx = guest_put(guest, BUFFER, "\t"));
    assert_guest_file(guest, "log", "\rabcde   \t");
}

static void a_typed_tab_is_echoed_and_rubbed_out_whole(void **state)
{
    struct guest *guest = *state;
    guest_redirect(guest, "\ta\t\bb\n");
    assert_int_equal(DOS(guest, .ax = 0x0100).ax, 0x0109);
    print(guest, "> $");
    assert_line(guest, "ab\r");
    assert_int_equal(cell(guest, 0, 11), 0x0700 | 'b');
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(output_reaches_stdout_and_the_screen),
        DRIVE_TEST(output_goes_through_a_hooked_int_10h),
        DRIVE_TEST(escape_sequences_colour_move_and_erase),
        DRIVE_TEST(the_echo_follows_redirection),
        DRIVE_TEST(a_status_call_takes_nothing),
        DRIVE_TEST(lines_may_end_in_any_way),
        DRIVE_TEST(a_call_that_waits_gets_dos_line_ends),
        DRIVE_TEST(a_filter_that_asks_first_gets_every_byte),
        DRIVE_TEST(the_keyboard_gives_edited_lines_in_parts),
        DRIVE_TEST(an_extended_key_comes_in_two_parts),
        DRIVE_TEST(raw_mode_reads_keys_without_echo),
        DRIVE_TEST(ctrl_c_ends_a_program_that_reads),
        DRIVE_TEST(a_silent_pipe_leaves_the_keyboard_working),
        DRIVE_TEST(tabs_become_spaces_except_in_raw_output),
        DRIVE_TEST(a_typed_tab_is_echoed_and_rubbed_out_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
