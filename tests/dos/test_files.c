#include <string.h>

#include "tests/dos/calls.h"

static void handles_read_write_seek_and_cut(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/Data.bin", "0123456789", -1);
    uint16_t file = guest_path_call(guest, 0x3D02, "C:\\dATA.BIN", 0).ax;
    assert_int_equal(file, 5);
    uint16_t twin = DOS(guest, .ax = 0x4500, .bx = file).ax;
    assert_int_equal(DOS(guest, .ax = 0x4202, .bx = file, .cx = 0xFFFF, .dx = 0xFFFC).ax, 6);
    assert_int_equal(DOS(guest, .ax = 0x3F00, .bx = twin, .cx = 1, .dx = AREA).ax, 1);
    assert_string_equal(guest_text(guest, AREA), "6");
    assert_int_equal(DOS(guest, .ax = 0x4400, .bx = file).dx, 0x42);
    DOS(guest, .ax = 0x3E00, .bx = twin);
    DOS(guest, .ax = 0x4000, .bx = file, .cx = 1, .dx = AREA);
    DOS(guest, .ax = 0x4000, .bx = file, .cx = 0);
    assert_guest_file(guest, "data.bin", "01234566");
    assert_int_equal(error_of(DOS(guest, .ax = 0x3E00, .bx = twin)), DOS_BAD_HANDLE);
}

static void a_file_can_be_read_into_video_memory(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/a", "\1\2", -1);
    /* Sets mode 13h, opens the file named at 200h, and reads it to A000:0000. */
    const char code[] = "\xB0\x13\xCD\x10\xB8\0\x3D\xBA\0\2\xCD\x21\x93\xB8\0\xA0\x8E\xD8\x31\xD2"
                        "\xB4\x3F\xCD\x21\xC3";
    assert_null(guest_load(guest, "a.com", code, sizeof code));
    guest_put(guest, 0x200, "a");
    assert_int_equal(guest_run(guest), MACHINE_STOP_EXIT);
    assert_int_equal(machine_peek16(guest->machine, MACHINE_VIDEO_START), 0x0201);
}

