#include "emu/source/omf/lines.h"

#include "emu/source/compiled/texts.h"
#include "emu/source/decoding.h"
#include "emu/source/omf/internal.h"
#include "emu/source/statement.h"

enum { MOST_FILES = 256, MOST_LINES_BETWEEN = 256 };

static int compare_lines(const void *left, const void *right)
{
    const struct omf_line *a = left, *b = right;
    if (a->segment != b->segment)
        return a->segment < b->segment ? -1 : 1;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

static int compare_data(const void *left, const void *right)
{
    const struct omf_data *a = left, *b = right;
    return compare_lines(&(struct omf_line){.segment = a->segment, .offset = a->offset},
                         &(struct omf_line){.segment = b->segment, .offset = b->offset});
}

/* MASM and TASM number no line of data, so variables may lie between one line and the next. */
static bool data_follows(struct source_location at, const struct omf_line *next)
{
    const unsigned end =
        MIN(next && next->line > at.line ? next->line : G_MAXUINT, at.line + MOST_LINES_BETWEEN);
    for (at.line++; at.line < end && at.line <= at.file->line_count; at.line++) {
        const struct statement statement = statement_split(source_text(at));
        if (statement_data_unit(&statement))
            return true;
    }
    return false;
}

/* The length of the instruction at a line, or 1. `data` is sorted, and `*index` only grows. */
static uint32_t first_length(const struct omf_object *object, const GArray *data, unsigned *index,
                             const struct omf_line *line)
{
    const struct omf_data place = {line->segment, line->offset, 0, 0};
    while (*index + 1 < data->len && compare_data(ITEM(data, data, *index + 1), &place) <= 0)
        ++*index;
    const struct omf_data *around = data->len ? ITEM(data, data, *index) : &place;
    const uint32_t skipped = line->offset - around->offset;
    struct decoding code;
    return around->segment == line->segment && skipped < around->size &&
                   decoding_read(&code, object->bytes->data + around->start + skipped,
                                 around->size - skipped)
               ? code.instruction.length
               : 1;
}

/* `files` gives the `struct source_file` for a name in the object. A line reaches to the next. */
static void add_spans(struct module *module, GHashTable *files)
{
    const struct omf_object *object = module->object;
    g_autoptr(GArray) lines = g_array_copy(object->lines);
    g_array_sort(lines, compare_lines);
    g_autoptr(GArray) data = g_array_copy(object->data);
    g_array_sort(data, compare_data);
    for (unsigned i = 0, index = 0; i < lines->len; i++) {
        const struct omf_line *line = ITEM(lines, line, i);
        const bool last = i + 1 == lines->len || line[1].segment != line->segment;
        const uint32_t end =
            last ? ITEM(object->segments, segment, line->segment)->size : line[1].offset;
        const struct source_location at = {g_hash_table_lookup(files, line->file), line->line};
        if (!at.file || at.line == 0 || at.line > at.file->line_count || end <= line->offset)
            continue;
        const struct statement statement =
            statement_split(at.file->compiled ? "" : source_text(at));
        const uint8_t unit = (uint8_t)statement_data_unit(&statement);
        struct module_span span = {line->segment,
                                   {line->offset, end - line->offset, at, at, unit > 0, unit}};
        if (!unit && !at.file->compiled && data_follows(at, last ? NULL : line + 1)) {
            const uint32_t length = first_length(object, data, &index, line);
            span.span.size = MIN(span.span.size, length);
        }
        g_array_append_val(module->spans, span);
    }
}

/* A table with each name of a file as a key, and no values yet. */
static GHashTable *name_files(const struct omf_object *object)
{
    GHashTable *files = g_hash_table_new(g_str_hash, g_str_equal);
    for (unsigned i = 0; i < object->lines->len && g_hash_table_size(files) < MOST_FILES; i++)
        g_hash_table_insert(files, (void *)ITEM(object->lines, line, i)->file, NULL);
    return files;
}

void omf_add_spans(struct module *module)
{
    g_autoptr(GHashTable) files = name_files(module->object);
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        const struct source_file *file = source_find_file(module->source, name);
        if (!file && strcmp(name, module->object->name) == 0)
            file = source_file(module->source, 0);
        g_hash_table_iter_replace(&each, (void *)file);
    }
    add_spans(module, files);
}

/* ---- For an object file ---- */

/* Bytes cannot come from a line that is empty, a comment or past the end. */
static bool fits(const struct omf_object *object, const char *name, const struct text *text)
{
    for (unsigned i = 0; i < object->lines->len; i++) {
        const struct omf_line *line = ITEM(object->lines, line, i);
        if (line->line > 0 && strcmp(line->file, name) == 0 && !*text_code(text, line->line))
            return false;
    }
    return true;
}

void omf_add_source(struct module *module, const struct source_options *options)
{
    const char *path = module->source->path;
    g_autoptr(GHashTable) files = name_files(module->object);
    g_autoptr(Texts) texts = texts_new(path, options);
    GHashTableIter each;
    g_hash_table_iter_init(&each, files);
    for (void *name; g_hash_table_iter_next(&each, &name, NULL);) {
        struct text *text = texts_find(texts, name, record_language_of(name));
        if (!text)
            continue;
        g_autofree char *stale = g_strdup_printf(
            "%s has changed since, so its lines are not shown; build the object again", text->path);
        if (fits(module->object, name, text) && !text_is_newer(text, path))
            g_hash_table_iter_replace(&each, (void *)text_file(text, module->source));
        else
            source_diagnose(options->diagnostics, SOURCE_WARNING, path, 0, stale);
    }
    add_spans(module, files);
}
