#include <math.h>

#include "emu/front/cli/program.h"
#include "emu/front/cli/time/report.h"

static void set_integer(json_t *object, const char *name, uint64_t value)
{
    json_object_set_new(object, name, json_integer((json_int_t)value));
}

static json_t *registers_json(const struct timing_report *report,
                              const struct register_file *registers)
{
    json_t *object = json_object();
    bool wide = time_has_32_bits(report);
    for (size_t i = 0; i < CPU_REGISTER_COUNT; i++)
        set_integer(object, register_words[i], (uint16_t)registers->general[i]);
    for (size_t i = 0; i < (wide ? CPU_SEGMENT_COUNT : CPU_FS); i++)
        set_integer(object, register_segments[i], registers->segments[i]);
    set_integer(object, "flags", (uint16_t)registers->flags);
    for (size_t i = 0; wide && i < CPU_REGISTER_COUNT; i++) {
        g_autofree char *name = g_strconcat("e", register_words[i], NULL);
        set_integer(object, name, registers->general[i]);
    }
    for (unsigned i = 0; i < X87_REGISTER_COUNT && x87_st_tag(&registers->x87, i) != X87_TAG_EMPTY;
         i++) {
        g_autofree char *name = g_strdup_printf("st%u", i);
        double value = (double)x87_st(&registers->x87, i);
        json_object_set_new(object, name, isfinite(value) ? json_real(value) : json_null());
    }
    return object;
}

static json_t *causes_json(const struct timing_line *line)
{
    json_t *object = json_object();
    for (size_t cause = 0; cause < TIME_CAUSE_COUNT; cause++)
        set_integer(object, time_cause_name(cause), time_cause(line, cause));
    return object;
}

static json_t *lines_json(const struct timing_result *result)
{
    json_t *lines = json_array();
    for (size_t i = 0; i < result->line_count; i++) {
        const struct timing_line *line = &result->lines[i];
        json_array_append_new(lines,
                              json_pack("{s:s?, s:o?, s:i, s:s, s:I, s:I, s:o}", "file",
                                        line->at.file ? line->at.file->name : NULL, "line",
                                        line->at.file ? json_integer(line->at.line) : NULL,
                                        "address", line->address, "text", line->text, "count",
                                        (json_int_t)line->instructions, "clocks",
                                        (json_int_t)line->clocks, "causes", causes_json(line)));
    }
    return lines;
}

static json_t *run_json(const struct timing_report *report, const struct timing_run *run)
{
    json_t *inputs = json_object();
    for (size_t i = 0; i < report->setting_count; i++)
        if (report->settings[i].swept)
            json_object_set_new(inputs, report->settings[i].name, json_integer(run->values[i]));
    return json_pack("{s:I, s:o}", "clocks", (json_int_t)run->clocks, "inputs", inputs);
}

static json_t *sweep_json(const struct timing_report *report, const struct timing_result *result)
{
    return json_pack("{s:I, s:o, s:f, s:o}", "runs", (json_int_t)report->inputs, "least",
                     run_json(report, &result->least), "mean", result->mean_clocks, "most",
                     run_json(report, &result->most));
}

static json_t *comparison_json(const struct timing_report *report,
                               const struct timing_result *result)
{
    const struct timing_likeness *likeness = &result->likeness;
    return json_pack("{s:f, s:b, s:b, s:s, s:s?, s:s?, s:I}", "ratio", time_ratio(report, result),
                     "same_screen", likeness->screen.verdict == TIMING_SAME, "same_memory",
                     likeness->memory.verdict == TIMING_SAME, "memory",
                     time_verdict(likeness->memory), "screen_difference", likeness->screen.place,
                     "memory_difference", likeness->memory.place, "inputs_compared",
                     (json_int_t)likeness->inputs);
}

static json_t *repeats_json(const struct timing_repeats *repeats)
{
    return json_pack("{s:b, s:I, s:I, s:I}", "uneven", repeats->uneven, "first",
                     (json_int_t)repeats->first, "least", (json_int_t)repeats->least, "most",
                     (json_int_t)repeats->most);
}

static json_t *result_json(const struct timing_report *report, const struct timing_result *result)
{
    double each = time_clocks_each(report, result);
    struct timing_line total = time_total(result);
    json_t *object = json_pack(
        "{s:s, s:I, s:f, s:I, s:i, s:i, s:f, s:f, s:f, s:I}", "name", result->name, "clocks",
        (json_int_t)result->most.clocks, "microseconds",
        time_microseconds(report, (double)result->most.clocks), "instructions",
        (json_int_t)result->instructions, "bytes", (int)result->bytes, "repeat",
        (int)report->repeat, "clocks_each", each, "microseconds_each",
        time_microseconds(report, each), "frame_share", each / (double)report->frame_clocks,
        "calls_per_frame", (json_int_t)time_calls_per_frame(report, result));
    if (report->repeat > 1)
        json_object_set_new(object, "repeats", repeats_json(&result->repeats));
    if (report->inputs > 1)
        json_object_set_new(object, "sweep", sweep_json(report, result));
    if (result != report->results)
        json_object_update_new(object, comparison_json(report, result));
    json_object_set_new(object, "registers", registers_json(report, &result->registers));
    json_object_set_new(object, "causes", causes_json(&total));
    json_object_set_new(object, "lines", lines_json(result));
    return object;
}

json_t *time_json(const struct timing_report *report, const GPtrArray *notes)
{
    json_t *results = json_array();
    for (size_t i = 0; i < report->result_count; i++)
        json_array_append_new(results, result_json(report, &report->results[i]));
    return json_pack("{s:o, s:I, s:o, s:o}", "machine",
                     cli_machine_json(report->machine, report->hz), "frame_clocks",
                     (json_int_t)report->frame_clocks, "results", results, "warnings",
                     cli_json_lines(notes));
}
