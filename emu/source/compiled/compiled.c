#include "emu/source/compiled/compiled.h"

#include "emu/base/file.h"
#include "emu/host/file.h"
#include "emu/source/compiled/record.h"

enum { LINKING_SECONDS = 60 };

bool compiled_refuses(const char *path, GError **error)
{
    enum record_language language = record_language_of(path);
    if (language == RECORD_ASSEMBLY)
        return false;
    base_fail(error, BASE_ERROR_INPUT,
              "%s is %s, which emu13 does not compile; build it with %s, and give the .EXE", path,
              language == RECORD_C ? "C" : "Pascal",
              language == RECORD_C ? "`tcc -v` or `bcc -v`, or with Open Watcom's `wcc -d1` and "
                                     "`wlink debug all option map, maplines, statics`"
                                   : "`tpc /V /$D+ /$L+`");
    return true;
}

static bool is_older(const char *path, const char *program)
{
    return host_file_at(program).modified.tv_sec - host_file_at(path).modified.tv_sec >
           LINKING_SECONDS;
}

/* Takes over `failure`, which says why there is no record. */
static void use(struct source *source, const char *path, struct record *record, GError *failure,
                const struct source_options *options)
{
    g_autoptr(GError) error = failure;
    struct record_image image = record_image_of(source);
    if (record) {
        record->apart = path != NULL;
        /* Pascal's includes may have any extension, so all but .asm is Pascal there. */
        for (unsigned i = 0; record->of_pascal && i < record->tables->len; i++) {
            struct record_table *table = &g_array_index(record->tables, struct record_table, i);
            if (!file_has_extension(table->file, ".asm"))
                table->language = RECORD_PASCAL;
        }
    }
    if (record && record_measure(record, &image, &error) && path && is_older(path, source->path))
        base_fail(&error, BASE_ERROR_INPUT, "it is older than the program");
    if (!record || error) {
        source_warn(source, "%s%s is ignored, as %s; link %s again",
                    path ? "" : "the debug information in ", path ? path : source->path,
                    error->message, path ? source->path : "it");
        return;
    }
    record_add_sections(record, &image, source);
    record_add_names(record, &image, source);
    record_add_spans(record, &image, options, source);
    source->linked = true;
}

void compiled_read_debug(struct source *source, const char *path, GBytes *contents,
                         const struct source_options *options)
{
    struct record_image image = record_image_of(source);
    size_t size = 0, start = path ? 0 : image.header + image.size;
    const uint8_t *data = g_bytes_get_data(path ? contents : source->bytes, &size);
    if (start == size || !record_is_borland(data + start, size - start))
        return;
    GError *failure = NULL;
    g_autoptr(Record) record = record_of_borland(data + start, size - start, &failure);
    use(source, path, record, failure, options);
}

bool compiled_read_map(struct source *source, const char *path, const char *text,
                       const struct source_options *options)
{
    GError *failure = NULL;
    g_autoptr(Record) record = record_of_map(text, &failure);
    if (!record && !failure)
        return false;
    use(source, path, record, failure, options);
    return true;
}
