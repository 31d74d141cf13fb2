/* A map, a form feed, a listing, a form feed, and the binary that they should describe. */
#include <string.h>

#include "emu/source/disassembly.h"
#include "emu/source/internal.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *take_part(const uint8_t **data, size_t *size)
{
    const uint8_t *end = memchr(*data, '\f', *size);
    size_t length = end ? (size_t)(end - *data) : *size;
    char *part = g_strndup((const char *)*data, length);
    *data += length + (end != NULL);
    *size -= length + (end != NULL);
    return part;
}

static void ask_about(const struct source *source, uint32_t offset)
{
    g_autofree char *place = source_describe(source, offset);
    g_autofree char *statement = source_statement(source, offset);
    struct disassembly code =
        disassemble(source_bytes(source) + offset, source_size(source) - offset, 0, offset % 2,
                    &(struct disassembly_names){.source = source});
    g_assert(code.length > 0 && g_utf8_validate(code.text, -1, NULL));
    g_assert(!place || g_utf8_validate(place, -1, NULL));
    g_assert(!statement || g_utf8_validate(statement, -1, NULL));
    const struct source_span *span = source_span_at(source, offset);
    if (span)
        g_ptr_array_unref(source_spans_of_line(source, span->body));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { MOST_OFFSETS = 64 };
    g_autofree char *map = take_part(&data, &size);
    g_autofree char *listing = take_part(&data, &size);
    g_autoptr(Source) source = source_new("fuzz.com");
    source->bytes = g_bytes_new(data, size);
    source_read_map(source, map);
    source_read_listing(source, listing, "fuzz.asm");
    source_finish(source);
    for (uint32_t offset = 0; offset < MIN(size, MOST_OFFSETS); offset++)
        ask_about(source, offset);
    g_autoptr(GError) error = NULL;
    g_assert(source_find_symbol(source, "start", &error) || error);
    return 0;
}
