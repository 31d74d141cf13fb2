/* Chooses tests by their names, and runs them. */
#include "emu/tools/test/guest_test.h"

#include <string.h>

#include "emu/base/text.h"
#include "emu/tools/test/runner.h"

static bool is_chosen(const char *name, const char *const *filters)
{
    if (!filters || !*filters)
        return true;
    g_autofree char *folded = g_utf8_casefold(name, -1);
    for (; *filters; filters++) {
        g_autofree char *valid = text_valid(*filters), *part = g_utf8_casefold(valid, -1);
        g_autofree char *pattern = g_strconcat("*", part, "*", NULL);
        if (g_pattern_match_simple(pattern, folded))
            return true;
    }
    return false;
}

static void run_tests(struct runner *run, struct guest_test_report *report)
{
    struct machine *machine = run->trial.machine;
    const struct guest_test_options *options = run->trial.options;
    const struct machine_limits limits = {.seconds = options->seconds, .stop_when_stuck = true};
    g_autoptr(machine_snapshot_t) fresh = machine_save(machine);
    for (size_t i = 0; i < run->suite->tests->len && !report->needs_later_machine; i++) {
        g_autofree char *name = suite_test_name(run->suite, i);
        if (!is_chosen(name, options->filters))
            continue;
        struct guest_test_result result;
        machine_reset(machine, fresh);
        runner_start(run, i, &result);
        enum machine_stop stop = machine_run(machine, &limits);
        runner_judge(run, stop);
        report->needs_later_machine = stop == MACHINE_STOP_LATER;
        report->failed += result.failure != NULL;
        g_array_append_val(report->results, result);
    }
}

static void clear_result(void *element)
{
    struct guest_test_result *result = element;
    g_free(result->name);
    g_free(result->failure);
    g_ptr_array_unref(result->notes);
}

static struct guest_test_report *new_report(const char *file)
{
    struct guest_test_report *report = g_new0(struct guest_test_report, 1);
    report->file = text_valid(file);
    report->results = g_array_new(false, false, sizeof(struct guest_test_result));
    g_array_set_clear_func(report->results, clear_result);
    return report;
}

struct guest_test_report *guest_test_report_error(const char *file, const char *message)
{
    struct guest_test_report *report = new_report(file);
    report->error = text_one_line(message);
    return report;
}

struct guest_test_report *guest_test_run(const struct source *source, struct machine *machine,
                                         const struct guest_test_options *options, GError **error)
{
    g_autoptr(Suite) suite = suite_read(source, error);
    if (!suite)
        return NULL;
    struct guest_test_report *report = new_report(source_file(source, 0)->name);
    report->type = machine_current_type(machine);
    report->hz = machine_hz(machine);
    report->has_budget = suite_has_budget(suite);

    struct runner *run = runner_new(suite, &(struct target){machine, source, false}, options);
    run_tests(run, report);
    report->judged_budget = run->trial.read_clocks;
    runner_free(run);
    return report;
}

void guest_test_report_free(struct guest_test_report *report)
{
    g_array_unref(report->results);
    g_free(report->file);
    g_free(report->error);
    g_free(report);
}
