/* The keyboard, from port 60h to INT 16h. */
#include "tests/support/guest.h"

enum {
    ESC = 0x01,
    KEY_1 = 0x02,
    KEY_A = 0x1E,
    ENTER = 0x1C,
    CTRL = 0x1D,
    SHIFT = 0x2A,
    ALT = 0x38,
    CAPS_LOCK = 0x3A,
    F1 = 0x3B,
    NUM_LOCK = 0x45,
    PAD_4 = 0x4B,
    PAD_5 = 0x4C,
    PAD_6 = 0x4D,
    F11 = 0x57,
    GREY = MACHINE_KEY_EXTENDED,
    DOWN = 0x1000, /* in a script; with neither, a tap */
    UP = 0x2000,
};

static const char scan_code_reader[] = "HOOK 9, irq\n"
                                       "idle: hlt\n jmp idle\n"
                                       "irq: xor ax, ax\n in al, 0x60\n KEEP ax\n"
                                       "mov al, 0x20\n out 0x20, al\n iret\n";

static struct guest *typed(const char *program, const uint16_t *script)
{
    struct guest *guest = guest_on(MACHINE_8086, program);
    for (unsigned i = 0; script[i]; i++) {
        uint16_t key = script[i] & ~(DOWN | UP);
        if (key == script[i])
            guest_tap(guest, 0.03 * (i + 1), key);
        else
            machine_key(guest->machine, 0.03 * (i + 1), key, script[i] & DOWN);
    }
    assert_int_equal(guest_run(guest), MACHINE_STOP_NO_KEY);
    return guest;
}

#define TYPED(program, ...) typed(program, (const uint16_t[]){__VA_ARGS__, 0})
#define READER(call) "next: mov ah, " #call "\n int 0x16\n KEEP ax\n jmp next\n"

static void a_handler_sees_make_and_break_codes(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest = TYPED(scan_code_reader, KEY_A, GREY | PAD_4);
    assert_kept(guest, 0x1E, 0x9E, 0xE0, 0x4B, 0xE0, 0xCB);
}

static void only_hurried_keys_beat_the_cable(void **state)
{
    (void)state;
    const char *program = "cli\n l: in al, 0x60\n cmp al, 0x4B\n jne l";
    for (int hurried = false; hurried <= true; hurried++) {
        g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
        machine_key_at_once(guest->machine, ESC, true);
        if (hurried)
            machine_key_at_once(guest->machine, GREY | PAD_4, true);
        else
            machine_key(guest->machine, MACHINE_NOW, GREY | PAD_4, true);
        guest_finish(guest);
        assert_float_equal(machine_seconds(guest->machine), hurried ? 0 : 0.002, 0.0005);
    }
}

static void the_last_key_held_repeats(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest = guest_on(MACHINE_8086, scan_code_reader);
    machine_key(guest->machine, 0.1, KEY_A, true);
    machine_key(guest->machine, 0.2, KEY_1, true);
    machine_key(guest->machine, 0.3, KEY_A, false);
    machine_key(guest->machine, 0.9, KEY_1, false); /* repeats at 0.7, 0.79 and 0.88 */
    guest_run(guest);
    assert_kept(guest, 0x1E, 0x02, 0x9E, 0x02, 0x02, 0x02, 0x82);
}

static void polling_sees_a_tap_with_interrupts_on_or_off(void **state)
{
    (void)state;
    const char *programs[] = {"l: in al, 0x60\n dec al\n jnz l",
                              "cli\n l: in al, 0x60\n dec al\n jnz l"};
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autoptr(guest_t) guest = guest_on(MACHINE_8086, programs[i]);
        guest_tap(guest, 0.1, KEY_A);
        guest_tap(guest, 0.2, ESC);
        guest_finish(guest);
        assert_float_equal(machine_seconds(guest->machine), 0.2, 0.002);
    }
}

