/* Measures each target in turn, and starts over where a run shows that it must. */
#include "emu/tools/time/timing.h"

#include <inttypes.h>

#include "emu/base/number.h"
#include "emu/base/text.h"
#include "emu/target/choice.h"
#include "emu/target/needs.h"
#include "emu/tools/time/compare.h"

enum {
    CLOCKS_BETWEEN_PROGRESS = 50000000,
    PAGE = 0x100,
    STRING_BLOCK = 1024,
};

/* A routine that writes over itself is first moved out of the way, and then left to it. */
enum placement { PLACED_LOW, PLACED_HIGH, PLACED_FOR_GOOD };

struct entrant {
    struct routine *routine;
    struct stopwatch *stopwatch;
    enum placement placement;
};

struct contest {
    const struct timing_request *request;
    struct machine_config config;
    char *switched; /* the line that says why `config` is a later machine than was asked for */
    struct settings settings;
    struct timing_report *report;
    struct entrant *entrants;
};

char *timing_describe_input(const struct timing_report *report, const struct timing_run *run)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < report->setting_count; i++)
        if (report->settings[i].swept)
            g_string_append_printf(text, "%s%s=%" PRId64, text->len ? " " : "",
                                   report->settings[i].name, run->values[i]);
    return g_string_free(text, false);
}

static void blame_input(const struct contest *contest, const struct timing_run *run, GError **error)
{
    g_autofree char *input = timing_describe_input(contest->report, run);
    if (input[0])
        g_prefix_error(error, "with %s: ", input);
}

static enum stopwatch_outcome sweep(const struct contest *contest, struct stopwatch *stopwatch,
                                    struct timing_result *result, GError **error)
{
    uint64_t inputs = contest->settings.inputs;
    uint64_t total = 0;
    uint64_t reported = 0;
    for (struct timing_run run = {0}; run.input < inputs; run.input++) {
        enum stopwatch_outcome outcome = stopwatch_run(stopwatch, &run, error);
        if (outcome != STOPWATCH_DONE) {
            blame_input(contest, &run, error);
            return outcome;
        }
        if (run.input == 0 || run.clocks < result->least.clocks)
            result->least = run;
        if (run.input == 0 || run.clocks > result->most.clocks)
            result->most = run;
        total += run.clocks;
        if (contest->request->progress && total - reported > CLOCKS_BETWEEN_PROGRESS) {
            contest->request->progress(result->name, run.input + 1, inputs);
            reported = total;
        }
    }
    result->mean_clocks = (double)total / (double)inputs;
    return STOPWATCH_DONE;
}

static enum stopwatch_outcome measure(const struct contest *contest, size_t index, GError **error)
{
    struct entrant *entrant = &contest->entrants[index];
    struct timing_report *report = contest->report;
    struct timing_result *result = &report->results[index];
    stopwatch_free(entrant->stopwatch);
    struct stopwatch *stopwatch = entrant->stopwatch =
        stopwatch_new(contest->request, entrant->routine, entrant->placement != PLACED_FOR_GOOD);
    enum stopwatch_outcome outcome = stopwatch_prepare(stopwatch, &contest->config, error);
    if (!stopwatch->target.machine)
        return outcome;
    report->machine = machine_current_type(stopwatch->target.machine);
    report->hz = machine_hz(stopwatch->target.machine);
    report->frame_clocks = vga_geometry(machine_vga(stopwatch->target.machine)).frame_clocks;
    result->bytes = entrant->routine->original.bytes;
    if (outcome == STOPWATCH_DONE && report->inputs > 1)
        outcome = sweep(contest, stopwatch, result, error);
    if (outcome != STOPWATCH_DONE)
        return outcome;
    outcome = stopwatch_examine(stopwatch, &result->most, result, report->strings, error);
    blame_input(contest, &result->most, error);
    if (report->inputs == 1) {
        result->least = result->most;
        result->mean_clocks = (double)result->most.clocks;
    }
    return outcome;
}

/* DI starts at 0 with ES = CS, so a plain store loop would run over code at the usual origin. */
static void move_out_of_the_way(const struct contest *contest, struct entrant *entrant)
{
    const struct routine *old = entrant->routine;
    uint32_t origin =
        MIN((ROUTINE_STACK_FLOOR - old->image->len) / PAGE * PAGE, ROUTINE_HIGHEST_ORIGIN);
    g_autoptr(Routine) moved =
        entrant->placement == PLACED_LOW && origin > SOURCE_COM_ORIGIN
            ? routine_new(contest->request, old->target, &contest->settings, (uint16_t)origin, NULL)
            : NULL;
    if (moved && source_origin(moved->source) == origin) {
        g_clear_pointer(&entrant->stopwatch, stopwatch_free);
        routine_free(entrant->routine);
        entrant->routine = g_steal_pointer(&moved);
        entrant->placement = PLACED_HIGH;
        return;
    }
    g_autofree char *place = stopwatch_place(entrant->stopwatch, entrant->stopwatch->overwritten);
    stopwatch_note(
        contest->request,
        "%s: this code is written over while it is timed; unless that is meant, point DS "
        "or ES elsewhere, as with --set es=0x9000",
        place);
    entrant->placement = PLACED_FOR_GOOD;
}

