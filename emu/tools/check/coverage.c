#include "emu/tools/check/coverage.h"

#include <string.h>

#include "emu/base/file.h"
#include "emu/host/file.h"
#include "emu/source/decoding.h"
#include "emu/source/disassembly.h"
#include "emu/source/statement.h"

/* ---- Files ---- */

static void clear_line(void *element)
{
    struct coverage_line *line = element;
    g_clear_pointer(&line->jumps, g_array_unref);
}

static void free_routine(void *element)
{
    struct coverage_routine *routine = element;
    g_free(routine->name);
    g_free(routine);
}

static void free_file(void *element)
{
    struct coverage_file *file = element;
    g_hash_table_unref(file->routine_named);
    g_ptr_array_unref(file->routines);
    g_array_unref(file->lines);
    g_free(file->path);
    g_free(file->name);
    g_free(file);
}

struct coverage *coverage_new(void)
{
    struct coverage *coverage = g_new(struct coverage, 1);
    *coverage = (struct coverage){g_ptr_array_new_with_free_func(free_file),
                                  g_hash_table_new(g_str_hash, g_str_equal)};
    return coverage;
}

void coverage_free(struct coverage *coverage)
{
    if (!coverage)
        return;
    g_hash_table_unref(coverage->file_at);
    g_ptr_array_unref(coverage->files);
    g_free(coverage);
}

static struct coverage_file *file_named(struct coverage *coverage, const char *name)
{
    /* A file that only a listing names need not exist. */
    g_autofree char *real = host_real_path(name);
    g_autofree char *path = g_canonicalize_filename(real ? real : name, NULL);
    struct coverage_file *file = g_hash_table_lookup(coverage->file_at, path);
    if (file)
        return file;
    file = g_new(struct coverage_file, 1);
    *file = (struct coverage_file){.name = g_strdup(name),
                                   .path = g_steal_pointer(&path),
                                   .lines = g_array_new(false, true, sizeof(struct coverage_line)),
                                   .routines = g_ptr_array_new_with_free_func(free_routine),
                                   .routine_named = g_hash_table_new(g_str_hash, g_str_equal)};
    g_array_set_clear_func(file->lines, clear_line);
    g_ptr_array_add(coverage->files, file);
    g_hash_table_insert(coverage->file_at, file->path, file);
    return file;
}

static int compare_files(const void *left, const void *right)
{
    const struct coverage_file *const *a = left, *const *b = right;
    return strcmp((*a)->path, (*b)->path);
}

/* ---- Adding a run: one walk over the program's statements, in the order of their bytes ---- */

struct walk {
    struct coverage *coverage;
    const struct tally *tally;
    const struct source *source;
    GHashTable *files; /* from a struct source_file */

    struct source_location at; /* the user's line of the last statement */
    bool at_counted;           /* as a macro's call */
    unsigned jumps;            /* so far, of those that go to the same line */

    const struct source_symbol *label; /* the last one */
    struct coverage_routine *routine;  /* which that begins, if any */
    uint32_t entry;                    /* the offset of its first instruction */
    uint64_t entries;                  /* that are counted for it */
};

static struct coverage_file *file_of(struct walk *walk, struct source_location at)
{
    struct coverage_file *file = g_hash_table_lookup(walk->files, at.file);
    if (!file) {
        file = file_named(walk->coverage, at.file->name);
        g_hash_table_insert(walk->files, (void *)at.file, file);
    }
    return file;
}

static struct coverage_line *add_line(struct walk *walk, struct source_location at, uint64_t runs)
{
    struct coverage_file *file = file_of(walk, at);
    g_array_set_size(file->lines, MAX(file->lines->len, at.line + 1));
    struct coverage_line *line = coverage_line(file, at.line);
    line->is_code = true;
    line->runs += runs;
    return line;
}

static void add_jump(struct walk *walk, struct source_location at, uint64_t taken, uint64_t passed)
{
    struct coverage_line *line = add_line(walk, at, 0);
    if (!line->jumps)
        line->jumps = g_array_new(false, true, sizeof(struct coverage_jump));
    unsigned index = walk->jumps++;
    g_array_set_size(line->jumps, MAX(line->jumps->len, index + 1));
    g_array_index(line->jumps, struct coverage_jump, index).taken += taken;
    g_array_index(line->jumps, struct coverage_jump, index).passed += passed;
}

/* A label begins a routine if code is the first thing after it. */
static void follow_labels(struct walk *walk, const struct source_span *span)
{
    const struct source_symbol *label =
        source_label_before(walk->source, span->offset, SOURCE_LABEL);
    if (label == walk->label)
        return;
    walk->label = label;
    walk->routine = NULL;
    if (!label || span->data || (span->at.file->compiled && label->offset != span->offset) ||
        g_str_has_prefix(label->name, "test#"))
        return;
    struct coverage_file *file = file_of(walk, span->at);
    walk->routine = g_hash_table_lookup(file->routine_named, label->name);
    if (!walk->routine) {
        walk->routine = g_new(struct coverage_routine, 1);
        *walk->routine = (struct coverage_routine){g_strdup(label->name), span->at.line, 0};
        g_ptr_array_add(file->routines, walk->routine);
        g_hash_table_insert(file->routine_named, walk->routine->name, walk->routine);
    }
    walk->entry = span->offset;
    walk->entries = tally_at(walk->tally, span->offset).runs;
    walk->routine->entries += walk->entries;
}

/* The turns of a loop at the top of a routine are no entries. */
static void discount_turns(struct walk *walk, uint32_t target, uint64_t jumps)
{
    if (!walk->routine || !walk->entries || target < walk->label->offset || target > walk->entry)
        return;
    uint64_t turns = MIN(jumps, walk->entries - 1);
    walk->entries -= turns;
    walk->routine->entries -= turns;
}

