/* A program, the word "MAP:", and a linker's map. Whatever the debug information or the map says,
 * spans lie within the program, do not overlap, and are of lines that their files have. */
#include <glib/gstdio.h>
#include <stdlib.h>

#include "emu/source/compiled/compiled.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static char *folder, *main_file;

static void remove_folder(void)
{
    g_remove(main_file);
    g_rmdir(folder);
}

/* Each of its lines fits anywhere in the seeds' program. */
static void make_folder(void)
{
    enum { LINES = 20 };
    folder = g_dir_make_tmp("emu13-fuzz-XXXXXX", NULL);
    main_file = g_build_filename(folder, "main.c", NULL);
    g_autoptr(GString) text = g_string_new("#include \"main.c\"\n");
    for (unsigned i = 0; i < LINES; i++)
        g_string_append(text, "half(twice(main())); return; /* } */\n");
    g_file_set_contents(main_file, text->str, -1, NULL);
    g_assert(atexit(remove_folder) == 0);
}

static void check(const struct source *source)
{
    size_t count = 0;
    uint32_t end = 0;
    for (const struct source_span *span = source_spans(source, &count); count > 0;
         count--, span++) {
        g_assert(span->offset >= end && span->size > 0);
        end = span->offset + span->size;
        g_assert(end <= source_size(source));
        g_assert(span->at.line > 0 && span->at.line <= span->at.file->line_count);
        g_autofree char *statement = source_statement(source, end - 1);
        g_assert(g_utf8_validate(statement, -1, NULL));
    }
    g_autoptr(GError) error = NULL;
    g_assert(source_find_symbol(source, "main", &error) || error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char mark[] = "MAP:";
    if (!folder)
        make_folder();
    size_t length = 0;
    while (length < size && memcmp(data + length, mark, MIN(strlen(mark), size - length)) != 0)
        length++;
    if (length == 0)
        return 0;
    g_autofree char *path = g_build_filename(folder, "fuzz.exe", NULL);
    g_autofree char *map = g_strndup((const char *)data + length, size - length);
    g_autoptr(Source) source = source_of_bytes(path, data, length);
    struct source_options options = {0};
    compiled_read_debug(source, NULL, NULL, &options);
    if (!source->linked)
        compiled_read_map(source, "fuzz.map", map, &options);
    source_finish(source);
    check(source);
    return 0;
}
