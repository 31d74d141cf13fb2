#include "emu/source/masm/listing.h"

#include "emu/base/number.h"
#include "emu/source/masm/follow.h"
#include "emu/source/masm/syntax.h"

enum { DEEPEST = 32, LONGEST_NAME = 255 };

struct reader {
    struct module *module;
    const struct masm_copies *copies;
    GHashTable *lines;             /* the object's struct omf_line, by their places */
    GHashTable *segments;          /* from masm_key() of a name to its index and 1 */
    GHashTable *types;             /* masm_key() of structures and their kin */
    GHashTable *equates;           /* from masm_key() to the source's spelling */
    unsigned open[DEEPEST], depth; /* segments; the last is the present one */
    unsigned code;                 /* the segment of .CODE */
    unsigned structures;           /* that are being defined */
    const char *procedure, *last_label;
};

/* ---- Segments ---- */

static uint32_t size_of(const struct module *module, unsigned segment)
{
    return g_array_index(module->object->segments, struct omf_segment, segment).size;
}

static unsigned find_segment(const struct reader *reader, struct statement_word name)
{
    g_autofree char *key = masm_key(name);
    return GPOINTER_TO_UINT(g_hash_table_lookup(reader->segments, key)) - 1;
}

/* The segment that a short directive such as .DATA stands for, or OMF_NONE. */
static unsigned simplified_segment(const struct reader *reader, const struct masm_line *line)
{
    static const struct {
        const char *directives, *segment;
    } standard[] = {{".data dataseg", "_data"},       {".data? udataseg", "_bss"},
                    {".const const", "const"},        {".stack stack", "stack"},
                    {".fardata fardata", "far_data"}, {".fardata? ufardata", "far_bss"}};
    unsigned named =
        statement_word_in(line->operation, ".code codeseg .fardata fardata .fardata? ufardata")
            ? find_segment(reader, line->operand)
            : OMF_NONE;
    if (named != OMF_NONE)
        return named;
    for (size_t i = 0; i < G_N_ELEMENTS(standard); i++)
        if (statement_word_in(line->operation, standard[i].directives))
            return find_segment(reader, statement_word_at(standard[i].segment));
    return statement_word_in(line->operation, ".code codeseg .startup startupcode") ? reader->code
                                                                                    : OMF_NONE;
}

static void follow_segments(struct reader *reader, const struct masm_line *line)
{
    unsigned simplified = line->name.length ? OMF_NONE : simplified_segment(reader, line);
    if (simplified != OMF_NONE)
        reader->open[reader->depth = 0] = simplified;
    else if (statement_word_in(line->operation, "segment") && reader->depth + 1 < DEEPEST)
        reader->open[++reader->depth] = find_segment(reader, line->name);
    else if (statement_word_in(line->operation, "ends") && reader->depth > 0)
        reader->depth--;
}

/* ---- Names ---- */

static const char *keep(const struct reader *reader, struct statement_word word)
{
    return source_keep(reader->module->source, word.text, (gssize)MIN(word.length, LONGEST_NAME));
}

/* A jump's target within a procedure, and TASM's @@local, become "draw.row" as NASM's do. */
static void add_label(struct reader *reader, struct statement_word word, bool target,
                      uint32_t offset)
{
    if (word.length == 0 || statement_word_in(word, "@@"))
        return;
    const char *name = keep(reader, word), *parent = target ? reader->procedure : NULL;
    if (!parent && g_str_has_prefix(name, "@@"))
        parent = reader->last_label;
    g_autofree char *whole = g_str_has_prefix(name, "??") ? g_strconcat("..@", name + 2, NULL)
                             : parent                     ? g_strconcat(parent, ".", name, NULL)
                                                          : NULL;
    struct module_label label = {whole ? source_keep(reader->module->source, whole, -1) : name,
                                 reader->open[reader->depth], offset};
    g_array_append_val(reader->module->labels, label);
    reader->last_label = whole ? reader->last_label : name;
}

/* Returns true if the line is within a structure, or else defines a type or an equate. */
static bool read_definition(struct reader *reader, const struct masm_line *line,
                            const struct masm_row *row)
{
    if (statement_word_in(line->operation, "equ =")) {
        g_hash_table_insert(reader->equates, masm_key(line->name),
                            (void *)keep(reader, line->name));
        return true;
    }
    if (statement_word_in(line->operation, "struc struct union record typedef")) {
        g_hash_table_add(reader->types, masm_key(line->name));
        /* MASM shows no offset on this row. */
        reader->structures += statement_word_in(line->operation, "struc struct union");
        return true;
    }
    if (reader->structures == 0)
        return false;
    if (statement_word_in(line->operation, "ends"))
        reader->structures--;
    else if (row->placed && line->name.length && reader->structures == 1)
        source_add_symbol(reader->module->source, keep(reader, line->name), SOURCE_CONSTANT,
                          row->offset, 0);
    return true;
}

