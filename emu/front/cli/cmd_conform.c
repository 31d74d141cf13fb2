/* emu13 conform: the core against recordings of real chips. */
#include "emu/tools/conform/conform.h"

#include <inttypes.h>
#include <stdio.h>

#include "emu/front/cli/cli.h"

enum { DEFAULT_CONTEXT = 4, DEFAULT_FAILURES = 10 };

/* From CPU_8086 on, in the order of enum cpu_model. */
static const char *const MACHINES[] = {"8086", "186", "386", "686", NULL};

static const struct cli_option OPTIONS[] = {
    {.name = "machine",
     .kind = CLI_CHOICE,
     .value = "NAME",
     .choices = MACHINES,
     .help = "The processor for 80286 tests: 186, 386 (the default) or 686"},
    {.name = "fast",
     .help = "Check results and clock totals through the fast path, with its cache warm"},
    {.name = "test",
     .kind = CLI_INTEGER,
     .value = "N",
     .most = UINT32_MAX,
     .help = "Run only the test with this index in each file"},
    {.name = "failures",
     .kind = CLI_INTEGER,
     .value = "N",
     .help = "Describe the first N failures (default 10); all are counted"},
    {.name = "context",
     .kind = CLI_INTEGER,
     .value = "N",
     .most = UINT32_MAX,
     .help = "Show N clocks on either side of the first that differs (default 4)"},
    {0},
};

static void print_failure(const struct conform_failure *failure)
{
    printf("%s, test %u: %s (%s)\n", failure->file, failure->index, failure->name, failure->bytes);
    for (unsigned i = 0; i < failure->lines->len; i++)
        printf("  %s\n", (const char *)failure->lines->pdata[i]);
    putchar('\n');
}

static void print_text(const struct conform_report *report, bool fast)
{
    for (unsigned i = 0; i < report->failures->len; i++)
        print_failure(&g_array_index(report->failures, struct conform_failure, i));
    for (unsigned i = 0; i < report->files->len; i++) {
        const struct conform_file *file = &g_array_index(report->files, struct conform_file, i);
        if (file->counts.failed)
            printf("%s: %" PRIu64 " failed\n", file->path, file->counts.failed);
    }
    if (report->counts.different)
        printf("%" PRIu64 " not counted, because the chips differ:\n", report->counts.different);
    for (unsigned i = 0; i < report->differences->len; i++) {
        const struct conform_tally *tally =
            &g_array_index(report->differences, struct conform_tally, i);
        printf("%7" PRIu64 "  %s: %s\n", tally->count, tally->difference->name,
               tally->difference->reason);
    }
    if (fast)
        printf("%" PRIu64 " took the fast path, %" PRIu64 " the exact path\n", report->fast_path,
               report->exact_path);
    printf("%" PRIu64 " passed, %" PRIu64 " failed\n", report->counts.passed,
           report->counts.failed);
}

static json_t *counts_json(struct conform_counts counts)
{
    return json_pack("{sIsIsI}", "passed", (json_int_t)counts.passed, "failed",
                     (json_int_t)counts.failed, "different", (json_int_t)counts.different);
}

static json_t *file_json(const void *item)
{
    const struct conform_file *file = item;
    json_t *object =
        json_pack("{ssss}", "file", file->path, "machine", MACHINES[file->model - CPU_8086]);
    json_object_update_new(object, counts_json(file->counts));
    return object;
}

static json_t *failure_json(const void *item)
{
    const struct conform_failure *failure = item;
    json_t *lines = json_array();
    for (unsigned i = 0; i < failure->lines->len; i++)
        json_array_append_new(lines, json_string(failure->lines->pdata[i]));
    return json_pack("{sssIssssso?so}", "file", failure->file, "index", (json_int_t)failure->index,
                     "name", failure->name, "bytes", failure->bytes, "clock",
                     failure->clock < 0 ? NULL : json_integer(failure->clock), "details", lines);
}

static json_t *tally_json(const void *item)
{
    const struct conform_tally *tally = item;
    return json_pack("{sssssI}", "name", tally->difference->name, "reason",
                     tally->difference->reason, "count", (json_int_t)tally->count);
}

static json_t *list_json(GArray *items, json_t *(*convert)(const void *item))
{
    json_t *list = json_array();
    for (size_t i = 0; i < items->len; i++)
        json_array_append_new(list, convert(items->data + i * g_array_get_element_size(items)));
    return list;
}

static json_t *report_json(const struct conform_report *report)
{
    json_t *object = counts_json(report->counts);
    json_object_update_new(object,
                           json_pack("{sIsIsososo}", "fast_path", (json_int_t)report->fast_path,
                                     "exact_path", (json_int_t)report->exact_path, "differences",
                                     list_json(report->differences, tally_json), "failures",
                                     list_json(report->failures, failure_json), "files",
                                     list_json(report->files, file_json)));
    return object;
}

static bool run_files(const char *const *paths, const struct conform_options *options,
                      struct conform_report *report, GError **error)
{
    g_autoptr(GPtrArray) files = g_ptr_array_new_with_free_func(g_free);
    for (; *paths; paths++) {
        if (!conform_find_files(*paths, files, error))
            return false;
    }
    for (unsigned i = 0; i < files->len; i++) {
        if (!conform_run_file(files->pdata[i], options, report, error))
            return false;
    }
    if (report->fast_path + report->exact_path)
        return true;
    return base_fail(error, BASE_ERROR_INPUT, "%s",
                     options->one_test ? "no test has that index; give a lower one to --test"
                                       : "the files hold no test; fetch them again");
}

static int execute(const struct cli_args *args, GError **error)
{
    const struct conform_options options = {
        .model_given = cli_given(args, "machine"),
        .model = CPU_8086 + cli_integer(args, "machine", 0),
        .fast = cli_given(args, "fast"),
        .one_test = cli_given(args, "test"),
        .test = (uint32_t)cli_integer(args, "test", 0),
        .context = (uint32_t)cli_integer(args, "context", DEFAULT_CONTEXT),
        .most_failures = cli_integer(args, "failures", DEFAULT_FAILURES),
    };
    g_autoptr(ConformReport) report = conform_report_new();
    if (!run_files(cli_operands(args), &options, report, error))
        return CLI_EXIT_ERROR;
    if (cli_given(args, "json"))
        cli_print_json(report_json(report));
    else
        print_text(report, options.fast);
    return report->counts.failed ? CLI_EXIT_FAILED : CLI_EXIT_OK;
}

const struct cli_command cli_command_conform = {
    .name = "conform",
    .summary = "Check the processor against recordings of real chips",
    .usage = "DIR|FILE.MOO.gz... [OPTIONS]",
    .description =
        "Runs the MOO files of github.com/SingleStepTests/8086 and compares registers, all flags, "
        "memory, the queue, and on every clock the T-state, bus status, address, data and queue "
        "operation. A failure shows the first clock that differs.\n"
        "Files of SingleStepTests/80286 check the results of the 186 or the 386, with the flag "
        "masks "
        "of the metadata.json beside them. Known differences between the chips are counted apart.\n"
        "The last line is 'N passed, N failed'. The exit code is 1 if a test failed.",
    .examples = "emu13 conform ../shared/cpu-tests/8086\n"
                "emu13 conform --machine 186 ../shared/cpu-tests/80286\n"
                "emu13 conform --test 12 --context 50 F7.6.MOO.gz",
    .options = {OPTIONS, cli_json_options},
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .execute = execute,
};
