#include "emu/tools/conform/conform.h"

#include <inttypes.h>
#include <string.h>

#include "emu/base/file.h"
#include "emu/base/text.h"
#include "emu/tools/conform/pins.h"

enum { MOST_BYTES_SHOWN = 16 };

/* One file's run. */
struct run {
    const struct conform_options *options;
    struct conform_report *report;
    struct conform_file file;
    struct rig *rig;
    json_t *metadata; /* NULL for the 8086's tests */
    GArray *seen;     /* clocks */
    /* Of the present test: */
    GPtrArray *lines;
    struct chips_flags flags;
    unsigned wrong; /* as chips_explain() takes it */
    unsigned wrong_bytes;
};

static void clear_file(void *file)
{
    g_free(((struct conform_file *)file)->path);
}

static void clear_failure(void *item)
{
    struct conform_failure *failure = item;
    g_free(failure->file);
    g_free(failure->name);
    g_free(failure->bytes);
    g_ptr_array_unref(failure->lines);
}

struct conform_report *conform_report_new(void)
{
    struct conform_report *report = g_new0(struct conform_report, 1);
    report->files = g_array_new(false, false, sizeof(struct conform_file));
    g_array_set_clear_func(report->files, clear_file);
    report->failures = g_array_new(false, false, sizeof(struct conform_failure));
    g_array_set_clear_func(report->failures, clear_failure);
    report->differences = g_array_new(false, false, sizeof(struct conform_tally));
    return report;
}

void conform_report_free(struct conform_report *report)
{
    g_array_unref(report->files);
    g_array_unref(report->failures);
    g_array_unref(report->differences);
    g_free(report);
}

/* ---- Comparing ---- */

static char *hex_bytes(const uint8_t *bytes, size_t count)
{
    GString *text = g_string_new(count ? NULL : "nothing");
    for (size_t i = 0; i < MIN(count, MOST_BYTES_SHOWN); i++)
        g_string_append_printf(text, i ? " %02X" : "%02X", bytes[i]);
    return g_string_free(text, false);
}

static void compare_registers(struct run *run, const struct moo_test *test,
                              const struct rig_outcome *outcome)
{
    static const char *const names[MOO_REGISTER_COUNT] = {
        "AX", "BX", "CX", "DX", "CS", "SS", "DS", "ES", "SP", "BP", "SI", "DI", "IP", "FLAGS"};
    for (unsigned i = 0; i < MOO_REGISTER_COUNT; i++) {
        uint16_t value = outcome->registers[i], expected = test->final.registers[i];
        /* The 80286 went on to a HLT, which the recorder put wherever the instruction led. */
        if (i == MOO_IP && run->metadata && !outcome->halted)
            expected--;
        if (i == MOO_FLAGS)
            expected ^= run->flags.flipped;
        if (!((value ^ expected) & (i == MOO_FLAGS ? run->flags.defined : UINT16_MAX)))
            continue;
        run->wrong |= 1U << i;
        g_ptr_array_add(run->lines,
                        g_strdup_printf("%s is %04X, expected %04X (it was %04X)", names[i], value,
                                        expected, test->initial.registers[i]));
    }
}

static void note_wrong_byte(void *context, uint32_t address, uint8_t value, uint8_t expected)
{
    struct run *run = context;
    for (unsigned i = 0; run->flags.pushed && i < 2; i++) {
        if (address != run->flags.pushed_at[i])
            continue;
        expected ^= run->flags.flipped >> 8 * i;
        if (!((value ^ expected) & run->flags.defined >> 8 * i))
            return;
    }
    run->wrong |= CHIPS_MEMORY;
    if (run->wrong_bytes++ < MOST_BYTES_SHOWN)
        g_ptr_array_add(run->lines,
                        g_strdup_printf("[%05X] is %02X, expected %02X", address, value, expected));
}

/* Returns the first clock that differs, or -1. */
static int64_t compare_timing(struct run *run, const struct moo_test *test,
                              const struct rig_outcome *outcome)
{
    if (outcome->clocks != test->clocks.count)
        g_ptr_array_add(run->lines, g_strdup_printf("it took %" PRIu64 " clocks, expected %u",
                                                    outcome->clocks, test->clocks.count));
    if (!outcome->bus)
        return -1;
    struct moo_list queue = test->final.queue;
    if (outcome->queue_length != queue.count ||
        (queue.count && memcmp(outcome->queue, queue.items, queue.count) != 0)) {
        g_autofree char *held = hex_bytes(outcome->queue, outcome->queue_length);
        g_autofree char *expected = hex_bytes(queue.items, queue.count);
        g_ptr_array_add(run->lines,
                        g_strdup_printf("the queue holds %s, expected %s", held, expected));
    }
    pins_record(outcome->bus, run->seen);
    return pins_compare(test->clocks, run->seen, run->options->context, run->lines);
}

static char *vector_name(int vector)
{
    return vector == MOO_NO_EXCEPTION ? g_strdup("none") : g_strdup_printf("%d", vector);
}

static void compare_exception(struct run *run, int taken, int expected)
{
    if (taken == expected)
        return;
    run->wrong |= CHIPS_COURSE;
    g_autofree char *taken_name = vector_name(taken);
    g_autofree char *expected_name = vector_name(expected);
    g_ptr_array_add(run->lines, g_strdup_printf("the interrupt taken is %s, expected %s",
                                                taken_name, expected_name));
}

/* ---- Counting ---- */

