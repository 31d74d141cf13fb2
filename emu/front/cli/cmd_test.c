/* emu13 test: unit tests for guest code. */
#include "emu/base/number.h"
#include "emu/front/cli/coverage.h"
#include "emu/front/cli/program.h"
#include "emu/target/needs.h"
#include "emu/tools/test/guest_test.h"

#define DEFAULT_PICTURE_FOLDER "test-failures"

static const struct cli_option options[] = {
    {.name = "filter",
     .letter = 'k',
     .kind = CLI_TEXT,
     .value = "TEXT",
     .help = "Run only the tests whose names contain TEXT, in which * and ? are wildcards"},
    {.name = "timeout",
     .kind = CLI_REAL,
     .value = "S",
     .help = "Fail a test after S emulated seconds (default " G_STRINGIFY(GUEST_TEST_SECONDS) ")"},
    {.name = "junit", .kind = CLI_OUTPUT, .value = "F.xml", .help = "Write the results as JUnit"},
    {.name = "pictures",
     .kind = CLI_FOLDER,
     .value = "DIR",
     .help = "Where a failed picture and its difference go (default " DEFAULT_PICTURE_FOLDER ")"},
    {.name = "update-frames",
     .kind = CLI_FLAG,
     .help = "Write the PNG of each frame assertion instead of comparing with it"},
    {.name = "verbose", .letter = 'v', .kind = CLI_FLAG, .help = "List the tests that pass too"},
    {0},
};

static const struct output_kind junit_kind = {"a JUnit file",
                                              "(<\\?xml[^>]*>)?\\s*<testsuites?\\b"};

struct totals {
    unsigned passed, failed, errors;
};

static const struct guest_test_result *result_at(const struct guest_test_report *report, size_t i)
{
    return &g_array_index(report->results, struct guest_test_result, i);
}

static void print_report(const struct guest_test_report *report, bool verbose)
{
    g_autofree char *machine = cli_machine_text(report->type, report->hz);
    printf("%s on %s\n", report->file, machine);
    for (size_t i = 0; i < report->results->len; i++) {
        const struct guest_test_result *result = result_at(report, i);
        if (result->failure)
            printf("FAIL %s\n  %s\n", result->name, result->failure);
        else if (verbose || result->notes->len)
            printf("ok   %s (%s clocks)\n", result->name, number_grouped(result->clocks).text);
        for (size_t n = 0; n < result->notes->len; n++)
            printf("  %s\n", (const char *)result->notes->pdata[n]);
    }
}

static json_t *result_json(const struct guest_test_result *result)
{
    return json_pack("{ss ss si sb sI ss? so}", "name", result->name, "file", result->at.file->name,
                     "line", result->at.line, "passed", !result->failure, "clocks",
                     (json_int_t)result->clocks, "failure", result->failure, "notes",
                     cli_json_lines(result->notes));
}

static json_t *reports_json(const GPtrArray *reports, struct totals totals, json_t *coverage)
{
    json_t *files = json_array();
    for (size_t i = 0; i < reports->len; i++) {
        const struct guest_test_report *report = reports->pdata[i];
        json_t *tests = json_array();
        for (size_t n = 0; n < report->results->len; n++)
            json_array_append_new(tests, result_json(result_at(report, n)));
        json_array_append_new(
            files, json_pack("{ss so? so ss*}", "file", report->file, "machine",
                             report->error ? NULL : cli_machine_json(report->type, report->hz),
                             "tests", tests, "error", report->error));
    }
    return json_pack("{si si si so so*}", "passed", totals.passed, "failed", totals.failed,
                     "errors", totals.errors, "files", files, "coverage", coverage);
}

struct file_run {
    struct guest_test_options options;
    const struct cli_coverage *coverage;
    struct guest_test_report *report;
    struct tally *tally;
};

static bool run_once(void *context, struct program *program, GError **error)
{
    struct file_run *run = context;
    const struct target target = program_target(program);
    if (!cli_coverage_observe(run->coverage, &target, &run->tally, error))
        return false;
    run->report = guest_test_run(program->source, program->machine, &run->options, error);
    program->has_budget = run->report && run->report->has_budget;
    return run->report;
}

static void forget_run(void *context)
{
    struct file_run *run = context;
    g_clear_pointer(&run->report, guest_test_report_free);
    g_clear_pointer(&run->tally, tally_free);
}

