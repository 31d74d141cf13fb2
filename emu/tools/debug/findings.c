#include "emu/tools/debug/findings.h"

enum { REPLAYED_INSTRUCTIONS = 40000000 }; /* about a second of the host's time */
static const double PACE_SECONDS = 0.15;   /* of the host, over which the pace is judged */
static const double MOST_LOAD = 0.8;       /* the rest of the time is for the window */

struct finding {
    struct mistake mistake;
    uint64_t shown_at; /* a clock */
    bool told;
    bool undone; /* an edit came before it showed, and it has not shown since */
};

struct edit {
    struct checker_edit what;
    uint64_t clock;
};

static uint64_t now_of(const struct findings *findings)
{
    return machine_clocks(findings->target.machine);
}

static struct finding *finding_at(const struct findings *findings, unsigned index)
{
    return findings->found->pdata[index];
}

void findings_init(struct findings *findings, const struct target *target, struct past *past)
{
    *findings = (struct findings){.target = *target,
                                  .past = past,
                                  .found = g_ptr_array_new_with_free_func(g_free),
                                  .edits = g_array_new(false, false, sizeof(struct edit))};
}

void findings_clear(struct findings *findings)
{
    findings_turn_off(findings);
    g_ptr_array_unref(findings->found);
    g_array_unref(findings->edits);
}

/* ---- Taking them from the checker ---- */

static void take(struct findings *findings, const struct mistake *mistake, bool told)
{
    for (unsigned i = 0; i < findings->found->len; i++) {
        const struct finding *old = finding_at(findings, i);
        if (old->mistake.kind != mistake->kind ||
            old->mistake.guilty.address != mistake->guilty.address)
            continue;
        if (!old->undone)
            return;
        told |= old->mistake.guilty.clock == mistake->guilty.clock;
        g_ptr_array_remove_index(findings->found, i);
        break;
    }
    /* A fault stops the run by itself, with the same words. */
    bool only_listed = mistake->kind == MISTAKE_FAULT || mistake->cosmetic;
    const struct finding finding = {*mistake, now_of(findings), .told = told || only_listed};
    g_ptr_array_add(findings->found, g_memdup2(&finding, sizeof finding));
}

static void take_new(struct findings *findings, bool told)
{
    const GPtrArray *mistakes = checker_mistakes(findings->checker);
    for (; findings->taken < mistakes->len; findings->taken++)
        take(findings, mistakes->pdata[findings->taken], told);
}

static void follow_edit(struct findings *findings, const struct checker_edit *edit)
{
    checker_edited(findings->checker, edit);
    findings->taken = 0;
}

static uint64_t replay_start(const struct findings *findings)
{
    double instructions = (double)machine_instructions(findings->target.machine);
    double share = 1 - REPLAYED_INSTRUCTIONS / MAX(instructions, REPLAYED_INSTRUCTIONS);
    return MAX(past_start(findings->past), (uint64_t)(share * (double)now_of(findings)));
}

/* Takes a new checker through the latest part of the run. What shows before the clock `news_from`
 * is only listed. */
static void catch_up(struct findings *findings, uint64_t news_from)
{
    struct past *past = findings->past;
    const GArray *edits = findings->edits;
    uint64_t origin = now_of(findings);
    past_seek(past, replay_start(findings));
    findings->options.stop_at_each = true;
    findings->checker = checker_new(&findings->target, &findings->options);
    findings->finished = false;
    findings->taken = 0;
    enum machine_stop stop = MACHINE_STOP_LIMIT;
    for (unsigned next = 0;;) {
        uint64_t now = now_of(findings);
        for (; next < edits->len && g_array_index(edits, struct edit, next).clock <= now; next++) {
            const struct edit *edit = &g_array_index(edits, struct edit, next);
            if (edit->clock == now)
                follow_edit(findings, &edit->what);
        }
        take_new(findings, now < news_from);
        if (now >= past_end(past) || stop >= MACHINE_STOP_EXIT)
            break;
        stop = past_run(past, (struct machine_limits){.clocks = past_end(past)}, false);
    }
    past_seek(past, origin);
}

/* ---- Running ---- */

void findings_turn_on(struct findings *findings, double speed)
{
    findings->mode = FINDINGS_ON;
    findings->speed = speed;
}