/* All targets start over, so that no report mixes two machines. */
static void take_later_machine(struct contest *contest, const struct stopwatch *stopwatch)
{
    const struct machine *machine = stopwatch->target.machine;
    enum machine_id id = machine_needed(machine);
    contest->config.id =
        contest->request->has_budget ? needs_for_budget(stopwatch->target.source, id) : id;
    g_autofree char *need = stopwatch_describe(stopwatch, machine_stop_notice(machine));
    g_free(contest->switched);
    contest->switched = choice_starting_over(need, contest->config.id);
}

/* One target's `cpu` line says nothing of another's budget. */
static bool check_budgets(const struct contest *contest, GError **error)
{
    for (size_t i = 0; contest->request->has_budget && i < contest->report->result_count; i++) {
        g_autofree char *what =
            g_strconcat("the budget of ", contest->report->results[i].name, NULL);
        if (!needs_check_budget(contest->entrants[i].routine->source, &contest->config, what,
                                error))
            return false;
    }
    return true;
}

static bool measure_all(struct contest *contest, GError **error)
{
    for (size_t i = 0; i < contest->report->result_count;) {
        switch (measure(contest, i, error)) {
        case STOPWATCH_DONE:
            i++;
            break;
        case STOPWATCH_FAILED:
            return false;
        case STOPWATCH_LATER:
            take_later_machine(contest, contest->entrants[i].stopwatch);
            i = 0;
            break;
        case STOPWATCH_OVERWROTE:
            move_out_of_the_way(contest, &contest->entrants[i]);
            break;
        }
    }
    return true;
}

/* The graver verdict stays, with the first input that gave it. Takes `place` over. */
static void keep_verdict(const struct contest *contest, struct timing_match *match,
                         enum timing_verdict verdict, char *place, const struct timing_run *run)
{
    if (verdict > match->verdict) {
        g_autofree char *input = timing_describe_input(contest->report, run);
        g_autofree char *text = g_strdup_printf("%s%s%s", place, input[0] ? " with " : "", input);
        *match =
            (struct timing_match){verdict, g_string_chunk_insert(contest->report->strings, text)};
    }
    g_free(place);
}

static bool compare_with_first(const struct contest *contest, size_t index, GError **error)
{
    struct timing_result *result = &contest->report->results[index];
    struct timing_match *screen = &result->likeness.screen, *memory = &result->likeness.memory;
    uint64_t inputs = contest->settings.inputs, unreported = 0;
    g_autoptr(Comparison) comparison =
        comparison_new(contest->entrants[0].stopwatch, contest->entrants[index].stopwatch);
    struct timing_run run = {0};
    for (; run.input < inputs && MIN(screen->verdict, memory->verdict) < TIMING_DIFFERS;
         run.input++) {
        if (!comparison_run(comparison, &run, error))
            return false;
        char *place = NULL;
        if (screen->verdict < TIMING_DIFFERS) {
            enum timing_verdict verdict = comparison_of_screens(comparison, &place);
            keep_verdict(contest, screen, verdict, place, &run);
        }
        if (memory->verdict < TIMING_DIFFERS) {
            enum timing_verdict verdict = comparison_of_memory(comparison, &place);
            keep_verdict(contest, memory, verdict, place, &run);
        }
        unreported += run.clocks;
        if (contest->request->progress && unreported > CLOCKS_BETWEEN_PROGRESS) {
            contest->request->progress("comparing", run.input + 1, inputs);
            unreported = 0;
        }
    }
    result->likeness.inputs = run.input;
    return true;
}

static void note_uneven_repeats(const struct contest *contest, size_t index)
{
    const struct timing_result *result = &contest->report->results[index];
    const struct timing_repeats *repeats = &result->repeats;
    if (!repeats->uneven)
        return;
    stopwatch_note(contest->request,
                   "%s: the %s %s differ, from %s to %s clocks, and the first takes %s; each "
                   "starts with the registers and memory that the last one left",
                   result->name, number_grouped(contest->report->repeat).text,
                   contest->entrants[index].routine->calls > 1 ? "calls" : "copies",
                   number_grouped(repeats->least).text, number_grouped(repeats->most).text,
                   number_grouped(repeats->first).text);
}

