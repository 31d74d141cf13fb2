/* The container: bytes, sections and warnings. */
#include <stdarg.h>
#include <string.h>

#include "emu/base/file.h"
#include "emu/source/internal.h"
#include "emu/source/statement.h"

enum { STRING_BLOCK = 4096 };

struct source *source_new(const char *path)
{
    struct source *source = g_new0(struct source, 1);
    source->path = g_strdup(path);
    source->strings = g_string_chunk_new(STRING_BLOCK);
    source->warnings = g_ptr_array_new();
    g_ptr_array_add(source->warnings, NULL);
    source->files = g_ptr_array_new_with_free_func(source_document_free);
    source->sections = g_array_new(false, false, sizeof(struct source_section));
    source->symbols = g_array_new(false, false, sizeof(struct source_symbol));
    source->spans = g_array_new(false, false, sizeof(struct source_span));
    source->labels_by_value = g_hash_table_new(NULL, NULL);
    return source;
}

void source_free(struct source *source)
{
    if (!source)
        return;
    g_hash_table_unref(source->labels_by_value);
    g_array_unref(source->spans);
    g_array_unref(source->symbols);
    g_array_unref(source->sections);
    g_ptr_array_unref(source->files);
    g_ptr_array_unref(source->warnings);
    g_string_chunk_free(source->strings);
    g_bytes_unref(source->bytes);
    g_free(source->path);
    g_free(source);
}

const char *source_keep(struct source *source, const char *text, gssize length)
{
    g_autofree char *valid = g_utf8_make_valid(text, length);
    return g_string_chunk_insert(source->strings, valid);
}

void source_warn(struct source *source, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_insert(source->warnings, (int)source->warnings->len - 1,
                       (void *)source_keep(source, text, -1));
}

bool source_lacks_start(const struct source *source)
{
    return source->lacks_start;
}

bool source_is_assembled(const struct source *source)
{
    return source->assembled;
}

bool source_is_compiled(const struct source *source)
{
    return source->compiled;
}

bool source_declares_cpu(const struct source *source, const char *name)
{
    return source->cpu && g_ascii_strcasecmp(source->cpu, name) == 0;
}

static int compare_sections(const void *left, const void *right)
{
    const struct source_section *a = left;
    const struct source_section *b = right;
    return (a->offset > b->offset) - (a->offset < b->offset);
}

void source_finish(struct source *source)
{
    g_array_sort(source->sections, compare_sections);
    source_index_lines(source);
    source_index_symbols(source);
}

struct source *source_of_bytes(const char *name, const void *bytes, size_t size)
{
    struct source *source = source_new(name);
    source->bytes = g_bytes_new(bytes, size);
    source->origin = SOURCE_COM_ORIGIN;
    return source;
}

char *source_quote(const char *text)
{
    g_autofree char *escaped = g_strescape(text, NULL);
    GString *quoted = g_string_new(escaped);
    g_string_replace(quoted, "`", "\\140", 0);
    g_string_prepend_c(quoted, '`');
    return g_string_free(g_string_append_c(quoted, '`'), false);
}

const char *source_path(const struct source *source)
{
    return source->path;
}

enum executable_format source_format(const struct source *source)
{
    enum executable_format format =
        executable_format(source->path, source_bytes(source), source_size(source));
    if (format != EXECUTABLE_COM || file_has_any_extension(source->path, ".com .exe") ||
        source->origin == SOURCE_COM_ORIGIN)
        return format;
    bool boots = source->origin == EXECUTABLE_BOOT_ADDRESS ||
                 executable_outgrows_sector(source_bytes(source), source_size(source));
    return boots ? EXECUTABLE_BOOT : format;
}

const uint8_t *source_bytes(const struct source *source)
{
    return g_bytes_get_data(source->bytes, NULL);
}

size_t source_size(const struct source *source)
{
    return g_bytes_get_size(source->bytes);
}

uint32_t source_origin(const struct source *source)
{
    return source->origin;
}

uint32_t source_header_size(const struct source *source)
{
    return executable_header_size(source->path, source_bytes(source), source_size(source));
}

const char *const *source_warnings(const struct source *source)
{
    return (const char *const *)source->warnings->pdata;
}

const struct source_section *source_sections(const struct source *source, size_t *count)
{
    *count = source->sections->len;
    return (const struct source_section *)source->sections->data;
}

const struct source_section *source_find_section(const struct source *source, const char *name)
{
    size_t count = 0;
    const struct source_section *sections = source_sections(source, &count);
    for (size_t i = 0; i < count; i++)
        if (strcmp(sections[i].name, name) == 0)
            return &sections[i];
    return NULL;
}

uint32_t source_segment_start(const struct source *source, uint32_t offset)
{
    enum { PARAGRAPH = 16, SEGMENT_SIZE = 0x10000 };
    uint32_t header = source_header_size(source);
    if (header == 0)
        return -source->origin;
    const struct source_section *section = source_section_at(source, offset);
    uint32_t start = section ? section->offset - section->address : 0;
    if (section && section->offset >= header && start % PARAGRAPH == 0 &&
        offset - start < SEGMENT_SIZE)
        return start;
    return offset - (offset - header) % SEGMENT_SIZE;
}

const struct source_section *source_find_segment(const struct source *source, const char *name)
{
    size_t count = 0;
    const struct source_section *section = source_sections(source, &count);
    for (; source_header_size(source) > 0 && count > 0; count--, section++)
        if (g_ascii_strcasecmp(section->name, name) == 0)
            return section;
    return NULL;
}

const struct source_section *source_section_at(const struct source *source, uint32_t offset)
{
    size_t count = 0;
    const struct source_section *sections = source_sections(source, &count);
    for (size_t i = 0; i < count; i++)
        if (offset >= sections[i].offset && offset - sections[i].offset < sections[i].size)
            return &sections[i];
    return NULL;
}