static void shifts_and_locks_choose_the_word(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        TYPED(READER(0), KEY_A, DOWN | SHIFT, KEY_A, KEY_1, F1, CAPS_LOCK, KEY_A, UP | SHIFT, KEY_A,
              KEY_1, DOWN | GREY | CTRL, KEY_A, KEY_1, ENTER, UP | GREY | CTRL, DOWN | ALT, KEY_A,
              KEY_1, PAD_6, PAD_5, UP | ALT, PAD_4, NUM_LOCK, PAD_4, GREY | PAD_4);
    assert_kept(guest, 0x1E61, 0x1E41, 0x0221, 0x5400, 0x1E61, 0x1E41, 0x0231, 0x1E01, 0x1C0A,
                0x1E00, 0x7800, 65, 0x4B00, 0x4B34, 0x4B00);
}

static void only_the_enhanced_calls_see_the_new_keys(void **state)
{
    (void)state;
    const uint16_t script[] = {F11, GREY | PAD_4, GREY | ENTER, PAD_5, ESC, 0};
    g_autoptr(guest_t) old = typed(READER(0), script);
    assert_kept(old, 0x4B00, 0x1C0D, 0x011B);
    g_autoptr(guest_t) enhanced = typed(READER(0x10), script);
    assert_kept(enhanced, 0x8500, 0x4BE0, 0xE00D, 0x4C00, 0x011B);
}

static void the_shift_flags_tell_left_from_right(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        TYPED("next: mov ah, 0x10\n int 0x16\n mov ah, 0x12\n int 0x16\n KEEP ax\n jmp next",
              DOWN | CTRL, DOWN | GREY | ALT, F1, UP | CTRL, UP | GREY | ALT, CAPS_LOCK, F1);
    assert_kept(guest, 0x090C, 0x0040);
}

static void the_buffer_holds_fifteen_and_a_look_takes_none(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest = guest_on(MACHINE_8086, "mov ah, 1\n int 0x16\n jnz done\n"
                                                      "xor cx, cx\n"
                                                      "put: inc cx\n mov ah, 5\n int 0x16\n"
                                                      "test al, al\n jz put\n KEEP cx\n"
                                                      "mov ah, 1\n int 0x16\n jz done\n KEEP ax\n"
                                                      "%rep 2\n mov ah, 0\n int 0x16\n KEEP ax\n"
                                                      "%endrep\n done:");
    guest_finish(guest);
    assert_kept(guest, 16, 1, 1, 2);
}

static void commands_are_acknowledged(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        guest_on(MACHINE_8086, "cli\n xor ax, ax\n"
                               "%macro ASK 2\n mov al, %2\n out %1, al\n"
                               "%%poll: in al, 0x64\n test al, 1\n jz %%poll\n"
                               "in al, 0x60\n KEEP ax\n %endmacro\n"
                               "ASK 0x60, 0xED\n ASK 0x60, 0xEE\n ASK 0x60, 0xEE\n ASK 0x64, 0xAA");
    guest_finish(guest);
    assert_kept(guest, 0xFA, 0xFA, 0xEE, 0x55);
}

static void the_bios_sets_the_repeat_rate(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        guest_on(MACHINE_8086, "mov ax, 0x0305\n xor bx, bx\n int 0x16\n" READER(0));
    machine_key(guest->machine, 0.1, KEY_A, true);
    machine_key(guest->machine, 1.34, KEY_A, false); /* 250 ms, then 30 a second */
    guest_run(guest);
    assert_int_equal(guest_kept_count(guest), 31);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_handler_sees_make_and_break_codes),
        cmocka_unit_test(only_hurried_keys_beat_the_cable),
        cmocka_unit_test(the_last_key_held_repeats),
        cmocka_unit_test(polling_sees_a_tap_with_interrupts_on_or_off),
        cmocka_unit_test(shifts_and_locks_choose_the_word),
        cmocka_unit_test(only_the_enhanced_calls_see_the_new_keys),
        cmocka_unit_test(the_shift_flags_tell_left_from_right),
        cmocka_unit_test(the_buffer_holds_fifteen_and_a_look_takes_none),
        cmocka_unit_test(commands_are_acknowledged),
        cmocka_unit_test(the_bios_sets_the_repeat_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
