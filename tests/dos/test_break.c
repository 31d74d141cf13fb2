/* Ctrl-C, Ctrl-Break, and the flag of being inside DOS. */
#include "tests/dos/calls.h"

enum { KEY_ENTER = 0x1C, KEY_CTRL = 0x1D, KEY_A = 0x1E, KEY_SCROLL_LOCK = 0x46 };

#define TYPE_CTRL_C "mov ah, 5\n mov cx, 0x2E03\n int 0x16\n"
#define BREAK_ON "mov ax, 0x3301\n mov dl, 1\n int 0x21\n"
#define RAW_HANDLE "mov ax, 0x4401\n mov dx, 0x20\n int 0x21\n"
#define FIND_IN_DOS "mov ah, 0x34\n int 0x21\n mov si, bx\n"
#define KEEP_IN_DOS "push ax\n mov al, [es:si]\n cbw\n KEEP ax\n pop ax\n"

static void the_calls_that_look_for_ctrl_c_are_those_of_dos(void **state)
{
    (void)state;
    static const struct {
        uint16_t ax, bx;
        bool breaks;
        const char *before;
    } rows[] = {
        {0x0100, 0, true, ""},          {0x0200, 0, true, ""},
        {0x0300, 0, true, ""},          {0x0400, 0, true, ""},
        {0x0500, 0, true, ""},          {0x0600, 0, false, ""},
        {0x0700, 0, false, ""},         {0x0800, 0, true, ""},
        {0x0900, 0, true, ""},          {0x0A00, 0, true, ""},
        {0x0B00, 0, true, ""},          {0x0C00, 0, false, ""},
        {0x3F00, 0, true, ""},          {0x4000, 1, true, ""},
        {0x4000, 2, true, ""},          {0x3000, 0, false, ""},
        {0x3F00, 0, false, RAW_HANDLE}, {0x4000, 1, false, RAW_HANDLE},
        {0x3000, 0, true, BREAK_ON},    {0x3E00, 4, true, BREAK_ON},
        {0x0700, 0, false, BREAK_ON},   {0x3300, 0, false, BREAK_ON},
        {0x6200, 0, false, BREAK_ON},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *program = g_strdup_printf(
            "HOOK 0x23, break\n mov bx, %u\n %s" TYPE_CTRL_C
            "mov ax, %u\n mov cx, 1\n mov dx, text\n int 0x21\n KEEP word [zero_word]\n int 0x19\n"
            "break: KEEP ax\n int 0x19\n text: db 'x$'",
            rows[i].bx, rows[i].before, rows[i].ax);
        g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
        guest_finish(guest);
        assert_kept(guest, rows[i].breaks ? rows[i].ax : 0);
        if (rows[i].breaks)
            assert_string_equal(guest->output->str, "^C\r\n");
    }
}

static void the_handler_s_way_back_decides_whether_the_call_starts_again(void **state)
{
    (void)state;
    static const char *const rows[][2] = {{"iret", "^C\r\nb."},
                                          {"stc\n iret", "^C\r\nb."},
                                          {"clc\n retf", "^C\r\nb."},
                                          {"stc\n retf 2", "^C\r\nb."},
                                          {"stc\n retf", "^C\r\n"}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *program =
            g_strdup_printf(FIND_IN_DOS "HOOK 0x23, break\n" TYPE_CTRL_C
                                        "mov bp, 77\n mov ah, 2\n mov dl, 'a'\n int 0x21\n"
                                        "mov dl, '.'\n int 0x21\n ret\n"
                                        "break: KEEP bp\n KEEP ds\n" KEEP_IN_DOS "inc dx\n %s",
                            rows[i][0]);
        g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
        guest_finish(guest);
        assert_kept(guest, 77, DOS_PSP_SEGMENT, 0);
        assert_string_equal(guest->output->str, rows[i][1]);
    }
}

static void ctrl_break_is_a_ctrl_c_unless_int_1bh_is_hooked(void **state)
{
    (void)state;
    static const struct {
        const char *before;
        uint16_t first, second;
    } rows[] = {{"mov ah, 8", 0x23, 0x0861},
                {"mov ah, 7", 0x0703, 0x0761},
                {"HOOK 0x1B, ignore\n mov ah, 8", 0x0861, 0x0861}};
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *program = g_strdup_printf(
            "HOOK 0x23, break\n %s\n int 0x21\n KEEP ax\n int 0x21\n KEEP ax\n ret\n"
            "break: mov bx, 0x23\n KEEP bx\n ignore: iret",
            rows[i].before);
        g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
        machine_key(guest->machine, 0.1, KEY_CTRL, true);
        guest_tap(guest, 0.2, KEY_SCROLL_LOCK);
        machine_key(guest->machine, 0.3, KEY_CTRL, false);
        guest_tap(guest, 0.4, KEY_A);
        guest_tap(guest, 0.5, KEY_A);
        guest_finish(guest);
        assert_int_equal(guest_kept(guest, 0), rows[i].first);
        assert_int_equal(guest_kept(guest, 1), rows[i].second);
    }
}

static void in_dos_is_set_in_every_kind_of_call(void **state)
{
    (void)state;
    static const char *const calls[] = {"mov ah, 0x0A", "mov ah, 0x3F", "mov ah, 0x2C",
                                        "mov ah, 0x4E", "mov ah, 2"};
    for (size_t i = 0; i < G_N_ELEMENTS(calls); i++) {
        g_autofree char *program = g_strdup_printf(
            FIND_IN_DOS KEEP_IN_DOS
            "HOOK 0x1C, tick\n cli\n pend: in al, 0x20\n test al, 1\n jz pend\n"
            "xor bx, bx\n mov cx, 3\n mov dx, line\n %s\n int 0x21\n" KEEP_IN_DOS "ret\n"
            "tick: push ds\n push bx\n lds bx, [cs:flag]\n mov bl, [bx]\n mov bh, 0\n KEEP bx\n "
            "pop bx\n pop ds\n iret\n"
            "flag: dw 9, 0x60\n line: db 3, 0, 0, 0, 0",
            calls[i]);
        g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
        guest_tap(guest, 0.08, KEY_ENTER);
        guest_finish(guest);
        assert_kept(guest, 0, 1, 0);
    }
}

static void dos_calls_int_28h_while_it_waits(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        guest_on(MACHINE_8086, "HOOK 0x28, idle\n mov ah, 8\n int 0x21\n ret\n idle: inc word "
                               "[cs:count]\n iret\n count: dw 0");
    guest_tap(guest, 1, KEY_A);
    guest_finish(guest);
    assert_in_range(guest_word(guest, "count"), 18, 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_calls_that_look_for_ctrl_c_are_those_of_dos),
        cmocka_unit_test(the_handler_s_way_back_decides_whether_the_call_starts_again),
        cmocka_unit_test(ctrl_break_is_a_ctrl_c_unless_int_1bh_is_hooked),
        cmocka_unit_test(in_dos_is_set_in_every_kind_of_call),
        cmocka_unit_test(dos_calls_int_28h_while_it_waits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
