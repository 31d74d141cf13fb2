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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_a_higher_line_interrupts_one_in_service),
        cmocka_unit_test(a_masked_request_waits),
        cmocka_unit_test(automatic_eoi_leaves_nothing_in_service),
        cmocka_unit_test(priorities_rotate),
        cmocka_unit_test(special_mask_and_polling_reach_lower_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