static void errors_have_their_codes(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/sub/a.txt", "a", -1);
    static const struct {
        const char *path;
        uint16_t ax;
        unsigned error;
    } cases[] = {
        {"none", 0x3D00, DOS_FILE_NOT_FOUND},
        {"no\\a.txt", 0x3D00, DOS_PATH_NOT_FOUND},
        {"a:x", 0x3D00, DOS_PATH_NOT_FOUND},
        {"sub", 0x3D00, DOS_ACCESS_DENIED},
        {"sub/a.txt", 0x3D03, DOS_BAD_ACCESS},
        {"sub/a.txt", 0x5B00, DOS_FILE_EXISTS},
        {"a*.txt", 0x3C00, DOS_PATH_NOT_FOUND},
        {"sub", 0x3900, DOS_ACCESS_DENIED},
        {"sub", 0x3A00, DOS_ACCESS_DENIED},
        {"sub/a.txt", 0x3B00, DOS_PATH_NOT_FOUND},
        {"sub", 0x4100, DOS_ACCESS_DENIED},
        {"no\\*.*", 0x4E00, DOS_PATH_NOT_FOUND},
        {"sub\\a.txt\\b", 0x3C00, DOS_PATH_NOT_FOUND},
        {"", 0x3D00, DOS_PATH_NOT_FOUND},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_int_equal(error_of(guest_path_call(guest, cases[i].ax, cases[i].path, 0)),
                         cases[i].error);
    uint16_t file = guest_path_call(guest, 0x3D00, "sub/a.txt", 0).ax;
    assert_int_equal(error_of(DOS(guest, .ax = 0x4000, .bx = file, .cx = 1)), DOS_ACCESS_DENIED);
    guest_path_call(guest, 0x4301, "sub/a.txt", DOS_READ_ONLY);
    assert_int_equal(guest_path_call(guest, 0x4300, "sub/a.txt", 0).cx, DOS_READ_ONLY);
    assert_int_equal(error_of(guest_path_call(guest, 0x4100, "sub/a.txt", 0)), DOS_ACCESS_DENIED);
    assert_host_file(guest, "overlay", NULL);
}

static int open_until_refused(struct guest *guest)
{
    int count = 0;
    struct regs regs;
    while (!(regs = guest_path_call(guest, 0x3D00, "nul", 0)).carry)
        count++;
    assert_int_equal(regs.ax, DOS_TOO_MANY_FILES);
    return count;
}

static void handles_are_limited(void **state)
{
    assert_int_equal(open_until_refused(*state), 15);
    DOS(*state, .ax = 0x4A00, .bx = 0x1000);
    assert_false(DOS(*state, .ax = 0x6700, .bx = 1000).carry);
    assert_int_equal(open_until_refused(*state), DOS_MAX_OPEN_FILES - 20);
}

static void folders_are_made_entered_and_removed(void **state)
{
    struct guest *guest = *state;
    assert_false(guest_path_call(guest, 0x3900, "one", 0).carry);
    assert_false(guest_path_call(guest, 0x3900, "one/two", 0).carry);
    assert_false(guest_path_call(guest, 0x3B00, "one\\.\\two", 0).carry);
    DOS(guest, .ax = 0x4700, .si = AREA);
    assert_string_equal(guest_text(guest, AREA), "ONE\\TWO");
    guest_save(guest, "..\\up", "u");
    assert_guest_file(guest, "\\one\\up", "u");
    assert_int_equal(error_of(guest_path_call(guest, 0x3A00, "\\one\\two", 0)), DOS_CURRENT_FOLDER);
    guest_path_call(guest, 0x3B00, "..", 0);
    assert_false(guest_path_call(guest, 0x3A00, "two", 0).carry);
    assert_guest_list(guest, "*.*", DOS_FOLDER, ". .. UP ");
}

static void searches_match_as_in_dos(void **state)
{
    struct guest *guest = *state;
    const char *names[] = {"c/b.txt", "c/A.TXT", "c/ab.c", "c/plain", "c/sub/x", "c/.hidden"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++)
        host_save(guest, names[i], "12345", -1);
    assert_guest_list(guest, "*.*", 0, "A.TXT AB.C B.TXT PLAIN ");
    assert_guest_list(guest, "*", DOS_FOLDER, "PLAIN SUB ");
    assert_guest_list(guest, "a?.*", 0, "A.TXT AB.C ");
    assert_guest_list(guest, "*.*", DOS_VOLUME, "");
    assert_guest_list(guest, "sub\\x", 0, "X ");
    assert_memory_equal(guest_text(guest, AREA + 0x15), "\x20\0\0\x21\x14\5\0\0\0", 9);
}

static void a_search_survives_other_searches_and_deletion(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/sub/a", "", -1);
    host_save(guest, "c/sub/b", "", -1);
    DOS(guest, .ax = 0x1A00, .dx = OTHER);
    guest_path_call(guest, 0x4E00, "sub\\*.*", 0);
    guest_path_call(guest, 0x4100, "sub\\a", 0);
    assert_guest_list(guest, "*.*", DOS_FOLDER, "SUB ");
    DOS(guest, .ax = 0x1A00, .dx = OTHER);
    assert_false(DOS(guest, .ax = 0x4F00).carry);
    assert_string_equal(guest_text(guest, OTHER + 0x1E), "B");
}

static void long_names_work_in_full_and_by_alias(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/sprites_one.bin", "1", -1);
    host_save(guest, "c/sprites_two.bin", "2", -1);
    host_save(guest, "c/my d\xC3\xA9mo.data", "3", -1);
    assert_guest_file(guest, "SPRITES_two.bin", "2");
    assert_guest_file(guest, "my d\xC3\xA9mo.data", "3");
    assert_false(guest_path_call(guest, 0x4E00, "sprites_one.bin", 0).carry);
    g_autofree char *alias = g_strdup(guest_text(guest, 0x80 + 0x1E));
    assert_true(g_pattern_match_simple("SPR~????.BIN", alias));
    assert_guest_file(guest, alias, "1");
    guest_save(guest, "highscores.text", "4");
    assert_guest_file(guest, "HIGHSCOR.TEX", "4");
    assert_guest_file(guest, "highscores.text", "4");
}

static void temporary_and_extended_opens_say_what_they_did(void **state)
{
    struct guest *guest = *state;
    assert_false(guest_path_call(guest, 0x5A00, "\\", 0).carry);
    assert_false(guest_path_call(guest, 0x5A00, "\\", 0).carry);
    assert_string_equal(guest_text(guest, NAME), "\\TMP00001");
    guest_put(guest, NAME, "new");
    assert_int_equal(DOS(guest, .ax = 0x6C00, .bx = 2, .dx = 0x11, .si = NAME).cx, 2);
    assert_int_equal(DOS(guest, .ax = 0x6C00, .bx = 2, .dx = 0x11, .si = NAME).cx, 1);
    assert_int_equal(DOS(guest, .ax = 0x6C00, .bx = 2, .dx = 0x12, .si = NAME).cx, 3);
}

static uint8_t fcb_call(struct guest *guest, uint8_t call)
{
    return (uint8_t)DOS(guest, .ax = call << 8, .cx = 2, .dx = OTHER).ax;
}

static void file_control_blocks_move_records(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/in.dat", "abcdefg", -1);
    DOS(guest, .ax = 0x1A00, .dx = guest_put(guest, AREA, "....."));
    DOS(guest, .ax = 0x2900, .si = guest_put(guest, NAME, "in.dat"), .di = OTHER);
    assert_int_equal(fcb_call(guest, 0x0F), 0);
    assert_memory_equal(guest_text(guest, OTHER + 0x0E), "\x80\0\7\0\0\0", 6);
    machine_poke16(guest->machine, psp_address(OTHER + 0x0E), 2);
    assert_int_equal(fcb_call(guest, 0x14), 0);
    fcb_call(guest, 0x24);
    assert_int_equal(fcb_call(guest, 0x27), 0);
    assert_string_equal(guest_text(guest, AREA), "cdef.");
    assert_int_equal(fcb_call(guest, 0x21), 3);
    assert_memory_equal(guest_text(guest, AREA), "g\0ef", 4);
    assert_int_equal(DOS(guest, .ax = 0x1500, .dx = OTHER, .di = guest_put(guest, AREA, "XY")).ax,
                     0x1500);
    assert_int_equal(fcb_call(guest, 0x14), 1);
    assert_guest_file(guest, "in.dat", "abcdefXY");
}

static void file_control_blocks_find_rename_and_delete(void **state)
{
    struct guest *guest = *state;
    host_save(guest, "c/a.dat", "", -1);
    host_save(guest, "c/b.dat", "", -1);
    guest_put(guest, OTHER, "\3????????DAT.....????????BAK");
    assert_int_equal(fcb_call(guest, 0x17), 0);
    assert_int_equal(fcb_call(guest, 0x11), 0xFF);
    guest_put(guest, OTHER, "\3????????BAK");
    assert_true(fcb_call(guest, 0x11) == 0 && fcb_call(guest, 0x12) == 0);
    assert_memory_equal(guest_text(guest, 0x80), "\3B       BAK", 12);
    assert_int_equal(fcb_call(guest, 0x13), 0);
    assert_guest_list(guest, "*.*", 0, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        DRIVE_TEST(handles_read_write_seek_and_cut),
        DRIVE_TEST(a_file_can_be_read_into_video_memory),
        DRIVE_TEST(errors_have_their_codes),
        DRIVE_TEST(handles_are_limited),
        DRIVE_TEST(folders_are_made_entered_and_removed),
        DRIVE_TEST(searches_match_as_in_dos),
        DRIVE_TEST(a_search_survives_other_searches_and_deletion),
        DRIVE_TEST(long_names_work_in_full_and_by_alias),
        DRIVE_TEST(temporary_and_extended_opens_say_what_they_did),
        DRIVE_TEST(file_control_blocks_move_records),
        DRIVE_TEST(file_control_blocks_find_rename_and_delete),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
