/* An object or a library, linked with an object that uses the name `f` and defines `g`.
 * Spans do not overlap, those of code lie within the file, and names are UTF-8. */
#include "emu/source/nasm/labels.h"
#include "emu/source/omf/lines.h"
#include "emu/source/omf/link.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct module *read_module(const void *data, size_t size)
{
    g_autoptr(GBytes) file = g_bytes_new(data, size);
    g_autoptr(GError) error = NULL;
    struct module *module = module_new("fuzz.obj");
    if (omf_is_library(file))
        module->members = omf_library_read("fuzz.lib", file, &error);
    else
        module->object = omf_object_read("fuzz.obj", file, &error);
    g_assert(module->members || module->object || error);
    struct source_document *document = source_add_document(module->source, "fuzz.asm");
    document->listed = true;
    source_set_text(module->source, document, "f: nop\ng db 1\n\ncall f\n");
    if (module->object) {
        nasm_add_labels(module);
        omf_add_spans(module);
    }
    return module;
}

static void check(const struct source *source)
{
    size_t count;
    const struct source_span *spans = source_spans(source, &count);
    for (size_t i = 0; i < count; i++) {
        g_assert(i == 0 || spans[i - 1].offset + spans[i - 1].size <= spans[i].offset);
        g_assert(spans[i].data || spans[i].offset + spans[i].size <= source_size(source));
    }
    const struct source_symbol *symbols = source_symbols(source, &count);
    for (size_t i = 0; i < count; i++) {
        g_autofree char *place = source_describe(source, symbols[i].offset);
        g_assert(g_utf8_validate(symbols[i].name, -1, NULL));
        g_assert(!place || g_utf8_validate(place, -1, NULL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* Each record has its type, its length, its contents and a checksum. */
    static const char user[] = "\200\3\0\1u\0"
                               "\226\6\0\4code\0"
                               "\230\7\0\50\2\0\1\0\0\0"
                               "\214\4\0\1f\0\0"
                               "\220\10\0\0\1\1g\0\0\0\0"
                               "\240\6\0\1\0\0\0\0\0"
                               "\234\5\0\304\0\126\1\0"
                               "\212\2\0\0\0";
    g_autoptr(Module) given = read_module(data, size);
    g_autoptr(Module) other = read_module(user, sizeof user - 1);
    g_assert(other->object);
    g_autoptr(GPtrArray) diagnostics = source_diagnostics_new();
    g_autoptr(Link) link = link_new(diagnostics);
    link_add(link, given);
    link_add(link, other);
    g_autoptr(Source) source = link_program(link, "fuzz.obj", 1);
    g_assert(!source == (source_first_error(diagnostics) != NULL));
    if (source) {
        source_finish(source);
        check(source);
    }
    return 0;
}
