/* Runs each test from gap to gap. */
#include "emu/tools/test/guest_test.h"

#include <string.h>

#include "emu/base/text.h"
#include "emu/tools/test/course.h"
#include "emu/tools/test/suite.h"

/* The PSP's INT 20h, where the RET of a .COM program leads. */
enum { RETURN_IP = 0 };

enum outcome {
    GOES_ON,
    FAILED,
    REACHED_END,   /* the one that is written after its last gap */
    LEFT_EARLY,    /* for a routine that is written before some of its gaps */
    MET_OTHER_END, /* another test's start or end */
    RETURNED,
    EXITED,
    NEEDS_LATER_MACHINE
};

struct suite_run {
    struct suite *suite;
    struct trial trial;
    struct cpu *cpu;
    struct machine_hooks hooks, course_hooks;
    struct course course;
    uint16_t segment;
    const struct suite_test *test;
    size_t number; /* of the test, from 1 */
    uint16_t sp;   /* at its start */
};

/* The offset in the program's segment, whatever CS is. Too large if it lies outside. */
static uint32_t offset_now(const struct suite_run *run)
{
    return machine_linear(cpu_segment(run->cpu, CPU_CS), cpu_ip(run->cpu)) -
           machine_linear(run->segment, 0);
}

static struct suite_gap *gap_at(const struct suite_run *run, uint32_t offset)
{
    return g_hash_table_lookup(run->suite->gap_at, GUINT_TO_POINTER(offset));
}

static bool at_boundary(const struct suite_run *run)
{
    return run->test->boundary && offset_now(run) == run->test->boundary;
}

static enum outcome outcome_at_boundary(const struct suite_run *run)
{
    const struct suite_test *test = run->test;
    return run->suite->gaps[test->end - 1].record->gap < test->boundary ? REACHED_END : LEFT_EARLY;
}

/* Acts on the gaps at CS:IP, and steps over them. */
static enum outcome pass_gaps(struct suite_run *run)
{
    struct trial *trial = &run->trial;
    if (at_boundary(run) && !course_open_call(&run->course))
        return outcome_at_boundary(run);
    struct suite_gap *gap;
    while ((gap = gap_at(run, offset_now(run)))) {
        if (!gap->action)
            return gap->record->gap == run->test->own_end ? REACHED_END : MET_OTHER_END;
        gap->visitor = run->number;
        if (course_owns(&run->course, machine_linear(run->segment, gap->record->gap)))
            run->course.abandoned = 0;
        trial->record = gap->record;
        register_file_read(run->cpu, &trial->now);
        if (!trial_spend(trial, gap->record->operands->len) || !gap->action->act(trial))
            return FAILED;
        cpu_skip(run->cpu, RECORD_GAP_SIZE);
        if (at_boundary(run))
            return outcome_at_boundary(run);
    }
    return GOES_ON;
}

static enum outcome fail_stopped(struct suite_run *run, enum machine_stop stop)
{
    struct trial *trial = &run->trial;
    g_autofree char *message = NULL;
    uint32_t offset = offset_now(run);
    if (stop == MACHINE_STOP_LIMIT) {
        message = g_strdup_printf(
            "still running after %g s of emulated time, at %04X:%04X; --timeout allows more",
            trial->options->seconds, cpu_segment(run->cpu, CPU_CS), cpu_ip(run->cpu));
    } else if (stop == MACHINE_STOP_EXIT) {
        message = g_strdup_printf("the program exited with code %d before the test's end",
                                  machine_exit_code(trial->machine));
    } else {
        const struct machine_notice *notice = machine_stop_notice(trial->machine);
        offset = notice->address - machine_linear(run->segment, 0);
        message = g_strconcat(stop == MACHINE_STOP_STUCK ? "hangs: " : "", notice->text, NULL);
    }
    trial_fail_at(trial, offset, message);
    return FAILED;
}

static bool is_assertion(const struct suite_gap *gap)
{
    return gap->action->role == ACTION_ASSERTS;
}