static struct guest_test_report *run_tests(const struct cli_args *args, struct program *program,
                                           const struct cli_coverage *coverage, GError **error)
{
    const char *pictures = cli_text(args, "pictures");
    struct file_run run = {.options =
                               {
                                   .filters = cli_list(args, "filter"),
                                   .seconds = cli_real(args, "timeout", GUEST_TEST_SECONDS),
                                   .include_dirs = cli_list(args, "include"),
                                   .picture_folder = pictures ? pictures : DEFAULT_PICTURE_FOLDER,
                                   .update_frames = cli_given(args, "update-frames"),
                               },
                           .coverage = coverage};
    g_autofree char *budget =
        g_strconcat("the clocks asserted in ", source_path(program->source), NULL);
    if (!program_measure(program, &(struct program_attempt){&run, run_once, forget_run}, error) ||
        (run.report->judged_budget &&
         !needs_check_budget(program->source, &program->launch.machine, budget, error)))
        forget_run(&run);
    else
        cli_coverage_add(coverage, run.tally);
    tally_free(run.tally);
    return run.report;
}

/* `programs` keeps the sources that the report points into. */
static struct guest_test_report *run_file(const struct cli_args *args, const char *path,
                                          GPtrArray *programs, const struct cli_coverage *coverage)
{
    const struct cli_launch launch = {
        .when_auto = MACHINE_LATER_START_OVER, .keep_stdin = true, .for_tests = true};
    g_autoptr(GError) error = NULL;
    struct program *program = cli_program_open(args, path, &launch, &error);
    struct guest_test_report *report = program ? run_tests(args, program, coverage, &error) : NULL;
    if (program) {
        g_ptr_array_add(programs, program);
        g_clear_pointer(&program->machine, machine_free);
    }
    if (!report) {
        cli_note("%s", error->message);
        return guest_test_report_error(path, error->message);
    }
    if (!cli_given(args, "json") && report->results->len)
        print_report(report, cli_given(args, "verbose"));
    return report;
}

static void print_totals(const struct cli_args *args, const GPtrArray *reports,
                         struct totals totals, const struct cli_coverage *coverage)
{
    if (cli_given(args, "json")) {
        cli_print_json(reports_json(reports, totals, cli_coverage_json(coverage)));
        return;
    }
    cli_coverage_print(coverage);
    if (totals.errors)
        printf("%u passed, %u failed, %u file%s could not run\n", totals.passed, totals.failed,
               totals.errors, totals.errors > 1 ? "s" : "");
    else
        printf("%u passed, %u failed\n", totals.passed, totals.failed);
}

static int execute(const struct cli_args *args, GError **error)
{
    g_autoptr(Output) junit = NULL;
    g_auto(CliCoverage) coverage = {0};
    if (!cli_open_output(args, "junit", &junit_kind, &junit, error) ||
        !cli_coverage_open(args, &coverage, error))
        return CLI_EXIT_ERROR;
    g_autoptr(GPtrArray) programs = g_ptr_array_new_with_free_func((GDestroyNotify)program_free);
    g_autoptr(GPtrArray) reports =
        g_ptr_array_new_with_free_func((GDestroyNotify)guest_test_report_free);
    struct totals totals = {0};
    for (const char *const *path = cli_operands(args); *path; path++) {
        struct guest_test_report *report = run_file(args, *path, programs, &coverage);
        g_ptr_array_add(reports, report);
        totals.passed += report->results->len - report->failed;
        totals.failed += report->failed;
        totals.errors += report->error != NULL;
    }
    if (totals.passed || totals.failed) {
        print_totals(args, reports, totals, &coverage);
    } else if (!totals.errors) {
        g_autofree char *message =
            g_strdup_printf("--filter: no test's name contains '%s'; --verbose alone lists them",
                            cli_text(args, "filter"));
        cli_note("%s", message);
        g_ptr_array_add(reports, guest_test_report_error("--filter", message));
        totals.errors++;
    }
    if (junit) {
        guest_test_write_junit(output_stream(junit), reports);
        if (!output_commit(junit, error))
            return CLI_EXIT_ERROR;
    }
    if (!cli_coverage_save(&coverage, error))
        return CLI_EXIT_ERROR;
    return totals.errors ? CLI_EXIT_ERROR : totals.failed ? CLI_EXIT_FAILED : CLI_EXIT_OK;
}

const struct cli_command cli_command_test = {
    .name = "test",
    .summary = "Run unit tests of 8086 code",
    .usage = "FILE.asm... [OPTIONS]",
    .description =
        "A file includes emu13.inc and holds TEST \"name\" blocks with ASSERT_EQ a, b and "
        "its kin. Each test starts from a fresh machine in mode 13h, with DS = ES = CS "
        "and interrupts off.\n"
        "The exit code is 1 if a test fails.",
    .examples = "emu13 test sprites.asm\n"
                "emu13 test tests/*.asm --filter clip --junit results.xml",
    .options = {options, cli_coverage_options, cli_machine_options, cli_source_options,
                cli_json_options},
    .least_operands = 1,
    .most_operands = CLI_ANY_NUMBER,
    .execute = execute,
};
