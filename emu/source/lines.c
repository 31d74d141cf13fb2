/* Source files, and which line made which bytes. */
#include <stdlib.h>
#include <string.h>

#include "emu/base/file.h"
#include "emu/source/disassembly.h"
#include "emu/source/internal.h"
#include "emu/source/statement.h"

struct source_document *source_add_document(struct source *source, const char *name)
{
    struct source_document *document = g_new0(struct source_document, 1);
    document->file.name = source_keep(source, name, -1);
    document->lines = g_ptr_array_new();
    document->index = source->files->len;
    g_ptr_array_add(source->files, document);
    return document;
}

void source_document_free(void *document)
{
    g_ptr_array_unref(((struct source_document *)document)->lines);
    g_free(document);
}

void source_set_line(struct source_document *document, unsigned line, const char *kept_text)
{
    while (document->lines->len < line)
        g_ptr_array_add(document->lines, "");
    document->lines->pdata[line - 1] = (void *)kept_text;
    document->file.lines = (const char **)document->lines->pdata;
    document->file.line_count = document->lines->len;
}

void source_set_text(struct source *source, struct source_document *document, const char *text)
{
    for (unsigned line = 1; *text; line++) {
        size_t length = strcspn(text, "\n");
        source_set_line(document, line, source_keep(source, text, (gssize)length));
        text += length + (text[length] == '\n');
    }
}

static int compare_spans(const void *left, const void *right)
{
    const struct source_span *a = left;
    const struct source_span *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void source_index_lines(struct source *source)
{
    g_array_sort(source->spans, compare_spans);
    /* A segment may be longer than the bytes that it was given, and its lines with it. */
    for (unsigned i = 0; i < source->spans->len; i++) {
        struct source_span *span = &g_array_index(source->spans, struct source_span, i);
        span->data |= span->offset >= source_size(source);
        if (!span->data)
            span->size = MIN(span->size, source_size(source) - span->offset);
    }
    for (unsigned i = source->files->len; i-- > 0;)
        if (!((struct source_document *)source->files->pdata[i])->listed)
            g_ptr_array_remove_index(source->files, i);
}

size_t source_file_count(const struct source *source)
{
    return source->files->len;
}

const struct source_file *source_file(const struct source *source, size_t index)
{
    return &((const struct source_document *)source->files->pdata[index])->file;
}

const struct source_file *source_find_file(const struct source *source, const char *name)
{
    g_autofree char *tail = g_strconcat("/", name, NULL);
    const struct source_file *loose = NULL;
    for (size_t i = 0; i < source_file_count(source); i++) {
        const struct source_file *file = source_file(source, i);
        if (strcmp(file->name, name) == 0)
            return file;
        if (!loose &&
            (g_ascii_strcasecmp(file->name, name) == 0 || file_has_extension(file->name, tail)))
            loose = file;
    }
    return loose;
}

const char *source_text(struct source_location location)
{
    bool known = location.file && location.line > 0 && location.line <= location.file->line_count;
    return known ? location.file->lines[location.line - 1] : "";
}

const struct source_span *source_spans(const struct source *source, size_t *count)
{
    *count = source->spans->len;
    return (const struct source_span *)source->spans->data;
}

static int locate_offset(const void *key, const void *element)
{
    uint32_t offset = *(const uint32_t *)key;
    const struct source_span *span = element;
    return offset < span->offset ? -1 : offset - span->offset >= span->size;
}

const struct source_span *source_span_at(const struct source *source, uint32_t offset)
{
    if (source->spans->len == 0)
        return NULL;
    return bsearch(&offset, source->spans->data, source->spans->len, sizeof(struct source_span),
                   locate_offset);
}

/* The line of `candidate` if it is at or after `wanted`, and otherwise the greatest number. */
static unsigned line_from(struct source_location candidate, struct source_location wanted)
{
    bool follows = candidate.file == wanted.file && candidate.line >= wanted.line;
    return follows ? candidate.line : G_MAXUINT;
}

GPtrArray *source_spans_of_line(const struct source *source, struct source_location location)
{
    size_t count = 0;
    const struct source_span *spans = source_spans(source, &count);
    GPtrArray *found = g_ptr_array_new();
    unsigned nearest = G_MAXUINT - 1;
    for (size_t i = 0; i < count; i++) {
        unsigned line = MIN(line_from(spans[i].at, location), line_from(spans[i].body, location));
        if (line < nearest) {
            nearest = line;
            g_ptr_array_set_size(found, 0);
        }
        if (line == nearest)
            g_ptr_array_add(found, (void *)&spans[i]);
    }
    return found;
}

char *source_describe(const struct source *source, uint32_t offset)
{
    const struct source_span *span = source_span_at(source, offset);
    if (span)
        return g_strdup_printf("%s:%u", span->at.file->name, span->at.line);
    const struct source_symbol *label = source_label_before(source, offset, SOURCE_LOCAL_LABEL);
    if (!label)
        return NULL;
    return label->offset == offset
               ? g_strdup(label->name)
               : g_strdup_printf("%s+0x%x", label->name, offset - label->offset);
}

char *source_statement(const struct source *source, uint32_t offset)
{
    const struct source_span *span = source_span_at(source, offset);
    if (!span)
        return NULL;
    if (span->at.file->compiled && !span->data) {
        uint32_t cs = source_segment_start(source, offset);
        const struct disassembly_names names = {source, source_header_size(source), cs, 0};
        return g_strdup(disassemble(source_bytes(source) + offset, source_size(source) - offset,
                                    (uint16_t)(offset - cs), false, &names)
                            .text);
    }
    /* A macro's line says most, unless it is written in terms of parameters. */
    g_autofree char *body = statement_tidy(statement_split(source_text(span->body)).operation.text);
    if (!strchr(body, '%'))
        return g_steal_pointer(&body);
    return statement_tidy(statement_split(source_text(span->at)).operation.text);
}