/* A file may end as a program does, once its test's last assertion has run. */
static bool exited_when_done(const struct suite_run *run)
{
    const struct suite_gap *last = &run->suite->gaps[run->test->end - 1];
    return machine_exit_code(run->trial.machine) == 0 && last->action && is_assertion(last) &&
           last->visitor == run->number;
}

static enum outcome run_to_end(struct suite_run *run)
{
    struct machine *machine = run->trial.machine;
    const struct machine_limits limits = {.seconds = run->trial.options->seconds,
                                          .stop_when_stuck = true};
    enum outcome outcome;
    while ((outcome = pass_gaps(run)) == GOES_ON) {
        enum machine_stop stop = machine_run(machine, &limits);
        if (stop == MACHINE_STOP_LATER)
            return NEEDS_LATER_MACHINE;
        if (stop == MACHINE_STOP_RETURNED)
            return RETURNED;
        if (stop == MACHINE_STOP_EXIT && exited_when_done(run))
            return EXITED;
        if (stop != MACHINE_STOP_BREAKPOINT)
            return fail_stopped(run, stop);
    }
    return outcome;
}

/* Says why the way that the test ended proves nothing, or gives NULL. g_free() it. */
static char *doubt_ending(const struct suite_run *run, enum outcome outcome)
{
    const struct course *course = &run->course;
    bool leaves = outcome == RETURNED || outcome == EXITED;
    uint32_t call = course_open_call(course);
    if (!call && leaves)
        call = course->abandoned;
    if (call) {
        struct source_location at =
            trial_location(run->trial.source, call - machine_linear(run->segment, 0));
        return g_strdup_printf("the test ends here, though the call at %s:%u has not returned; "
                               "check that the routine has its RET, and that pushes and pops match",
                               at.file->name, at.line);
    }
    if (outcome == MET_OTHER_END ||
        !(course_owns(course, course->top) || (leaves && course->tail_jumped)))
        return g_strdup("the test ends here, outside its own code; CALL routines rather than jump "
                        "to them, and stay above END_TEST");
    if (outcome == RETURNED && (uint16_t)cpu_register(run->cpu, CPU_SP) != (uint16_t)(run->sp + 2))
        return g_strdup("the test's pushes and pops do not match at this RET");
    return NULL;
}

/* A jump may pass over an assertion, as in one arm of a branch. But a test proves nothing if it ran
 * none of its assertions, or left before some of them. */
static void check_unvisited(struct suite_run *run, enum outcome outcome)
{
    struct trial *trial = &run->trial;
    const struct suite_gap *first = &run->suite->gaps[run->test->first + 1];
    const struct suite_gap *end = &run->suite->gaps[run->test->end];
    const struct suite_gap *missed = NULL; /* the first since the last one that ran */
    bool any_ran = false;
    for (const struct suite_gap *gap = first; gap < end; gap++) {
        if (!is_assertion(gap))
            continue;
        if (gap->visitor == run->number) {
            any_ran = true;
            missed = NULL;
            continue;
        }
        missed = missed ? missed : gap;
        struct source_location at = trial_location(trial->source, gap->record->gap);
        trial_note(trial, "%s:%u: this assertion did not run", at.file->name, at.line);
    }
    bool early = outcome != REACHED_END && outcome != EXITED;
    if (!missed || (any_ran && !early))
        return;
    g_ptr_array_set_size(trial->result->notes, 0);
    trial_fail_at(
        trial, missed->record->gap,
        early ? "the test returned or jumped out before this assertion ran"
              : "none of the test's assertions ran; for a place not to be reached, use FAIL");
}

static void watch_boundary(const struct suite_run *run, bool set)
{
    uint16_t boundary = run->test->boundary;
    if (!boundary || gap_at(run, boundary))
        return;
    uint32_t address = machine_linear(run->segment, boundary);
    if (set)
        machine_mark(run->trial.machine, &run->hooks, address, 1, MACHINE_BREAK);
    else
        machine_unmark(run->trial.machine, &run->hooks, address, 1);
}

