#include "emu/tools/profile/formats.h"

static json_t *named_clocks(const uint64_t *clocks, const struct profile_name *names, int count)
{
    json_t *object = json_object();
    for (int i = 0; i < count; i++)
        json_object_set_new(object, names[i].key, json_integer((json_int_t)clocks[i]));
    return object;
}

static json_t *causes_json(const struct profile_cost *cost)
{
    return named_clocks(cost->causes, profile_cause_names, CPU_CAUSE_COUNT);
}

json_t *profile_cost_json(const struct profile_cost *cost)
{
    return json_pack("{sI sI so}", "count", (json_int_t)cost->instructions, "clocks",
                     (json_int_t)cost->clocks, "causes", causes_json(cost));
}

/* Adds the members of `more`, and takes it over. */
static json_t *with(json_t *object, json_t *more)
{
    json_object_update_new(object, more);
    return object;
}

static json_t *place_json(const struct profile_line *line)
{
    return json_pack("{ss si ss}", "file", line->file, "line", (int)line->number, "address",
                     line->place.text);
}

static json_t *routine_json(const void *item)
{
    const struct profile_routine *routine = item;
    json_t *object = json_pack(
        "{ss sI sI sI sI sI ss}", "name", routine->name, "calls", (json_int_t)routine->calls,
        "self_clocks", (json_int_t)routine->self.clocks, "total_clocks",
        (json_int_t)routine->total_clocks, "waiting_clocks", (json_int_t)routine->waiting_clocks,
        "instructions", (json_int_t)routine->self.instructions, "kind",
        profile_routine_kinds[routine->kind]);
    with(object, place_json(routine->line));
    return with(object, json_pack("{so}", "causes", causes_json(&routine->self)));
}

static json_t *line_json(const void *item)
{
    const struct profile_line *line = item;
    json_t *object = with(place_json(line),
                          json_pack("{ss ss}", "routine", line->routine->name, "text", line->text));
    return with(object, profile_cost_json(&line->cost));
}

static json_t *call_json(const void *item)
{
    const struct profile_call *call = item;
    return with(json_pack("{ss ss sI sI}", "caller", call->site->routine->name, "callee",
                          call->callee->name, "calls", (json_int_t)call->count, "clocks",
                          (json_int_t)call->cost.clocks),
                place_json(call->site->line));
}

static json_t *branch_json(const void *item)
{
    const struct profile_branch *branch = item;
    return json_pack("{ss si sI sI sI}", "routine", branch->routine->name, "depth",
                     (int)branch->depth, "calls", (json_int_t)branch->calls, "self_clocks",
                     (json_int_t)branch->self_clocks, "total_clocks",
                     (json_int_t)branch->total_clocks);
}

static json_t *finding_json(const void *item)
{
    const struct profile_finding *finding = item;
    json_t *object = with(json_pack("{ss}", "kind", profile_finding_names[finding->kind].key),
                          place_json(finding->line));
    return with(object, json_pack("{ss sI ss}", "routine", finding->line->routine->name, "clocks",
                                  (json_int_t)finding->clocks, "message", finding->message));
}

static json_t *array_json(const GPtrArray *items, json_t *(*convert)(const void *item))
{
    json_t *array = json_array();
    for (unsigned i = 0; i < items->len; i++)
        json_array_append_new(array, convert(g_ptr_array_index(items, i)));
    return array;
}

static json_t *frames_json(const struct paced_frames *frames)
{
    json_t *clocks = json_array(), *work = json_array();
    for (unsigned i = 0; i < frames->list->len; i++) {
        const struct paced_frame *frame = &g_array_index(frames->list, struct paced_frame, i);
        json_array_append_new(clocks, json_integer((json_int_t)frame->clocks));
        json_array_append_new(work, json_integer((json_int_t)frame->work));
    }
    return json_pack(
        "{ss si sf sI sI s{sI sI sI} so so}", "paced_by", profile_pacing_names[frames->pacing].key,
        "count", (int)frames->list->len, "per_second", frames->per_second, "missed_retraces",
        (json_int_t)frames->missed, "display_frame_clocks", (json_int_t)frames->refresh_clocks,
        "work", "least", (json_int_t)frames->least_work, "mean", (json_int_t)frames->mean_work,
        "most", (json_int_t)frames->most_work, "clocks_of_each", clocks, "work_of_each", work);
}

json_t *profile_json(const struct profile *profile, json_t *machine)
{
    json_t *report =
        json_pack("{ss si ss so sI sI sf so so sb}", "format", "emu13-profile", "version",
                  PROFILE_JSON_VERSION, "program", profile->program, "machine", machine, "clocks",
                  (json_int_t)profile->cost.clocks, "instructions", (json_int_t)profile->executed,
                  "seconds", profile->seconds, "causes", causes_json(&profile->cost), "activities",
                  named_clocks(profile->activities, profile_activity_names, PROFILE_ACTIVITY_COUNT),
                  "callers_incomplete", profile->callers_incomplete);
    json_object_set_new(report, "findings", array_json(profile->findings, finding_json));
    json_object_set_new(report, "routines", array_json(profile->routines, routine_json));
    json_object_set_new(report, "call_graph", array_json(profile->calls, call_json));
    json_object_set_new(report, "call_tree", array_json(profile->branches, branch_json));
    json_object_set_new(report, "frames", frames_json(&profile->frames));
    return report;
}

void profile_json_add_lines(json_t *report, const struct profile *profile)
{
    json_object_set_new(report, "lines", array_json(profile->lines, line_json));
    json_object_set_new(report, "macro_lines", array_json(profile->macro_lines, line_json));
}
