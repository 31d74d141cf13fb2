#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "emu/base/file.h"
#include "emu/base/picture.h"

static const struct output_kind note_kind = {"a note", "old|new"};

/* Each test works in an empty folder. */
static int enter_folder(void **state)
{
    *state = g_dir_make_tmp("emu13-test-XXXXXX", NULL);
    return chdir(*state);
}

static int leave_folder(void **state)
{
    g_autofree char *folder = *state;
    g_autoptr(GDir) dir = g_dir_open(".", 0, NULL);
    for (const char *name; (name = g_dir_read_name(dir));)
        remove(name);
    return chdir("/") || rmdir(folder);
}

static unsigned count_files(void)
{
    g_autoptr(GDir) dir = g_dir_open(".", 0, NULL);
    unsigned count = 0;
    while (g_dir_read_name(dir))
        count++;
    return count;
}

static void assert_holds(const char *path, const char *text)
{
    g_autofree char *contents = NULL;
    assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    assert_string_equal(contents, text);
}

static void reads_in_any_case_up_to_a_limit(G_GNUC_UNUSED void **state)
{
    assert_true(g_file_set_contents("ŻÓŁW.ASM", "12345", -1, NULL));
    g_autoptr(GBytes) contents = file_read("./żółw.asm", 5, NULL);
    assert_string_equal(g_bytes_get_data(contents, NULL), "12345");
    g_autoptr(GError) large = NULL;
    g_autoptr(GError) endless = NULL;
    g_autoptr(GError) missing = NULL;
    assert_null(file_read("ŻÓŁW.ASM", 4, &large));
    assert_null(file_read("/dev/zero", 100, &endless));
    assert_null(file_read("ŻÓŁW.AS", 100, &missing));
    assert_int_equal(large->code, BASE_ERROR_LIMIT);
    assert_int_equal(endless->code, BASE_ERROR_LIMIT);
    assert_non_null(strstr(missing->message, "did you mean ŻÓŁW.ASM?"));
}

static void replaces_a_file_only_on_commit(G_GNUC_UNUSED void **state)
{
    assert_true(g_file_set_contents("real", "old", -1, NULL));
    assert_int_equal(chmod("real", 0640) | symlink("real", "link"), 0);
    g_autoptr(Output) output = output_open("link", &note_kind, NULL);
    fputs("new", output_stream(output));
    assert_holds("real", "old");
    assert_int_equal(count_files(), 2);
    assert_true(output_commit(output, NULL));
    assert_holds("real", "new");
    assert_int_equal(count_files(), 2);
    struct stat status;
    assert_int_equal(stat("real", &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

static void spares_a_file_that_turns_up_during_the_work(G_GNUC_UNUSED void **state)
{
    g_autoptr(Output) output = output_open("late", &note_kind, NULL);
    assert_true(g_file_set_contents("late", "mine", -1, NULL));
    assert_false(output_commit(output, NULL));
    assert_holds("late", "mine");
}

static void spares_an_input_of_its_own_kind(G_GNUC_UNUSED void **state)
{
    assert_true(g_file_set_contents("both", "old", -1, NULL));
    g_autoptr(Output) output = output_open("both", &note_kind, NULL);
    assert_non_null(output);
    assert_null(file_read("BOTH", 100, NULL));
    assert_false(output_commit(output, NULL));
    assert_null(output_open("./both", &note_kind, NULL));
    assert_holds("both", "old");
}

/* A cap on the size of files stands in for a disk that fills during the last copy. */
static void keeps_the_old_file_on_a_full_disk(G_GNUC_UNUSED void **state)
{
    assert_true(g_file_set_contents("report", "old", -1, NULL));
    g_autoptr(Output) output = output_open("report", &note_kind, NULL);
    fputs("much too long", output_stream(output));
    fflush(output_stream(output));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool committed = output_commit(output, NULL);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(committed);
    assert_holds("report", "old");
    assert_int_equal(count_files(), 1);
}

static void checks_the_path_first_and_writes_pipes_in_place(G_GNUC_UNUSED void **state)
{
    assert_null(output_open("no/such/folder", &note_kind, NULL));
    assert_null(output_open(".", &note_kind, NULL));
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    g_autofree char *writing = g_strdup_printf("/dev/fd/%d", ends[1]);
    g_autoptr(Output) output = output_open(writing, &note_kind, NULL);
    fputs("piped", output_stream(output));
    assert_true(output_commit(output, NULL));
    char text[8] = "";
    assert_int_equal(read(ends[0], text, sizeof text - 1), 5);
    assert_string_equal(text, "piped");
    close(ends[0]);
    close(ends[1]);
}

static void reads_back_a_picture(G_GNUC_UNUSED void **state)
{
    static const uint32_t pixels[] = {0x010203, 0xFF0080};
    g_autoptr(Output) output = output_open("a.png", &picture_kind, NULL);
    assert_true(picture_write(output, pixels, 1, 2, NULL));
    struct picture picture = picture_read("a.png", NULL);
    assert_true(picture.width == 1 && picture.height == 2);
    assert_memory_equal(picture.pixels, pixels, sizeof pixels);
    g_free(picture.pixels);
    assert_int_equal(truncate("a.png", 50), 0);
    assert_null(picture_read("a.png", NULL).pixels);
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(reads_in_any_case_up_to_a_limit),
        IN_FOLDER(replaces_a_file_only_on_commit),
        IN_FOLDER(spares_a_file_that_turns_up_during_the_work),
        IN_FOLDER(spares_an_input_of_its_own_kind),
        IN_FOLDER(keeps_the_old_file_on_a_full_disk),
        IN_FOLDER(checks_the_path_first_and_writes_pipes_in_place),
        IN_FOLDER(reads_back_a_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