static enum outcome run_test(struct suite_run *run, struct guest_test_result *result)
{
    struct trial *trial = &run->trial;
    const struct record *start = run->suite->gaps[run->test->first].record;
    machine_call(trial->machine, &(struct machine_call){.cs = run->segment,
                                                        .ip = start->gap + RECORD_GAP_SIZE,
                                                        .return_ip = RETURN_IP,
                                                        .jumps = true});
    trial->result = result;
    trial->compared = 0;
    g_hash_table_remove_all(trial->stubs);
    g_clear_pointer(&trial->last_frame.pixels, g_free);
    register_file_read(run->cpu, &trial->now);
    action_checkpoint(trial);

    run->sp = (uint16_t)cpu_register(run->cpu, CPU_SP);
    course_begin(&run->course, &(struct target){trial->machine, trial->source, false},
                 machine_linear(run->segment, start->gap),
                 machine_linear(run->segment, run->test->own_end));
    watch_boundary(run, true);
    enum outcome outcome = run_to_end(run);
    watch_boundary(run, false);
    bool ended = outcome != FAILED && outcome != NEEDS_LATER_MACHINE;
    g_autofree char *doubt = ended ? doubt_ending(run, outcome) : NULL;
    if (doubt)
        trial_fail_at(trial, run->course.last - machine_linear(run->segment, 0), doubt);
    else if (ended)
        check_unvisited(run, outcome);
    result->clocks = cpu_clock(run->cpu) - trial->checkpoint.clock;
    result->seconds = machine_seconds(trial->machine);
    return outcome;
}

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

static void run_tests(struct suite_run *run, struct guest_test_report *report)
{
    struct trial *trial = &run->trial;
    g_autoptr(machine_snapshot_t) fresh = machine_save(trial->machine);
    GArray *tests = run->suite->tests;
    for (run->number = 1; run->number <= tests->len; run->number++) {
        run->test = &g_array_index(tests, struct suite_test, run->number - 1);
        const struct record *start = run->suite->gaps[run->test->first].record;
        g_autofree char *name = text_one_line(record_operand(start, 0)->text);
        if (!is_chosen(name, trial->options->filters))
            continue;
        struct guest_test_result result = {.name = g_steal_pointer(&name),
                                           .at = trial_location(trial->source, start->gap),
                                           .notes = g_ptr_array_new_with_free_func(g_free)};
        machine_reset(trial->machine, fresh);
        report->needs_later_machine = run_test(run, &result) == NEEDS_LATER_MACHINE;
        report->failed += result.failure != NULL;
        g_array_append_val(report->results, result);
        if (report->needs_later_machine)
            return;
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

    machine_prepare_fragment(machine);
    g_autoptr(GArray) port_writes = g_array_new(false, false, sizeof(struct port_write));
    g_autoptr(GHashTable) stubs =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_byte_array_unref);
    struct suite_run run = {.suite = suite,
                            .trial = {.source = source,
                                      .machine = machine,
                                      .options = options,
                                      .port_writes = port_writes,
                                      .stubs = stubs},
                            .cpu = machine_cpu(machine),
                            .segment = cpu_segment(machine_cpu(machine), CPU_CS)};
    /* Each of these slows the machine down, so a file gets only those that it needs. */
    run.hooks = (struct machine_hooks){
        .context = &run.trial,
        .stub_port = suite_uses(suite, "stub") ? port_apply_stub : NULL,
        .port = suite_uses(suite, "ports") ? port_log_write : NULL,
        .frame = suite_uses(suite, "last frame") ? picture_keep_frame : NULL};
    machine_add_hooks(machine, &run.hooks);
    run.course_hooks = (struct machine_hooks){.context = &run.course, .steps = course_observe};
    machine_add_hooks(machine, &run.course_hooks);
    for (size_t i = 0; i < suite->records->len; i++)
        machine_mark(machine, &run.hooks, machine_linear(run.segment, suite->gaps[i].record->gap),
                     1, MACHINE_BREAK);
    run_tests(&run, report);
    report->judged_budget = run.trial.read_clocks;

    machine_remove_hooks(machine, &run.hooks);
    machine_remove_hooks(machine, &run.course_hooks);
    g_free(run.trial.last_frame.pixels);
    return report;
}

void guest_test_report_free(struct guest_test_report *report)
{
    g_array_unref(report->results);
    g_free(report->file);
    g_free(report->error);
    g_free(report);
}
