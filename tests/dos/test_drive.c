#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "emu/host/file.h"
#include "emu/machine/dos/drive.h"
#include "tests/dos/calls.h"

static void host_link(const struct guest *guest, const char *path, const char *target)
{
    g_autofree char *full = host_path(guest, path);
    assert_int_equal(symlink(target, full), 0);
}

static void change_files(struct guest *guest)
{
    host_save(guest, "c/Old.txt", "old", -1);
    host_save(guest, "c/gone.txt", "gone", -1);
    host_save(guest, "c/from.txt", "moved", -1);
    host_save(guest, "c/sub/deep/in.txt", "in", -1);
    guest_start(guest);
    guest_save(guest, "old.txt", "changed");
    guest_save(guest, "new.txt", "new");
    assert_false(guest_path_call(guest, 0x4100, "gone.txt", 0).carry);
    assert_int_equal(guest_rename(guest, "from.txt", "old.txt"), DOS_ACCESS_DENIED);
    assert_int_equal(guest_rename(guest, "from.txt", "sub\\to.txt"), 0);
    assert_int_equal(guest_rename(guest, "sub", "dir"), 0);
}

static void assert_changed(struct guest *guest)
{
    assert_guest_list(guest, "*.*", DOS_FOLDER, "DIR NEW.TXT OLD.TXT ");
    assert_guest_file(guest, "old.txt", "changed");
    assert_guest_file(guest, "dir\\to.txt", "moved");
    assert_guest_file(guest, "dir\\deep\\in.txt", "in");
}

static void the_overlay_keeps_changes_and_spares_the_folder(void **state)
{
    struct guest *guest = *state;
    change_files(guest);
    assert_changed(guest);
    assert_contains(guest->notice_lines->str, guest->overlay);
    assert_string_equal(strchr(guest->notice_lines->str, '\n'), "\n");
    assert_host_file(guest, "c/Old.txt", "old");
    assert_host_file(guest, "c/gone.txt", "gone");
    assert_host_file(guest, "c/from.txt", "moved");
    assert_host_file(guest, "c/sub/deep/in.txt", "in");
    assert_host_file(guest, "c/NEW.TXT", NULL);
    assert_host_file(guest, "overlay/Old.txt", "changed");
    guest_start(guest);
    assert_changed(guest);
    assert_contains(guest->notice_lines->str, guest->overlay);
    assert_false(guest_path_call(guest, 0x3900, "sub", 0).carry);
    guest_start(guest);
    assert_guest_list(guest, "sub\\*.*", DOS_FOLDER, ". .. ");
}

static void a_rehearsal_sees_its_changes_and_makes_none(void **state)
{
    struct guest *guest = *state;
    guest->options.rehearsal = true;
    for (int through = 0; through < 2; through++) {
        guest->options.write_through = through;
        change_files(guest);
        assert_changed(guest);
        uint16_t handle = guest_path_call(guest, 0x3D02, "dir\\to.txt", 0).ax;
        assert_false(DOS(guest, .ax = 0x5701, .bx = handle, .dx = 0x2821).carry);
        assert_false(DOS(guest, .ax = 0x3E00, .bx = handle).carry);
        g_autofree char *dated = host_path(guest, "c/from.txt");
        assert_true(host_file_at(dated).modified.tv_sec >
                    1000000000); /* the guest's date is in 2000 */
        assert_true(dos_held_back_changes(machine_dos(guest->machine)));
        assert_host_file(guest, "c/Old.txt", "old");
        assert_host_file(guest, "c/gone.txt", "gone");
        assert_host_file(guest, "overlay", NULL);
        guest_start(guest);
        assert_guest_list(guest, "*.*", DOS_FOLDER, "FROM.TXT GONE.TXT OLD.TXT SUB ");
        assert_false(dos_held_back_changes(machine_dos(guest->machine)));
    }
}