/* Compilers put a switch's table after its jump, or after the function's return. */
static bool may_precede_table(const struct decoding *code)
{
    ZydisInstructionCategory category = code->instruction.meta.category;
    return category == ZYDIS_CATEGORY_RET ||
           (category == ZYDIS_CATEGORY_UNCOND_BR && !code->instruction.raw.imm[0].is_relative);
}

/* Adds the conditional jumps of a statement to a line. Returns the runs of its first instruction
 * that ran: TIMES makes many, and a jump may lead into them. */
static uint64_t add_instructions(struct walk *walk, const struct source_span *span,
                                 struct source_location line)
{
    uint64_t runs = 0;
    const uint32_t end = span->offset + span->size;
    const bool compiled = span->at.file->compiled;
    for (uint32_t offset = span->offset; offset < end;) {
        struct tally_count count = tally_at(walk->tally, offset);
        runs = runs ? runs : count.runs;
        uint8_t bytes[DISASSEMBLY_MAX_LENGTH] = {0};
        size_t size = MIN(sizeof bytes, end - offset);
        memcpy(bytes, source_bytes(walk->source) + offset, size);
        if (compiled)
            disassembly_respell_float(bytes);
        struct decoding code;
        if (!decoding_read(&code, bytes, size) || (compiled && may_precede_table(&code)))
            break;
        offset += code.instruction.length;
        if (!code.instruction.raw.imm[0].is_relative)
            continue;
        uint32_t target = offset + (uint32_t)code.instruction.raw.imm[0].value.s;
        discount_turns(walk, target, count.jumps);
        if (code.instruction.meta.category != ZYDIS_CATEGORY_COND_BR)
            continue;
        uint64_t passed = count.runs - count.jumps;
        /* Out of a short jump's reach, NASM makes the opposite jump over a JMP. */
        bool opposite = !compiled && offset < end && target == end;
        add_jump(walk, line, opposite ? passed : count.jumps, opposite ? count.jumps : passed);
    }
    return runs;
}

/* A macro's statement counts at its own line, and the whole of the macro once at its call. */
static void add_statement(struct walk *walk, const struct source_span *span)
{
    bool goes_on = source_same_line(span->at, walk->at), hidden = span->body.file->shipped;
    walk->at = span->at;
    walk->at_counted &= goes_on;
    walk->jumps = goes_on && hidden ? walk->jumps : 0;
    uint64_t runs = add_instructions(walk, span, hidden ? span->at : span->body);
    if (!hidden)
        add_line(walk, span->body, runs);
    if (!source_same_line(span->at, span->body) && !walk->at_counted) {
        add_line(walk, span->at, runs);
        walk->at_counted = runs > 0;
    }
}

/* The pieces of a compiled line, such as a loop's start and its test, are not copies of each other:
 * each has its own jumps, and the line ran as often as the busiest. */
static void add_piece(struct walk *walk, const struct source_span *span)
{
    const GArray *jumps = add_line(walk, span->at, 0)->jumps;
    walk->jumps = jumps ? jumps->len : 0;
    uint64_t runs = add_instructions(walk, span, span->at);
    struct coverage_line *line = add_line(walk, span->at, 0);
    line->runs = MAX(line->runs, runs);
}

static bool is_assertion(const struct source_span *span)
{
    const char *name = span->body.file->name;
    return strcmp(name, "emu13.inc") == 0 || file_has_extension(name, "/emu13.inc");
}

/* ALIGN pads with NOPs, which need not run. */
static bool is_padding(const struct source_span *span)
{
    return !span->at.file->compiled &&
           statement_word_in(statement_split(source_text(span->body)).operation, "align");
}

void coverage_add(struct coverage *coverage, const struct tally *tally)
{
    g_autoptr(GHashTable) files = g_hash_table_new(NULL, NULL);
    struct walk walk = {
        .coverage = coverage, .tally = tally, .source = tally_source(tally), .files = files};
    size_t count = 0;
    const struct source_span *spans = source_spans(walk.source, &count);
    for (const struct source_span *span = spans; span < spans + count; span++) {
        bool loaded = span->offset >= source_header_size(walk.source) &&
                      span->offset + span->size <= source_size(walk.source);
        if (!loaded || span->at.file->shipped || is_assertion(span) || is_padding(span))
            continue;
        follow_labels(&walk, span);
        if (span->at.file->compiled)
            add_piece(&walk, span);
        else if (!span->data)
            add_statement(&walk, span);
    }
    g_ptr_array_sort(coverage->files, compare_files);
}

/* ---- Totals ---- */

static void count_one(struct coverage_share *share, uint64_t runs)
{
    share->found++;
    share->hit += runs > 0;
}

void coverage_count(const struct coverage_file *file, struct coverage_totals *totals)
{
    for (unsigned number = 0; number < file->lines->len; number++) {
        const struct coverage_line *line = coverage_line(file, number);
        if (line->is_code)
            count_one(&totals->lines, line->runs);
        for (unsigned i = 0; line->jumps && i < line->jumps->len; i++) {
            count_one(&totals->branches, g_array_index(line->jumps, struct coverage_jump, i).taken);
            count_one(&totals->branches,
                      g_array_index(line->jumps, struct coverage_jump, i).passed);
        }
    }
    for (unsigned i = 0; i < file->routines->len; i++)
        count_one(&totals->routines,
                  ((struct coverage_routine *)file->routines->pdata[i])->entries);
}