void findings_turn_off(struct findings *findings)
{
    findings->mode = FINDINGS_OFF;
    g_clear_pointer(&findings->checker, checker_free);
}

void findings_prepare(struct findings *findings)
{
    if (findings->mode == FINDINGS_ON && !findings->checker)
        catch_up(findings, now_of(findings));
}

static bool is_news(const struct findings *findings, const struct finding *finding)
{
    return findings->mode != FINDINGS_OFF && !finding->told && !finding->undone;
}

enum machine_stop findings_run(struct findings *findings, struct machine_limits limits,
                               bool one_step)
{
    const struct machine *machine = findings->target.machine;
    for (unsigned i = 0; i < findings->found->len; i++) {
        const struct finding *finding = finding_at(findings, i);
        if (is_news(findings, finding) && finding->shown_at > now_of(findings))
            limits.clocks = MIN(limits.clocks ? limits.clocks : UINT64_MAX, finding->shown_at);
    }
    int64_t began = g_get_monotonic_time();
    findings->emulated_seconds -= machine_seconds(machine);
    enum machine_stop stop = past_run(findings->past, limits, one_step);
    findings->emulated_seconds += machine_seconds(machine);
    findings->host_seconds += (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;

    bool over = stop >= MACHINE_STOP_STUCK && now_of(findings) >= past_end(findings->past);
    if (over && findings->mode == FINDINGS_AT_END && !findings->checker)
        catch_up(findings, 0);
    if (over && findings->checker) {
        checker_finish(findings->checker, stop);
        findings->finished = true;
    }
    if (findings->checker)
        take_new(findings, false);
    return stop;
}

bool findings_give_way(struct findings *findings)
{
    if (findings->host_seconds < PACE_SECONDS)
        return false;
    bool behind = findings->host_seconds * findings->speed > MOST_LOAD * findings->emulated_seconds;
    findings->host_seconds = findings->emulated_seconds = 0;
    if (!behind || findings->mode != FINDINGS_ON)
        return false;
    findings_turn_off(findings);
    findings->mode = FINDINGS_AT_END;
    return true;
}

void findings_edited(struct findings *findings, const struct checker_edit *edit)
{
    uint64_t now = now_of(findings);
    GArray *edits = findings->edits;
    for (unsigned i = edits->len; i-- > 0;) {
        uint64_t clock = g_array_index(edits, struct edit, i).clock;
        if (clock > now || clock < past_start(findings->past))
            g_array_remove_index(edits, i);
    }
    g_array_append_val(edits, ((struct edit){*edit, now}));

    /* The user is not told again of a mistake that has begun and that the edit fails to mend. */
    for (unsigned i = findings->found->len; i-- > 0;) {
        struct finding *finding = finding_at(findings, i);
        finding->undone |= finding->shown_at > now || finding->mistake.guilty.clock >= now;
        if (finding->undone && (!finding->told || finding->mistake.guilty.clock > now))
            g_ptr_array_remove_index(findings->found, i);
    }
    if (now < past_end(findings->past) || findings->finished)
        g_clear_pointer(&findings->checker, checker_free);
    if (findings->checker) {
        follow_edit(findings, edit);
        take_new(findings, false);
    }
}

/* ---- Telling ---- */

const struct mistake *findings_due(const struct findings *findings)
{
    const struct mistake *first = NULL;
    for (unsigned i = 0; i < findings->found->len; i++) {
        const struct finding *finding = finding_at(findings, i);
        if (is_news(findings, finding) && finding->shown_at <= now_of(findings) &&
            (!first || finding->mistake.guilty.clock < first->guilty.clock))
            first = &finding->mistake;
    }
    return first;
}

void findings_told(struct findings *findings, const struct mistake *mistake)
{
    for (unsigned i = 0; i < findings->found->len; i++)
        finding_at(findings, i)->told |= &finding_at(findings, i)->mistake == mistake;
}

GPtrArray *findings_list(struct findings *findings)
{
    findings_prepare(findings);
    GPtrArray *list = g_ptr_array_new();
    for (unsigned i = 0; i < findings->found->len; i++) {
        if (!finding_at(findings, i)->undone)
            g_ptr_array_add(list, &finding_at(findings, i)->mistake);
    }
    return list;
}
