#include "emu/machine/devices/pic.h"
#include "tests/support/guest.h"

enum { COMMAND, DATA, EOI = 0x20, READ_REQUESTS = 0x0A, READ_IN_SERVICE = 0x0B };

static struct pic with_requests(uint8_t icw4, uint8_t lines)
{
    struct pic pic = {.mask = 0xFF};
    pic_write(&pic, COMMAND, 0x13); /* alone, so no ICW3 */
    pic_write(&pic, DATA, 0x57);
    pic_write(&pic, DATA, icw4);
    assert_int_equal(pic.base, 0x50);
    assert_int_equal(pic_read(&pic, DATA), 0);
    pic.requests = lines;
    return pic;
}

static void only_a_higher_line_interrupts_one_in_service(void **state)
{
    (void)state;
    struct pic pic = with_requests(1, 0x28);
    assert_int_equal(pic_acknowledge(&pic), 3);
    pic_raise(&pic, 3);
    assert_int_equal(pic_pending(&pic), PIC_NONE);
    pic_raise(&pic, 1);
    assert_int_equal(pic_acknowledge(&pic), 1);
    assert_int_equal(pic_read(&pic, COMMAND), 0x28);
    pic_write(&pic, COMMAND, READ_IN_SERVICE);
    assert_int_equal(pic_read(&pic, COMMAND), 0x0A);
    pic_write(&pic, COMMAND, EOI);
    assert_int_equal(pic_read(&pic, COMMAND), 0x08);
    pic_write(&pic, COMMAND, 0x63); /* a specific EOI */
    assert_int_equal(pic_pending(&pic), 3);
    pic_write(&pic, COMMAND, READ_REQUESTS);
    assert_int_equal(pic_read(&pic, COMMAND), 0x28);
}

static void a_masked_request_waits(void **state)
{
    (void)state;
    struct pic pic = with_requests(1, 0x01);
    pic_write(&pic, DATA, 0x01);
    assert_int_equal(pic_pending(&pic), PIC_NONE);
    assert_int_equal(pic_acknowledge(&pic), 7); /* spurious */
    assert_int_equal(pic.in_service, 0);
    pic_write(&pic, DATA, 0);
    assert_int_equal(pic_pending(&pic), 0);
}

static void automatic_eoi_leaves_nothing_in_service(void **state)
{
    (void)state;
    struct pic pic = with_requests(3, 0x11);
    pic_write(&pic, COMMAND, 0x80); /* and rotates */
    assert_int_equal(pic_acknowledge(&pic), 0);
    pic_raise(&pic, 0);
    assert_int_equal(pic_acknowledge(&pic), 4);
    assert_int_equal(pic.in_service, 0);
}

static void priorities_rotate(void **state)
{
    (void)state;
    struct pic pic = with_requests(1, 0x41);
    pic_write(&pic, COMMAND, 0xC5); /* line 5 comes last */
    assert_int_equal(pic_acknowledge(&pic), 6);
    pic_write(&pic, COMMAND, 0xA0); /* rotate on EOI */
    pic_raise(&pic, 6);
    assert_int_equal(pic_pending(&pic), 0);
}

static void special_mask_and_polling_reach_lower_lines(void **state)
{
    (void)state;
    struct pic pic = with_requests(1, 0x05);
    pic_write(&pic, COMMAND, 0x0C);
    assert_int_equal(pic_read(&pic, COMMAND), 0x80);
    pic_write(&pic, DATA, 0x01);
    assert_int_equal(pic_pending(&pic), PIC_NONE);
    pic_write(&pic, COMMAND, 0x68);
    assert_int_equal(pic_pending(&pic), 2);
}

static void a_request_ends_when_its_line_falls(void **state)
{
    (void)state;
    static const struct {
        const char *start, *lower;
        unsigned port, line;
    } rows[] = {
        {"", "mov al, 0x30\n out 0x43, al", 0x20, 0},
        {"", "mov cx, 16000\n loop $", 0x20, 0}, /* into the square wave's low half */
        {"mov al, 0xEE\n out 0x60, al", "in al, 0x60", 0x20, 1},
        {"mov ax, 0x420B\n out 0x70, ax", "mov al, 0x0C\n out 0x70, al\n in al, 0x71", 0xA0, 0},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++) {
        g_autofree char *program =
            g_strdup_printf("%%macro ASK 0\n in al, %u\n and ax, 1 << %u\n %%endmacro\n"
                            "cli\n %s\n pend: ASK\n jz pend\n %s\n ASK\n KEEP ax",
                            rows[i].port, rows[i].line, rows[i].start, rows[i].lower);
        g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
        guest_finish(guest);
        assert_kept(guest, 0);
    }
}

static void a_tick_is_lost_only_after_half_a_period(void **state)
{
    (void)state;
    /* The first request comes after 439,000 clocks, and LOOP takes 17. */
    for (unsigned rounds = 36000; rounds <= 42000; rounds += 6000) {
        g_autofree char *program = g_strdup_printf(
            "cli\n mov cx, %u\n loop $\n sti\n nop\n mov es, cx\n KEEP word [es:0x46C]", rounds);
        g_autoptr(guest_t) guest = guest_on(MACHINE_8086, program);
        guest_finish(guest);
        assert_kept(guest, rounds == 36000);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_higher_line_interrupts_one_in_service),
        cmocka_unit_test(a_masked_request_waits),
        cmocka_unit_test(automatic_eoi_leaves_nothing_in_service),
        cmocka_unit_test(priorities_rotate),
        cmocka_unit_test(special_mask_and_polling_reach_lower_lines),
        cmocka_unit_test(a_request_ends_when_its_line_falls),
        cmocka_unit_test(a_tick_is_lost_only_after_half_a_period),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