/* "WIDE . . . Number 0140", or for an equate that is kept as text "WIDE  Text 320". */
static void read_constant(struct reader *reader, const char *line)
{
    struct statement_word name = statement_word_at(line);
    const char *rest = name.text + name.length;
    struct statement_word type = statement_word_at(rest + strspn(rest, " ."));
    g_autofree char *key = masm_key(name);
    const char *spelling = g_hash_table_lookup(reader->equates, key);
    if (!spelling || !statement_word_in(type, "number text"))
        return;
    g_autofree char *shown = g_strstrip(g_strdup(type.text + type.length));
    bool hex = statement_word_in(type, "number");
    g_autofree char *number =
        hex ? g_strdup_printf("%s0x%.*s", *shown == '-' ? "-" : "",
                              (int)strcspn(shown + (*shown == '-'), "h "), shown + (*shown == '-'))
            : g_strdup(shown);
    int64_t value = 0;
    if (*shown != '$' && number_parse(number, INT32_MIN, UINT32_MAX, &value, NULL))
        source_add_symbol(reader->module->source, spelling, SOURCE_CONSTANT, (uint32_t)value, 0);
    g_hash_table_remove(reader->equates, key);
}

/* ---- Spans ---- */

static guint hash_place(const void *data)
{
    const struct omf_line *line = data;
    return line->segment * OMF_SEGMENT_SIZE + line->offset;
}

static gboolean same_place(const void *left, const void *right)
{
    const struct omf_line *a = left, *b = right;
    return a->segment == b->segment && a->offset == b->offset;
}

/* MASM before version 6 gives the lines of included files as if they were the main file's. */
static struct source_location location_of(const struct reader *reader, const struct omf_line *line)
{
    struct source_document *document = line && line->file && reader->copies->kind != ASSEMBLER_MASM
                                           ? masm_copies_find(reader->copies, line->file)
                                           : NULL;
    if (!document)
        return (struct source_location){
            NULL, line && reader->copies->kind == ASSEMBLER_MASM ? line->line : 0};
    return (struct source_location){&document->file, line->line};
}

static struct module_span *last_span(const struct reader *reader)
{
    GArray *spans = reader->module->spans;
    return spans->len ? &g_array_index(spans, struct module_span, spans->len - 1) : NULL;
}

static bool is_type(const struct reader *reader, struct statement_word word)
{
    g_autofree char *key = masm_key(word);
    return word.length && g_hash_table_contains(reader->types, key);
}

static void read_statement(struct reader *reader, struct masm_line line, const struct masm_row *row,
                           struct followed place)
{
    bool typed = is_type(reader, line.operation);
    if (!typed && !line.name.length && is_type(reader, line.operand) &&
        statement_word_after(line.operand).text[0] != '.' &&
        !statement_word_in(statement_word_after(line.operand), "ptr")) {
        line.name = line.operation;
        typed = true;
    }
    unsigned unit = masm_data_unit(line.operation), segment = reader->open[reader->depth];
    add_label(reader, line.label, !unit && !typed, row->offset);
    if (unit || typed || statement_word_in(line.operation, "proc label"))
        add_label(reader, line.name, false, row->offset);
    if (statement_word_in(line.operation, "proc"))
        reader->procedure = keep(reader, line.name);
    if (statement_word_in(line.operation, "endp"))
        reader->procedure = NULL;
    const struct module_span *last = last_span(reader);
    bool pads_data = statement_word_in(line.operation, "even evendata align") && last &&
                     last->segment == segment && last->span.data;
    struct module_span span = {segment,
                               {row->offset, row->size, place.at, place.body,
                                .data = unit || typed || pads_data, .unit = (uint8_t)unit}};
    if (row->size || unit || typed)
        g_array_append_val(reader->module->spans, span);
}

