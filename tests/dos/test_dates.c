/* The dates of files, in a run and from one run to the next. */
#include "emu/host/file.h"
#include "tests/dos/calls.h"

enum { FIXED = 0x14210000, CHOSEN = 0x1E416001, NO_SUCH_DAY = 0x001FFFFF }; /* date, then time */

static uint32_t stamp_at(const struct guest *guest, uint16_t offset)
{
    return (uint32_t)machine_peek16(guest->machine, psp_address(offset + 2)) << 16 |
           machine_peek16(guest->machine, psp_address(offset));
}

/* As a handle, a search and a search by FCB give it, which must agree. */
static uint32_t stamp_of(struct guest *guest, const char *name)
{
    uint16_t handle = guest_path_call(guest, 0x3D00, name, 0).ax;
    struct regs got = DOS(guest, .ax = 0x5700, .bx = handle);
    uint32_t stamp = (uint32_t)got.dx << 16 | got.cx;
    DOS(guest, .ax = 0x3E00, .bx = handle);
    DOS(guest, .ax = 0x1A00, .dx = AREA);
    assert_false(guest_path_call(guest, 0x4E00, name, 0).carry);
    assert_int_equal(stamp_at(guest, AREA + 0x16), stamp);
    DOS(guest, .ax = 0x2900, .si = NAME, .di = OTHER);
    assert_int_equal(DOS(guest, .ax = 0x1100, .dx = OTHER).ax, 0x1100);
    assert_int_equal(stamp_at(guest, AREA + 0x17), stamp);
    return stamp;
}

/* Returns the handle, still open. */
static uint16_t choose(struct guest *guest, uint16_t open, const char *name, uint32_t stamp)
{
    uint16_t handle = guest_path_call(guest, open, name, 0).ax;
    assert_false(
        DOS(guest, .ax = 0x5701, .bx = handle, .cx = stamp & 0xFFFF, .dx = stamp >> 16).carry);
    return handle;
}

static void a_chosen_date_lasts_and_leaves_the_folder_alone(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/old", "kept", -1);
    g_autofree char *path = host_path(guest, "c/old");
    int64_t changed = host_file_at(path).changed_ns;
    DOS(guest, .ax = 0x3E00, .bx = choose(guest, 0x3D00, "old", CHOSEN));
    assert_int_equal(stamp_of(guest, "old"), CHOSEN);
    assert_int_equal(guest_rename(guest, "old", "new"), 0);
    assert_int_equal(stamp_of(guest, "new"), CHOSEN);
    guest_start(guest);
    assert_int_equal(stamp_of(guest, "new"), CHOSEN);
    assert_guest_file(guest, "new", "kept");
    assert_int_equal(host_file_at(path).changed_ns, changed);
}

static void a_chosen_date_outlasts_its_handle_s_writes_and_needs_no_close(void **state)
{
    struct guest *guest = *state;
    guest->options.write_through = true;
    guest_start(guest);
    DOS(guest, .ax = 0x4000, .bx = choose(guest, 0x3C00, "a", CHOSEN), .cx = 1);
    assert_int_equal(guest_enter_interrupt(guest, 0x20, (struct regs){0}), MACHINE_STOP_EXIT);
    guest_start(guest);
    assert_int_equal(stamp_of(guest, "a"), CHOSEN);
    guest_save(guest, "a", "later");
    guest_start(guest);
    assert_int_equal(stamp_of(guest, "a"), FIXED);
}

static void other_dates_last_for_the_run(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "overlay/earlier", "", -1);
    assert_int_equal(stamp_of(guest, "earlier"), FIXED);
    DOS(guest, .ax = 0x2B00, .cx = 1995, .dx = 0x0201);
    DOS(guest, .ax = 0x2D00, .cx = 0x0C00, .dx = 0x0200);
    guest_save(guest, "written", "x");
    assert_int_equal(stamp_of(guest, "written"), CHOSEN);
    DOS(guest, .ax = 0x6800, .bx = choose(guest, 0x3D00, "earlier", NO_SUCH_DAY));
    assert_int_equal(stamp_of(guest, "earlier"), NO_SUCH_DAY);
    guest_start(guest);
    assert_int_equal(stamp_of(guest, "written"), FIXED);
    assert_int_equal(stamp_of(guest, "earlier"), FIXED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(a_chosen_date_lasts_and_leaves_the_folder_alone),
        DRIVE_TEST(a_chosen_date_outlasts_its_handle_s_writes_and_needs_no_close),
        DRIVE_TEST(other_dates_last_for_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
