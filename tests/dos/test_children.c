/* Children that a program makes and starts by itself, and their way back. */
#include <string.h>

#include "tests/dos/calls.h"

enum { CHILD = 0x5000 };

/* The parent makes the child, and then leaves its own stack and does `ending`. Back, it keeps SP,
 * DI, the current PSP, the child's code and InDOS, and prints through the handles that it still
 * has. */
static struct guest *with_child(const struct dos_options *options, const char *making,
                                const char *ending)
{
    g_autofree char *program = g_strdup_printf(
        "mov sp, 0x1000\n mov ah, 0x4A\n mov bx, 0x1000\n int 0x21\n"
        "mov di, 77\n mov dx, %u\n mov si, 0x6000\n mov es, dx\n %s\n"
        "mov word [es:0x0A], back\n mov [es:0x0C], cs\n mov sp, 0x2000\n xor di, di\n %s\n"
        "back: mov ax, sp\n KEEP ax\n KEEP di\n mov ah, 0x62\n int 0x21\n KEEP bx\n"
        "mov ah, 0x4D\n int 0x21\n KEEP ax\n mov ah, 0x34\n int 0x21\n KEEP word [es:bx - 1]\n"
        "mov ah, 2\n mov dl, '!'\n int 0x21\n int 0x19\n"
        "name: db 'child.com', 0\n block: times 11 dw 0",
        CHILD, making, ending);
    struct guest *guest = guest_with(NULL, options, program);
    guest_finish(guest);
    assert_string_equal(strchr(guest->output->str, '!'), "!");
    return guest;
}

static void a_child_of_call_55h_ends_in_every_way(void **state)
{
    (void)state;
    static const struct {
        const char *ending;
        uint16_t code;
    } rows[] = {
        {"mov ax, 0x4C05\n int 0x21", 5},
        {"jmp 0x5000:0", 0},
        {"mov ax, 0x3107\n int 0x21", 0x0307},
        {"int 0x27", 0x0300},
        {"mov ah, 5\n mov cx, 3\n int 0x16\n mov ah, 0x0B\n int 0x21", 0x0100},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autoptr(guest_t) guest = with_child(NULL, "mov ah, 0x55\n int 0x21", rows[i].ending);
        assert_kept(guest, 0x1000, 77, DOS_PSP_SEGMENT, rows[i].code, 0);
    }
}

static void a_copy_by_call_26h_ends_whether_or_not_it_is_current(void **state)
{
    (void)state;
    g_autoptr(guest_t) current =
        with_child(NULL, "mov ah, 0x26\n int 0x21\n mov [es:0x16], cs",
                   "mov ah, 0x50\n mov bx, es\n int 0x21\n mov ax, 0x4C09\n int 0x21");
    assert_kept(current, 0x1000, 77, DOS_PSP_SEGMENT, 9, 0);
    g_autoptr(guest_t) by_cs = with_child(NULL, "mov ah, 0x26\n int 0x21", "jmp 0x5000:0");
    assert_kept(by_cs, 0x2000, 0, DOS_PSP_SEGMENT, 0, 0);
}

static void a_program_that_is_its_own_parent_gets_its_exit_back(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        with_child(NULL, "push cs\n pop es\n mov [0x16], cs", "mov ax, 0x4C03\n int 0x21");
    assert_kept(guest, 0x2000, 0, DOS_PSP_SEGMENT, 3, 0);
}

static void a_child_that_is_only_loaded_is_started_by_its_parent(void **state)
{
    struct guest *owner = *state;
    host_save(owner, "c/child.com", "\xB8\x2A\x4C\xCD\x21", -1);
    g_autoptr(guest_t) guest =
        with_child(&owner->options,
                   "push cs\n pop es\n mov ax, 0x4B01\n mov dx, name\n mov bx, block\n int 0x21\n"
                   "mov ah, 0x62\n int 0x21\n mov es, bx",
                   "KEEP word [block + 14]\n mov ss, [block + 16]\n mov sp, [block + 14]\n pop "
                   "ax\n jmp far [block + 18]");
    assert_int_equal(guest_kept(guest, 0), 0xFFFC);
    assert_int_equal(guest_kept(guest, 1), 0x1000);
    assert_int_equal(guest_kept(guest, 3), DOS_PSP_SEGMENT);
    assert_int_equal(guest_kept(guest, 4), 42);
}

static void a_child_with_no_way_back_of_its_own_ends_the_run(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest = guest_on(
        MACHINE_8086, "mov dx, 0x5000\n mov ah, 0x55\n int 0x21\n mov ax, 0x4C06\n int 0x21");
    guest_finish(guest);
    assert_int_equal(machine_exit_code(guest->machine), 6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(a_child_of_call_55h_ends_in_every_way),
        DRIVE_TEST(a_copy_by_call_26h_ends_whether_or_not_it_is_current),
        DRIVE_TEST(a_program_that_is_its_own_parent_gets_its_exit_back),
        DRIVE_TEST(a_child_that_is_only_loaded_is_started_by_its_parent),
        DRIVE_TEST(a_child_with_no_way_back_of_its_own_ends_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