static void a_rehearsal_sets_no_older_copy_aside(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/a.txt", "first", -1);
    guest_start(guest);
    guest_save(guest, "a.txt", "guest's");
    g_usleep(20000); /* the host's file times are coarse */
    host_save(guest, "c/a.txt", "user's edit", -1);
    guest->options.rehearsal = true;
    guest_start(guest);
    assert_guest_file(guest, "a.txt", "user's edit");
    assert_host_file(guest, "overlay/a.txt", "guest's");
}

static void write_through_changes_the_folder(void **state)
{
    struct guest *guest = *state;
    guest->options.write_through = true;
    change_files(guest);
    assert_changed(guest);
    assert_string_equal(guest->notice_lines->str, "");
    assert_host_file(guest, "c/Old.txt", "changed");
    assert_host_file(guest, "c/gone.txt", NULL);
    assert_host_file(guest, "c/DIR/TO.TXT", "moved");
    assert_host_file(guest, "overlay", NULL);
}

static void a_later_edit_by_the_user_wins_and_loses_nothing(void **state)
{
    struct guest *guest = *state;
    change_files(guest);
    g_usleep(30000); /* file times come from a coarse clock */
    host_save(guest, "c/Old.txt", "edited", -1);
    host_save(guest, "c/gone.txt", "back", -1);
    guest_start(guest);
    assert_guest_file(guest, "old.txt", "edited");
    assert_guest_file(guest, "gone.txt", "back");
    assert_contains(guest->notice_lines->str, "overlay/.older.");
    char *older = strstr(guest->notice_lines->str, "overlay/.older.");
    assert_host_file(guest, g_strdelimit(older, "\n", '\0'), "changed");
}

static void a_change_of_permissions_is_no_edit(void **state)
{
    struct guest *guest = *state;
    change_files(guest);
    g_usleep(30000);
    const char *paths[] = {"c/Old.txt", "c/gone.txt", "c/sub"};
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
        g_autofree char *path = host_path(guest, paths[i]);
        assert_int_equal(chmod(path, 0700), 0);
    }
    guest_start(guest);
    assert_changed(guest);
}

static void an_overlay_that_only_hides_a_file_is_named(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/a", "a", -1);
    assert_false(guest_path_call(guest, 0x4100, "a", 0).carry);
    guest_start(guest);
    g_string_truncate(guest->notice_lines, 0);
    assert_guest_file(guest, "a", NULL);
    assert_contains(guest->notice_lines->str, guest->overlay);
}

static void neither_layer_shows_inside_the_other(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/mine", "mine", -1);
    guest->options.overlay = guest->root;
    guest_start(guest);
    assert_true(guest_path_call(guest, 0x3C00, "c\\mine", 0).carry);
    assert_host_file(guest, "c/mine", "mine");

    host_save(guest, "c/saved/own", "own", -1);
    g_autofree char *inner = host_path(guest, "c/saved");
    guest->options.overlay = inner;
    guest_start(guest);
    assert_guest_list(guest, "*.*", DOS_FOLDER, "MINE OWN ");
}

static void open_files_follow_copies_and_renames(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/a", "12", -1);
    uint16_t reader = guest_path_call(guest, 0x3D00, "a", 0).ax;
    DOS(guest, .ax = 0x3F00, .bx = reader, .cx = 1, .dx = AREA);
    guest_save(guest, "a", "xy");
    assert_int_equal(guest_rename(guest, "a", "b"), 0);
    DOS(guest, .ax = 0x3F00, .bx = reader, .cx = 1, .dx = AREA + 1);
    assert_string_equal(guest_text(guest, AREA), "1y");
}

