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

/* ---- One test, under another tool ---- */

struct guest_test {
    struct guest_test_options options;
    struct suite *suite;
    struct runner *run;
    struct guest_test_result result;
};

enum likeness { UNLIKE, LIKE_IN_PART, LIKE_IN_LINE, LIKE_BUT_FOR_CASE, ALIKE };

static unsigned line_of(const struct suite *suite, const struct source *source, size_t index)
{
    return trial_location(source, suite->gaps[suite_test(suite, index)->first].record->gap).line;
}

static enum likeness likeness_of(const char *name, unsigned line, const char *wanted)
{
    g_autofree char *number = g_strdup_printf("%u", line);
    return !strcmp(name, wanted)                             ? ALIKE
           : !g_ascii_strcasecmp(name, wanted)               ? LIKE_BUT_FOR_CASE
           : !strcmp(number, wanted)                         ? LIKE_IN_LINE
           : is_chosen(name, (const char *[]){wanted, NULL}) ? LIKE_IN_PART
                                                             : UNLIKE;
}

/* The indices of the tests that fit best, which is all of them if none fits. */
static GArray *find_tests(const struct suite *suite, const struct source *source,
                          const char *wanted, enum likeness *best)
{
    GArray *found = g_array_new(false, false, sizeof(size_t));
    *best = UNLIKE;
    for (size_t i = 0; i < suite->tests->len; i++) {
        g_autofree char *name = suite_test_name(suite, i);
        enum likeness likeness =
            wanted ? likeness_of(name, line_of(suite, source, i), wanted) : ALIKE;
        if (likeness > *best)
            g_array_set_size(found, 0);
        *best = MAX(*best, likeness);
        if (likeness == *best)
            g_array_append_val(found, i);
    }
    return found;
}

static bool choose_test(const struct suite *suite, const struct source *source, const char *wanted,
                        size_t *index, GError **error)
{
    enum { MOST_LISTED = 30 };
    enum likeness best;
    g_autoptr(GArray) found = find_tests(suite, source, wanted, &best);
    *index = g_array_index(found, size_t, 0);
    if (best != UNLIKE && found->len == 1)
        return true;
    g_autoptr(GString) list = g_string_new(NULL);
    for (size_t i = 0; i < MIN(found->len, MOST_LISTED); i++) {
        size_t listed = g_array_index(found, size_t, i);
        g_autofree char *name = suite_test_name(suite, listed);
        g_string_append_printf(list, "%s\"%s\" (line %u)", i ? ", " : "", name,
                               line_of(suite, source, listed));
    }
    if (found->len > MOST_LISTED)
        g_string_append(list, ", and more, which emu13 test --verbose lists");
    g_autofree char *count =
        best == UNLIKE ? g_strdup("no test") : g_strdup_printf("%u tests", found->len);
    g_autofree char *like = wanted ? g_strdup_printf(" like '%s'", wanted) : g_strdup("");
    return base_fail(error, BASE_ERROR_INPUT, "%s has %s%s; give --test a name or a line: %s",
                     source_path(source), count, like, list->str);
}

struct guest_test *guest_test_begin(const struct target *target, const char *name, bool checked,
                                    const char *const *include_dirs, GError **error)
{
    g_autoptr(Suite) suite = suite_read(target->source, error);
    size_t index;
    if (!suite || !choose_test(suite, target->source, name, &index, error))
        return NULL;
    struct guest_test *test = g_new0(struct guest_test, 1);
    test->options.include_dirs = include_dirs;
    test->options.unchecked = !checked;
    test->suite = g_steal_pointer(&suite);
    test->run = runner_new(test->suite, target, &test->options);
    runner_start(test->run, index, &test->result);
    return test;
}

void guest_test_free(struct guest_test *test)
{
    if (!test)
        return;
    runner_free(test->run);
    suite_free(test->suite);
    clear_result(&test->result);
    g_free(test);
}

const struct guest_test_result *guest_test_judge(struct guest_test *test, enum machine_stop stop)
{
    if (!runner_is_ended_by(test->run, stop))
        return NULL;
    g_ptr_array_set_size(test->result.notes, 0);
    runner_judge(test->run, stop);
    return &test->result;
}

struct companion guest_test_companion(struct guest_test *test)
{
    return runner_companion(test->run);
}