static void read_row(struct reader *reader, struct follower *follower, const struct masm_row *row)
{
    struct omf_line here = {.segment = reader->open[reader->depth], .offset = row->offset};
    bool has_bytes = row->placed && row->size && !reader->structures;
    struct followed place = follower_take(
        follower, row,
        location_of(reader, has_bytes ? g_hash_table_lookup(reader->lines, &here) : NULL));
    if (!row->placed && row->size && last_span(reader))
        last_span(reader)->span.size += row->size;
    /* MASM gives each field of a structure's instance a row, with an offset and no text. */
    bool field = place.kind == FOLLOWED_EXPANDED && row->text[strspn(row->text, " ")] == '\0' &&
                 last_span(reader) && last_span(reader)->span.data;
    if (place.kind == FOLLOWED_REST || field)
        return;
    struct masm_line line =
        masm_split(place.kind == FOLLOWED_LINE ? source_text(place.at) : row->text);
    if (read_definition(reader, &line, row) || !row->placed)
        return; /* a line of a macro's definition or of a false conditional has no offset */
    follow_segments(reader, &line);
    unsigned segment = reader->open[reader->depth];
    if (segment != OMF_NONE && row->offset <= size_of(reader->module, segment))
        read_statement(reader, line, row, place);
}

static int compare_spans(const void *left, const void *right)
{
    const struct module_span *a = left, *b = right;
    if (a->segment != b->segment)
        return a->segment < b->segment ? -1 : 1;
    return (a->span.offset > b->span.offset) - (a->span.offset < b->span.offset);
}

/* Code that the listing hides, as JWasm's does after .XLIST, still has its lines in the object. */
static void add_unlisted(const struct reader *reader)
{
    GArray *spans = reader->module->spans;
    for (unsigned i = 0; i < spans->len; i++) {
        const struct module_span *span = &g_array_index(spans, struct module_span, i);
        g_hash_table_remove(reader->lines, &(struct omf_line){.segment = span->segment,
                                                              .offset = span->span.offset});
    }
    GHashTableIter lines;
    g_hash_table_iter_init(&lines, reader->lines);
    for (void *data; g_hash_table_iter_next(&lines, &data, NULL);) {
        const struct omf_line *line = data;
        struct source_location at = location_of(reader, line);
        struct module_span span = {line->segment, {line->offset, UINT32_MAX, at, at, false, 0}};
        if (!at.file || at.line == 0 || at.line > at.file->line_count)
            continue;
        ((struct source_document *)at.file)->listed = true;
        g_array_append_val(spans, span);
    }
}

/* Listings abridge data, so it lasts until the next span. Where ORG goes back, the later wins. */
static void fit_spans(struct module *module)
{
    g_array_sort(module->spans, compare_spans);
    struct module_span *spans = (struct module_span *)module->spans->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < module->spans->len; i++) {
        struct source_span *span = &spans[i].span;
        uint32_t end = size_of(module, spans[i].segment);
        if (i + 1 < module->spans->len && spans[i + 1].segment == spans[i].segment)
            end = MIN(end, spans[i + 1].span.offset);
        if (span->offset >= end || span->at.line > span->at.file->line_count)
            continue;
        span->size = MIN(span->data ? UINT32_MAX : span->size, end - span->offset);
        spans[kept++] = spans[i];
    }
    g_array_set_size(module->spans, kept);
}

static void index_object(struct reader *reader, const struct omf_object *object)
{
    for (unsigned i = 0; i < object->lines->len; i++)
        g_hash_table_add(reader->lines, &g_array_index(object->lines, struct omf_line, i));
    for (unsigned i = object->segments->len; i-- > 0;) {
        const char *name = g_array_index(object->segments, struct omf_segment, i).name;
        g_hash_table_insert(reader->segments, g_ascii_strdown(name, -1), GUINT_TO_POINTER(i + 1));
    }
    /* The larger memory models name it after the file. */
    g_autofree char *stem = g_path_get_basename(reader->copies->main_name);
    g_autofree char *own = g_strdup_printf("%.*s_TEXT", (int)strcspn(stem, "."), stem);
    reader->code = find_segment(reader, statement_word_at(own));
    if (reader->code == OMF_NONE)
        reader->code = find_segment(reader, statement_word_at("_TEXT"));
    reader->open[0] = reader->code;
}

void masm_read_listing(struct module *module, const struct masm_copies *copies, GBytes *listing)
{
    g_autoptr(GHashTable) lines = g_hash_table_new(hash_place, same_place);
    g_autoptr(GHashTable) segments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) types = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) equates = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    struct reader reader = {module, copies, lines, segments, types, equates, .code = OMF_NONE};
    index_object(&reader, module->object);
    struct follower *follower = follower_new(copies);
    struct masm_rows rows = masm_rows_start(copies->kind, listing);
    while (masm_rows_next(&rows)) {
        struct masm_row row;
        if (masm_rows_get(&rows, &row))
            read_row(&reader, follower, &row);
        else
            read_constant(&reader, rows.line->str);
    }
    masm_rows_end(&rows);
    follower_free(follower);
    add_unlisted(&reader);
    fit_spans(module);
}
