#include "tests/support/guest.h"

#define MOUSE(function) "mov ax, " #function "\n int 0x33\n"
#define KEEP_ALL "KEEP bx\n KEEP cx\n KEEP dx\n"
#define IN_MODE_13H "mov ax, 0x13\n int 0x10\n" MOUSE(0)
#define PAUSE "mov ah, 0\n int 0x16\n"

enum { SPACE = 0x39 };

static void places_clicks_and_motion_are_reported(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest = guest_on(
        MACHINE_8086, IN_MODE_13H "KEEP ax\n" MOUSE(3) KEEP_ALL PAUSE MOUSE(3) KEEP_ALL
        "xor bx, bx\n" MOUSE(6) KEEP_ALL "xor bx, bx\n" MOUSE(6) "KEEP bx\n" MOUSE(11) KEEP_ALL);
    assert_false(machine_mouse_used(guest->machine));
    machine_mouse(guest->machine, 0.5, 0.25, 0.5, MACHINE_MOUSE_LEFT);
    machine_mouse(guest->machine, 0.6, 0.125, 0.25, 0);
    machine_mouse(guest->machine, 0.7, 1.0, 0.75, MACHINE_MOUSE_RIGHT);
    guest_tap(guest, 0.8, SPACE);
    guest_finish(guest);
    assert_kept(guest, 0xFFFF, 0, 320, 100, 2, 638, 150, 1, 80, 50, 0, 0, 320, 100);
    assert_true(machine_mouse_used(guest->machine));
}

static void a_program_sets_the_range_and_the_place(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        guest_on(MACHINE_8086, IN_MODE_13H
                 "mov cx, 319\n xor dx, dx\n" MOUSE(7) "mov cx, 1000\n mov dx, 20\n" MOUSE(4)
                     MOUSE(3) KEEP_ALL PAUSE MOUSE(3) KEEP_ALL);
    machine_mouse(guest->machine, 0.5, 0.25, 0.75, 0);
    guest_tap(guest, 0.6, SPACE);
    guest_finish(guest);
    assert_kept(guest, 0, 318, 20, 0, 238, 70);
}

static void the_handler_gets_the_events_that_it_asked_for(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        guest_on(MACHINE_8086, IN_MODE_13H "mov cx, 2 | 16\n mov dx, handler\n" MOUSE(
                                   12) "mov bp, 0x1234\n" PAUSE
                                       "KEEP bp\n ret\n handler: KEEP ax\n" KEEP_ALL "retf");
    machine_mouse(guest->machine, 0.5, 0.25, 0.25, 0);
    machine_mouse(guest->machine, 0.6, 0.25, 0.25, MACHINE_MOUSE_LEFT | MACHINE_MOUSE_RIGHT);
    machine_mouse(guest->machine, 0.7, 0.75, 0.25, MACHINE_MOUSE_LEFT);
    guest_tap(guest, 0.8, SPACE);
    guest_finish(guest);
    assert_kept(guest, 2, 3, 160, 50, 16, 1, 480, 50, 0x1234);
}

static void a_saved_state_comes_back_after_a_reset(void **state)
{
    (void)state;
    g_autoptr(guest_t) guest =
        guest_on(MACHINE_8086, IN_MODE_13H
                 "mov cx, 40\n mov dx, 300\n mov ax, 7\n int 0x33\n"
                 "mov cx, 100\n mov dx, 20\n mov ax, 4\n int 0x33\n"
                 "mov cx, 2\n mov dx, 0x1234\n mov ax, 0x0C\n int 0x33\n"
                 "mov ax, 0x15\n int 0x33\n mov word [0x8000 + bx], 0x5555\n mov si, bx\n"
                 "mov dx, 0x8000\n mov ax, 0x16\n int 0x33\n KEEP word [0x8000 + si]\n"
                 "xor ax, ax\n int 0x33\n mov dx, 0x8000\n mov ax, 0x17\n int 0x33\n"
                 "mov ax, 3\n int 0x33\n KEEP cx\n KEEP dx\n mov ax, 0x26\n int 0x33\n KEEP cx\n"
                 "xor cx, cx\n mov ax, 0x14\n int 0x33\n KEEP cx\n KEEP dx\n");
    guest_finish(guest);
    assert_kept(guest, 0x5555, 100, 20, 300, 2, 0x1234);
}

static unsigned pixels_unlike(const struct vga *now, const struct vga *before)
{
    struct vga_geometry geometry = vga_geometry(now);
    unsigned count = 0;
    for (unsigned y = 0; y < geometry.height / 2; y++) {
        for (unsigned x = 0; x < geometry.width / 2; x++) {
            struct vga_pixel a = {0}, b = {0};
            assert_true(vga_pixel(now, x, y, &a) && vga_pixel(before, x, y, &b));
            count += a.value != b.value;
        }
    }
    return count;
}

static void the_pointer_shows_and_leaves_no_trace(void **state)
{
    (void)state;
    static const unsigned modes[] = {0x03, 0x04, 0x06, 0x0D, 0x12, 0x13};
    for (size_t i = 0; i < G_N_ELEMENTS(modes); i++) {
        g_autofree char *program = g_strdup_printf(
            "mov ax, %u\n int 0x10\n mov ax, 0x0941\n mov bx, 3\n mov cx, 400\n int 0x10\n" MOUSE(0)
                PAUSE MOUSE(1) PAUSE MOUSE(2) PAUSE,
            modes[i]);
        g_autoptr(guest_t) guest = guest_on(MACHINE_686, program);
        const struct vga *vga = machine_vga(guest->machine);
        assert_int_equal(guest_run(guest), MACHINE_STOP_NO_KEY);
        g_autofree struct vga *before = g_memdup2(vga, sizeof *vga);

        guest_tap(guest, 1, SPACE);
        machine_mouse(guest->machine, 1.1, 0.1, 0.05, 0);
        machine_mouse(guest->machine, 1.2, 0.11, 0.06, 0);
        guest_run(guest);
        assert_in_range(pixels_unlike(vga, before), 30, 16 * 16);
        assert_memory_equal(vga->registers, before->registers, sizeof vga->registers);

        guest_tap(guest, 2, SPACE);
        guest_run(guest);
        assert_memory_equal(vga->memory, before->memory, sizeof vga->memory);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(places_clicks_and_motion_are_reported),
        cmocka_unit_test(a_program_sets_the_range_and_the_place),
        cmocka_unit_test(the_handler_gets_the_events_that_it_asked_for),
        cmocka_unit_test(a_saved_state_comes_back_after_a_reset),
        cmocka_unit_test(the_pointer_shows_and_leaves_no_trace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
