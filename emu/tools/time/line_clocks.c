#include "emu/tools/time/line_clocks.h"

#include "emu/source/disassembly.h"
#include "emu/source/statement.h"
#include "emu/target/stray.h"

enum { MATERIAL_SHARE = 10 }; /* a difference of one part in so many */

bool line_clocks_check_place(struct line_clocks *counted, uint32_t address)
{
    if (!counted->lost &&
        stray_is_nothing(counted->target,
                         routine_original(counted->routine, counted->target, address))) {
        counted->lost = true;
        counted->lost_at = address;
    }
    return !counted->lost;
}

void line_clocks_end_repeat(struct line_clocks *counted)
{
    struct timing_repeats *repeats = &counted->repeats;
    if (counted->ended++ == 0) {
        repeats->first = repeats->least = counted->clocks;
        counted->least_work = counted->work;
    }
    repeats->least = MIN(repeats->least, counted->clocks);
    repeats->most = MAX(repeats->most, counted->clocks);
    counted->least_work = MIN(counted->least_work, counted->work);
    counted->most_work = MAX(counted->most_work, counted->work);
    repeats->uneven =
        (counted->most_work - counted->least_work) * MATERIAL_SHARE > counted->most_work;
    counted->clocks = counted->work = 0;
}

static void add_to_repeat(struct line_clocks *counted, const struct cpu_step *step)
{
    unsigned copy = routine_copy_at(counted->routine, step->address - counted->base);
    if (copy > counted->copy && counted->copy > 0)
        line_clocks_end_repeat(counted);
    counted->copy = MAX(counted->copy, copy);
    counted->clocks += step->clocks;
    counted->work += step->causes[CPU_CAUSE_EXECUTION] + step->causes[CPU_CAUSE_ODD] +
                     step->causes[CPU_CAUSE_VIDEO] + step->causes[CPU_CAUSE_HALTED];
}

static void add_step(struct line_clocks *counted, const struct cpu_step *step)
{
    uint32_t offset = routine_source_offset(counted->routine, step->address - counted->base);
    bool own = target_owns(counted->target, counted->base + offset);
    bool entry = step->traits & CPU_STEP_ENTRY;
    if (!entry && !line_clocks_check_place(counted, step->address)) {
        machine_request_stop(counted->target->machine);
        return;
    }
    add_to_repeat(counted, step);
    if (own && !entry)
        counted->last = offset;
    struct timing_line *cost = &counted->costs[counted->last];
    cost->clocks += step->clocks;
    if (!own || entry) {
        cost->outside += step->clocks;
        return;
    }
    cost->instructions += !(step->traits & CPU_STEP_RESUMED);
    for (size_t cause = 0; cause < CPU_CAUSE_COUNT; cause++)
        cost->causes[cause] += step->causes[cause];
}

static void observe(void *context, const struct cpu_step *steps, size_t count,
                    G_GNUC_UNUSED uint64_t start)
{
    struct line_clocks *counted = context;
    for (size_t i = 0; i < count && !counted->lost; i++)
        add_step(counted, &steps[i]);
}

struct line_clocks *line_clocks_new(const struct routine *routine, const struct target *target,
                                    uint32_t entry)
{
    size_t size = source_size(routine->source);
    struct line_clocks *counted = g_new(struct line_clocks, 1);
    *counted = (struct line_clocks){
        routine, target, target_linear(target, 0), g_new0(struct timing_line, size),
        .last = MIN(routine_source_offset(routine, entry), (uint32_t)size - 1)};
    counted->hooks = (struct machine_hooks){.context = counted, .steps = observe};
    machine_add_hooks(target->machine, &counted->hooks);
    return counted;
}

void line_clocks_free(struct line_clocks *counted)
{
    machine_remove_hooks(counted->target->machine, &counted->hooks);
    g_free(counted->costs);
    g_free(counted);
}

void timing_add_line(struct timing_line *line, const struct timing_line *cost)
{
    line->instructions += cost->instructions;
    line->clocks += cost->clocks;
    line->outside += cost->outside;
    for (size_t cause = 0; cause < CPU_CAUSE_COUNT; cause++)
        line->causes[cause] += cost->causes[cause];
}

static struct timing_line new_line(const struct line_clocks *counted, uint32_t offset,
                                   GStringChunk *strings)
{
    const struct source *source = counted->routine->source;
    const struct source_span *span = source_span_at(source, offset);
    uint32_t start = routine_segment_start(source, offset);
    struct timing_line line = {.address = (uint16_t)(offset - start)};
    if (span) {
        g_autofree char *text =
            span->at.file->compiled
                ? g_strstrip(g_strdelimit(g_strdup(source_text(span->at)), "\t", ' '))
                : statement_tidy(source_text(span->at));
        line.at = span->at;
        line.text = g_string_chunk_insert(strings, text);
    } else {
        bool as_8086 = machine_current_type(counted->target->machine)->cpu.model <= CPU_8086;
        /* These are the file's bytes, whose segments count from the end of its header. */
        struct disassembly_names names = {source, source_header_size(source), start, 0};
        struct disassembly code =
            disassemble(source_bytes(source) + offset, source_size(source) - offset, line.address,
                        as_8086, &names);
        line.text = g_string_chunk_insert(strings, code.text);
    }
    return line;
}

void line_clocks_report(const struct line_clocks *counted, struct timing_result *result,
                        GStringChunk *strings)
{
    const struct source *source = counted->routine->source;
    GArray *lines = g_array_new(false, false, sizeof(struct timing_line));
    g_autoptr(GHashTable) indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t offset = 0; offset < source_size(source); offset++) {
        if (counted->costs[offset].clocks == 0 && counted->costs[offset].instructions == 0)
            continue;
        char *place = source_span_at(source, offset) ? source_describe(source, offset) : NULL;
        void *index = NULL;
        if (!place || !g_hash_table_lookup_extended(indexes, place, NULL, &index)) {
            struct timing_line line = new_line(counted, offset, strings);
            index = GUINT_TO_POINTER(lines->len);
            g_array_append_val(lines, line);
        }
        if (place)
            g_hash_table_insert(indexes, place, index);
        timing_add_line(&g_array_index(lines, struct timing_line, GPOINTER_TO_UINT(index)),
                        &counted->costs[offset]);
    }
    result->repeats = counted->repeats;
    g_free(result->lines);
    result->line_count = lines->len;
    result->lines = (struct timing_line *)g_array_free(lines, false);
}
