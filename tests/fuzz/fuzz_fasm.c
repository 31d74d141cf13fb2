/* FASM's symbol files. One that is accepted gives spans that do not overlap, on lines that exist.
 */
#include "emu/source/fasm/dump.h"

enum { LINES = 40 };

static struct source_document *only_document(void *context, G_GNUC_UNUSED const char *path)
{
    return context;
}

/* The file's last byte, which no table needs, is the size of the program. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const uint8_t zeros[UINT8_MAX];
    g_autoptr(FasmDump) dump = fasm_dump_read(data, size);
    if (!dump)
        return 0;
    g_autoptr(Source) source = source_of_bytes("a.asm", zeros, data[size - 1]);
    struct source_document *document = source_add_document(source, "a.asm");
    source_set_line(document, LINES, "");
    document->listed = true;
    if (!fasm_read_program(source, dump, only_document, document))
        return 0;
    source_finish(source);
    size_t count;
    const struct source_span *spans = source_spans(source, &count);
    for (size_t i = 0; i < count; i++) {
        g_assert(i == 0 || spans[i - 1].offset + spans[i - 1].size <= spans[i].offset);
        g_assert(spans[i].at.line - 1 < LINES && spans[i].body.line - 1 < LINES);
    }
    return 0;
}
