/* The number of an assembler, source, a zero byte, and what is both its listing and its messages.
 * Any of them gives spans that do not overlap, within their segments and on lines that exist. */
#include "emu/source/masm/listing.h"
#include "emu/source/masm/messages.h"

enum { SEGMENT_SIZE = 0x400, LINES = 4 };

static struct omf_object *make_object(void)
{
    static const char bytes[] = "\x80\x03\0\1"
                                "a\0"
                                "\x96\x0E\0\0\5_TEXT\5_DATA\0"
                                "\x98\7\0\x48\0\4\2\1\1\0"
                                "\x98\7\0\x48\0\4\3\1\1\0"
                                "\x8A\2\0\0";
    g_autoptr(GBytes) file = g_bytes_new_static(bytes, sizeof bytes);
    struct omf_object *object = omf_object_read("a.obj", file, NULL);
    for (unsigned i = 0; i < LINES; i++) {
        struct omf_line line = {i % 2 ? "a" : "b", i * i * i, 0, i * 3};
        g_array_append_val(object->lines, line);
    }
    return object;
}

static void check(const struct module *module)
{
    const struct module_span *spans = (const struct module_span *)module->spans->data;
    for (unsigned i = 0; i < module->spans->len; i++) {
        const struct source_span *span = &spans[i].span;
        g_assert(spans[i].segment < 2 && span->size && span->offset + span->size <= SEGMENT_SIZE);
        g_assert(i == 0 || spans[i - 1].segment < spans[i].segment ||
                 spans[i - 1].span.offset + spans[i - 1].span.size <= span->offset);
        g_assert(span->at.line - 1 < span->at.file->line_count);
        g_assert(span->body.line - 1 < span->body.file->line_count);
    }
    for (unsigned i = 0; i < module->labels->len; i++) {
        const struct module_label *label = &g_array_index(module->labels, struct module_label, i);
        g_assert(label->segment < 2 && label->offset <= SEGMENT_SIZE);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const uint8_t *end = size ? memchr(data + 1, 0, size - 1) : NULL;
    if (!end)
        return 0;
    g_autoptr(Module) module = module_new("a");
    module->object = make_object();
    struct source_document *document = source_add_document(module->source, "a");
    source_set_text(module->source, document, (const char *)data + 1);
    g_autoptr(GHashTable) documents = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(documents, "A", document);
    struct workspace workspace = {.source = module->source};
    struct masm_copies copies = {&workspace, data[0] % (ASSEMBLER_JWASM + 1), true, "a.ASM",
                                 .documents = documents};
    size_t rest = size - (size_t)(end + 1 - data);
    g_autoptr(GBytes) listing = g_bytes_new(end + 1, rest);
    masm_read_listing(module, &copies, listing);
    check(module);

    g_autofree char *printed = g_strndup((const char *)end + 1, rest);
    g_autoptr(GPtrArray) diagnostics = source_diagnostics_new();
    g_autofree char *missed = masm_read_messages(&copies, printed, diagnostics);
    g_assert(!missed || diagnostics->len > 0);
    return 0;
}