static void no_path_or_link_leads_out(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "secret", "secret", -1);
    host_save(guest, "c2/secret", "secret", -1);
    host_save(guest, "c/sub/in", "in", -1);
    host_save(guest, "overlay/own", "own", -1);
    g_autofree char *secret = host_path(guest, "secret"), *pipe = host_path(guest, "c/pipe");
    assert_int_equal(mkfifo(pipe, 0600), 0);
    host_link(guest, "c/INSIDE", "sub/in");
    host_link(guest, "c/OUT", "../secret");
    host_link(guest, "c/UP", "..");
    host_link(guest, "c/BESIDE", "../c2");
    host_link(guest, "c/DANGLING", "../made");
    host_link(guest, "overlay/PLANTED", secret);
    const char *paths[] = {"..\\secret", "/../secret", "sub/../../secret", "...\\secret", secret,
                           "up\\secret", "out",        "beside/secret",    "dangling",    "planted",
                           "pipe",       ".. \\secret"};
    for (int through = 0; through < 2; through++) {
        guest->options.write_through = through;
        guest_start(guest);
        assert_guest_file(guest, "inside", "in");
        for (size_t i = 0; i < G_N_ELEMENTS(paths); i++) {
            assert_guest_file(guest, paths[i], NULL);
            DOS(guest, .ax = 0x3E00, .bx = guest_path_call(guest, 0x3C00, paths[i], 0).ax);
            guest_path_call(guest, 0x4100, paths[i], 0);
        }
    }
    assert_host_file(guest, "secret", "secret");
    assert_host_file(guest, "c2/secret", "secret");
    assert_host_file(guest, "made", NULL);
}

static void a_moved_link_is_checked_again(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "secret", "outer", -1);
    host_save(guest, "c/secret", "inner", -1);
    host_save(guest, "c/sub/a", "", -1);
    host_link(guest, "c/sub/link", "../secret");
    guest->options.write_through = true;
    guest_start(guest);
    assert_guest_file(guest, "sub\\link", "inner");
    assert_int_equal(guest_rename(guest, "sub\\link", "link"), 0);
    assert_guest_file(guest, "link", NULL);
}

static uint16_t write_last_byte(struct guest *guest, const char *path, uint32_t size)
{
    uint16_t file = guest_path_call(guest, 0x3C00, path, 0).ax;
    DOS(guest, .ax = 0x4200, .bx = file, .cx = (size - 1) >> 16, .dx = (uint16_t)(size - 1));
    return DOS(guest, .ax = 0x4000, .bx = file, .cx = 1).ax;
}

static void the_disk_fills_at_the_limits(void **state)
{
    struct guest *guest = *state;
    assert_int_equal(write_last_byte(guest, "a", DOS_MAX_FILE_SIZE + 1), 0);
    assert_contains(guest->notice_lines->str, "drive C: is full");
    for (int i = 0; i < DOS_MAX_GROWTH / DOS_MAX_FILE_SIZE; i++)
        assert_int_equal(write_last_byte(guest, (char[]){'a' + i, 0}, DOS_MAX_FILE_SIZE), 1);
    assert_int_equal(write_last_byte(guest, "z", 1), 0);
    guest_path_call(guest, 0x4100, "a", 0);
    assert_int_equal(write_last_byte(guest, "z", 1), 1);
}

static void an_overlay_that_cannot_be_made_is_named(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "overlay", "a file", -1);
    host_save(guest, "c/a", "a", -1);
    assert_int_equal(error_of(guest_path_call(guest, 0x3C00, "a", 0)), DOS_ACCESS_DENIED);
    assert_contains(guest->notice_lines->str, "--overlay");
    assert_guest_file(guest, "a", "a");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(the_overlay_keeps_changes_and_spares_the_folder),
        DRIVE_TEST(a_rehearsal_sees_its_changes_and_makes_none),
        DRIVE_TEST(a_rehearsal_sets_no_older_copy_aside),
        DRIVE_TEST(write_through_changes_the_folder),
        DRIVE_TEST(a_later_edit_by_the_user_wins_and_loses_nothing),
        DRIVE_TEST(a_change_of_permissions_is_no_edit),
        DRIVE_TEST(an_overlay_that_only_hides_a_file_is_named),
        DRIVE_TEST(neither_layer_shows_inside_the_other),
        DRIVE_TEST(open_files_follow_copies_and_renames),
        DRIVE_TEST(no_path_or_link_leads_out),
        DRIVE_TEST(a_moved_link_is_checked_again),
        DRIVE_TEST(the_disk_fills_at_the_limits),
        DRIVE_TEST(an_overlay_that_cannot_be_made_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
