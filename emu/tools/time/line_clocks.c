#include "emu/tools/time/line_clocks.h"

#include "emu/source/disassembly.h"
#include "emu/source/statement.h"

enum { PSP_SIZE = 0x100, BIOS_DATA_END = 0x500 };

static bool is_own(const struct tally *tally, uint32_t offset)
{
    return offset < source_size(tally->routine->source) && offset >= tally->header;
}

/* Code that a routine builds in memory is fine, but memory that nobody wrote is not. The INT 20h at
 * the start of the PSP is where a RET with the wrong word on the stack goes, but an .EXE may mean
 * to end there. */
static bool is_nothing(const struct tally *tally, uint32_t address)
{
    const struct source *source = tally->routine->source;
    uint32_t offset = routine_source_offset(tally->routine, address - tally->base);
    uint16_t bytes = machine_peek16(tally->machine, address);
    if (is_own(tally, offset)) {
        const struct source_span *span = bytes == 0 ? source_span_at(source, offset) : NULL;
        return span && span->data;
    }
    bool in_psp = address - machine_linear(DOS_PSP_SEGMENT, 0) < PSP_SIZE;
    return bytes == 0 || bytes == UINT16_MAX || address < BIOS_DATA_END ||
           (in_psp && !tally->routine->whole);
}

bool tally_check_place(struct tally *tally, uint32_t address)
{
    if (!tally->lost && is_nothing(tally, address)) {
        tally->lost = true;
        tally->lost_at = address;
    }
    return !tally->lost;
}

static void add_step(struct tally *tally, const struct cpu_step *step)
{
    uint32_t offset = routine_source_offset(tally->routine, step->address - tally->base);
    bool own = is_own(tally, offset);
    bool entry = step->traits & CPU_STEP_ENTRY;
    if (!entry && !tally_check_place(tally, step->address)) {
        machine_request_stop(tally->machine);
        return;
    }
    tally->copy = MAX(tally->copy, routine_copy_at(tally->routine, step->address - tally->base));
    if (own && !entry)
        tally->last = offset;
    struct timing_line *cost = &tally->costs[tally->last];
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
    struct tally *tally = context;
    for (size_t i = 0; i < count && !tally->lost; i++)
        add_step(tally, &steps[i]);
}

struct tally *tally_new(const struct routine *routine, struct machine *machine, uint32_t base,
                        uint32_t entry)
{
    size_t size = source_size(routine->source);
    struct tally *tally = g_new(struct tally, 1);
    *tally = (struct tally){routine,
                            machine,
                            base,
                            g_new0(struct timing_line, size),
                            .last = MIN(routine_source_offset(routine, entry), (uint32_t)size - 1),
                            .header = source_header_size(routine->source)};
    tally->hooks = (struct machine_hooks){.context = tally, .steps = observe};
    machine_add_hooks(machine, &tally->hooks);
    return tally;
}

void tally_free(struct tally *tally)
{
    machine_remove_hooks(tally->machine, &tally->hooks);
    g_free(tally->costs);
    g_free(tally);
}

void timing_add_line(struct timing_line *line, const struct timing_line *cost)
{
    line->instructions += cost->instructions;
    line->clocks += cost->clocks;
    line->outside += cost->outside;
    for (size_t cause = 0; cause < CPU_CAUSE_COUNT; cause++)
        line->causes[cause] += cost->causes[cause];
}

static struct timing_line new_line(const struct tally *tally, uint32_t offset,
                                   GStringChunk *strings)
{
    const struct source *source = tally->routine->source;
    const struct source_span *span = source_span_at(source, offset);
    struct timing_line line = {.address =
                                   (uint16_t)(source_origin(source) + offset - tally->header)};
    if (span) {
        g_autofree char *text = statement_tidy(source_text(span->at));
        line.at = span->at;
        line.text = g_string_chunk_insert(strings, text);
    } else {
        bool as_8086 = machine_current_type(tally->machine)->cpu.model <= CPU_8086;
        struct disassembly code =
            disassemble(source_bytes(source) + offset, source_size(source) - offset, line.address,
                        as_8086, source);
        line.text = g_string_chunk_insert(strings, code.text);
    }
    return line;
}

void tally_lines(const struct tally *tally, struct timing_result *result, GStringChunk *strings)
{
    const struct source *source = tally->routine->source;
    GArray *lines = g_array_new(false, false, sizeof(struct timing_line));
    g_autoptr(GHashTable) indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (uint32_t offset = 0; offset < source_size(source); offset++) {
        if (tally->costs[offset].clocks == 0 && tally->costs[offset].instructions == 0)
            continue;
        char *place = source_span_at(source, offset) ? source_describe(source, offset) : NULL;
        void *index = NULL;
        if (!place || !g_hash_table_lookup_extended(indexes, place, NULL, &index)) {
            struct timing_line line = new_line(tally, offset, strings);
            index = GUINT_TO_POINTER(lines->len);
            g_array_append_val(lines, line);
        }
        if (place)
            g_hash_table_insert(indexes, place, index);
        timing_add_line(&g_array_index(lines, struct timing_line, GPOINTER_TO_UINT(index)),
                        &tally->costs[offset]);
    }
    g_free(result->lines);
    result->line_count = lines->len;
    result->lines = (struct timing_line *)g_array_free(lines, false);
}