static void count_difference(struct run *run, const struct chips_difference *difference)
{
    GArray *tallies = run->report->differences;
    unsigned i = 0;
    while (i < tallies->len &&
           g_array_index(tallies, struct conform_tally, i).difference != difference)
        i++;
    if (i == tallies->len)
        g_array_append_vals(tallies, &(struct conform_tally){difference, 0}, 1);
    g_array_index(tallies, struct conform_tally, i).count++;
    run->file.counts.different++;
}

static void count_failure(struct run *run, const struct moo_test *test, int64_t clock)
{
    enum { LONGEST_NAME = 80 };
    run->file.counts.failed++;
    if (run->report->failures->len >= run->options->most_failures)
        return;
    g_autofree char *name = g_strndup(test->name.count ? (const char *)test->name.items : "",
                                      MIN(test->name.count, LONGEST_NAME));
    struct conform_failure failure = {
        .file = g_strdup(run->file.path),
        .name = g_strescape(name, NULL),
        .bytes = hex_bytes(test->bytes.items, test->bytes.count),
        .index = test->index,
        .clock = clock,
        .lines = run->lines,
    };
    g_array_append_val(run->report->failures, failure);
    run->lines = g_ptr_array_new_with_free_func(g_free);
}

static void run_test(struct run *run, struct moo_test *test)
{
    enum { REAL_MODE_FLAGS = 0x0FFF }; /* the 80286's tests offer it bits that it cannot hold */
    g_ptr_array_set_size(run->lines, 0);
    run->wrong = run->wrong_bytes = 0;
    if (run->metadata) {
        test->initial.registers[MOO_FLAGS] &= REAL_MODE_FLAGS;
        test->final.registers[MOO_FLAGS] &= REAL_MODE_FLAGS;
        run->flags = chips_expect_flags(run->metadata, run->file.model, test);
    }
    struct rig_outcome outcome = rig_run(run->rig, test);
    *(outcome.took_fast_path ? &run->report->fast_path : &run->report->exact_path) += 1;
    if (!outcome.finished)
        g_ptr_array_add(run->lines, g_strdup("the core did not finish the instruction"));
    if (run->metadata)
        compare_exception(run, outcome.exception, test->exception);
    compare_registers(run, test, &outcome);
    rig_check_memory(run->rig, test, note_wrong_byte, run);
    int64_t clock = run->metadata ? -1 : compare_timing(run, test, &outcome);
    const struct chips_difference *difference =
        run->wrong && outcome.finished ? chips_explain(run->file.model, test, &outcome, run->wrong)
                                       : NULL;
    if (difference)
        count_difference(run, difference);
    else if (run->lines->len)
        count_failure(run, test, clock);
    else
        run->file.counts.passed++;
}

/* ---- Files ---- */

static bool choose_model(const char *path, enum moo_chip chip,
                         const struct conform_options *options, enum cpu_model *model,
                         GError **error)
{
    *model = options->model_given ? options->model : chip == MOO_8086 ? CPU_8086 : CPU_386;
    if ((chip == MOO_8086) == (*model == CPU_8086))
        return true;
    return base_fail(error, BASE_ERROR_INPUT, "%s holds tests of the %s", path,
                     chip == MOO_8086 ? "8086; leave --machine out"
                                      : "80286; use --machine 186, 386 or 686");
}

static bool run_tests(struct run *run, struct moo *moo, GError **error)
{
    GError *damage = NULL;
    struct moo_test test;
    while (moo_next(moo, &test, &damage)) {
        if (!run->options->one_test || test.index == run->options->test)
            run_test(run, &test);
    }
    if (damage)
        g_propagate_error(error, damage);
    return !damage;
}

bool conform_run_file(const char *path, const struct conform_options *options,
                      struct conform_report *report, GError **error)
{
    struct run run = {.options = options, .report = report, .flags.defined = UINT16_MAX};
    g_autoptr(Moo) moo = moo_open(path, error);
    if (!moo || !choose_model(path, moo_chip(moo), options, &run.file.model, error))
        return false;
    if (moo_chip(moo) == MOO_80286) {
        run.metadata = chips_read_metadata(path, error);
        if (!run.metadata)
            return false;
    }
    run.file.path = text_valid(path);
    run.rig = rig_new(run.file.model, moo_chip(moo), options->fast);
    run.seen = g_array_new(false, false, sizeof(struct moo_clock));
    run.lines = g_ptr_array_new_with_free_func(g_free);
    bool good = run_tests(&run, moo, error);
    g_array_append_val(report->files, run.file);
    report->counts.passed += run.file.counts.passed;
    report->counts.failed += run.file.counts.failed;
    report->counts.different += run.file.counts.different;
    g_ptr_array_unref(run.lines);
    g_array_unref(run.seen);
    rig_free(run.rig);
    json_decref(run.metadata);
    return good;
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

bool conform_find_files(const char *path, GPtrArray *files, GError **error)
{
    g_autofree char *found = file_find(path);
    if (!found || !g_file_test(found, G_FILE_TEST_IS_DIR)) {
        g_ptr_array_add(files, g_strdup(found ? found : path));
        return true;
    }
    g_autoptr(GDir) folder = g_dir_open(found, 0, error);
    if (!folder)
        return false;
    unsigned first = files->len;
    for (const char *name; (name = g_dir_read_name(folder));) {
        if (name[0] != '.' &&
            (file_has_extension(name, ".moo") || file_has_extension(name, ".moo.gz")))
            g_ptr_array_add(files, g_build_filename(found, name, NULL));
    }
    if (files->len == first)
        return base_fail(error, BASE_ERROR_INPUT,
                         "%s holds no .MOO or .MOO.gz file; name the folder that does", path);
    qsort(files->pdata + first, files->len - first, sizeof(char *), compare_paths);
    return true;
}