static void note_unused_variables(const struct contest *contest)
{
    for (size_t s = 0; s < contest->settings.count; s++) {
        const char *name = contest->report->settings[s].name;
        bool used = contest->settings.all[s].which != NULL;
        for (size_t i = 0; i < contest->report->result_count && !used; i++)
            used = source_find_symbol(contest->entrants[i].routine->source, name, NULL) != NULL;
        if (!used)
            stopwatch_note(contest->request, "--set %s has no effect, as no source uses that name",
                           name);
    }
}

static void note_warnings(const struct timing_request *request, const struct routine *routine)
{
    const struct source *source = routine->source;
    for (const char *const *line = source_warnings(source); *line; line++)
        stopwatch_note(request, "%s", *line);
    uint32_t entry = routine->original.entry;
    const struct source_span *first = source_span_at(source, entry);
    const struct source_symbol *label = source_label_before(source, entry, SOURCE_LABEL);
    if (!routine->is_exe && !routine->target->label && first && first->data && label &&
        label->offset == entry)
        stopwatch_note(
            request,
            "%s:%u: the fragment starts with the data of %s, which runs as code; move it "
            "to the end, or name a label with FILE:LABEL",
            first->at.file->name, first->at.line, label->name);
}

static bool run_contest(struct contest *contest, const struct timing_target *targets,
                        GError **error)
{
    size_t count = contest->report->result_count;
    for (size_t i = 0; i < count; i++) {
        contest->entrants[i].routine =
            routine_new(contest->request, &targets[i], &contest->settings, 0, error);
        if (!contest->entrants[i].routine)
            return false;
    }
    for (size_t i = 0; i < count; i++)
        note_warnings(contest->request, contest->entrants[i].routine);
    bool measured = measure_all(contest, error);
    g_autofree char *reason = contest->switched;
    if (reason)
        stopwatch_note(contest->request, "%s", reason);
    if (!measured || !check_budgets(contest, error))
        return false;
    note_unused_variables(contest);
    for (size_t i = 0; i < count; i++)
        note_uneven_repeats(contest, i);
    for (size_t i = 1; i < count; i++)
        if (!compare_with_first(contest, i, error))
            return false;
    return true;
}

static struct timing_report *new_report(const struct contest *contest,
                                        const struct timing_target *targets, size_t count)
{
    struct timing_report *report = g_new(struct timing_report, 1);
    *report = (struct timing_report){
        .repeat = MAX(contest->request->repeat, 1),
        .inputs = contest->settings.inputs,
        .setting_count = contest->settings.count,
        .result_count = count,
        .results = g_new0(struct timing_result, count),
        .sources = g_ptr_array_new_with_free_func((GDestroyNotify)source_free),
        .strings = g_string_chunk_new(STRING_BLOCK),
    };
    for (size_t i = 0; i < report->setting_count; i++) {
        g_autofree char *typed = setting_name(&contest->settings.all[i]), *name = text_valid(typed);
        report->settings[i] = (struct timing_setting){g_string_chunk_insert(report->strings, name),
                                                      contest->settings.all[i].swept};
    }
    for (size_t i = 0; i < count; i++) {
        g_autofree char *name = g_utf8_make_valid(targets[i].name, -1);
        report->results[i].name = g_string_chunk_insert(report->strings, name);
    }
    return report;
}

struct timing_report *timing_measure(const struct timing_request *request,
                                     const struct timing_target *targets, size_t count,
                                     GError **error)
{
    struct contest contest = {.request = request, .config = request->machine};
    if (!settings_parse(request->settings, &contest.settings, error))
        return NULL;
    g_autoptr(TimingReport) report = contest.report = new_report(&contest, targets, count);
    g_autofree struct entrant *entrants = contest.entrants = g_new0(struct entrant, count);
    bool measured = run_contest(&contest, targets, error);
    for (size_t i = 0; i < count && entrants[i].routine; i++) {
        stopwatch_free(entrants[i].stopwatch);
        g_ptr_array_add(report->sources, g_steal_pointer(&entrants[i].routine->source));
        routine_free(entrants[i].routine);
    }
    return measured ? g_steal_pointer(&report) : NULL;
}

void timing_report_free(struct timing_report *report)
{
    for (size_t i = 0; i < report->result_count; i++)
        g_free(report->results[i].lines);

    g_free(report->results);
    g_ptr_array_unref(report->sources);
    g_string_chunk_free(report->strings);
    g_free(report);
}
