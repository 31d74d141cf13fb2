/* Opening a PROGRAM: source or binary, and the map and listing beside a binary. */
#include <string.h>

#include "emu/base/file.h"
#include "emu/base/number.h"
#include "emu/source/internal.h"

enum { MAX_COMPANION_SIZE = 64 << 20 };

static const struct source_options default_options;

static bool has_any_extension(const char *path, const char *const *extensions)
{
    while (*extensions && !file_has_extension(path, *extensions))
        extensions++;
    return *extensions != NULL;
}

static bool is_source(const char *path, GBytes *contents)
{
    if (has_any_extension(path, (const char *[]){".asm", ".nas", ".nasm", ".inc", ".s", NULL}))
        return true;
    if (has_any_extension(path, (const char *[]){".com", ".exe", ".img", ".bin", NULL}))
        return false;
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(contents, &size);
    for (size_t i = 0; i < size; i++)
        if (bytes[i] < ' ' && !g_ascii_isspace(bytes[i]) && bytes[i] != '\x1A')
            return false;
    return memchr(bytes, '\n', size) != NULL;
}

static void note_file(const struct source_options *options, const char *path)
{
    if (options->files_read)
        g_ptr_array_add(options->files_read, g_strdup(path));
}

static char *with_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    size_t length = dot && !strchr(dot, '/') ? (size_t)(dot - path) : strlen(path);
    return g_strdup_printf("%.*s%s", (int)length, path, extension);
}

static char *find_beside(const struct source *source, const char *extension)
{
    g_autofree char *wanted = with_extension(source->path, extension);
    g_autofree char *found = file_find(wanted);
    return found && g_file_test(found, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&found) : NULL;
}

static bool read_map(struct source *source, const char *text)
{
    uint32_t origin = source->origin;
    int64_t length = source_read_map(source, text);
    /* `[map symbols]` lists no sections, which leaves nothing to check. */
    if (length < 0 ? source->symbols->len > 0 : (size_t)length == source_size(source))
        return true;
    source->origin = origin;
    g_array_set_size(source->sections, 0);
    g_array_set_size(source->symbols, 0);
    return false;
}

static bool read_listing(struct source *source, const char *text)
{
    g_autofree char *found = find_beside(source, ".asm");
    g_autofree char *assumed = with_extension(source->path, ".asm");
    return source_read_listing(source, text, found ? found : assumed);
}

static void read_companion(struct source *source, const char *extension,
                           bool (*read)(struct source *, const char *))
{
    g_autofree char *path = find_beside(source, extension);
    if (!path)
        return;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) text = file_read(path, MAX_COMPANION_SIZE, &error);
    if (!text)
        source_warn(source, "%s", error->message);
    else if (!read(source, g_bytes_get_data(text, NULL)))
        source_warn(source, "%s is ignored, as NASM did not make it with this %s; build both again",
                    path, source->path);
}

static struct source *open_binary(const char *path, GBytes *contents, GError **error)
{
    if (g_bytes_get_size(contents) > SOURCE_MAX_PROGRAM_SIZE) {
        base_fail(error, BASE_ERROR_LIMIT, "%s is too large: the limit for a program is %s bytes",
                  path, number_grouped(SOURCE_MAX_PROGRAM_SIZE).text);
        return NULL;
    }
    static const uint32_t origins[] = {
        [EXECUTABLE_COM] = SOURCE_COM_ORIGIN, [EXECUTABLE_BOOT] = EXECUTABLE_BOOT_ADDRESS};
    struct source *source = source_new(path);
    source->bytes = g_bytes_ref(contents);
    source->origin = origins[source_format(source)];
    read_companion(source, ".map", read_map);
    read_companion(source, ".lst", read_listing);
    if (source->sections->len == 0) {
        struct source_section whole = {".text", 0, (uint32_t)source_size(source), source->origin,
                                       false};
        g_array_append_val(source->sections, whole);
    }
    source_finish(source);
    return source;
}

struct source *source_open(const char *path, const struct source_options *options, GError **error)
{
    options = options ? options : &default_options;
    g_autofree char *found = file_find(path);
    path = found ? found : path;
    note_file(options, path);
    g_autoptr(GBytes) contents = file_read(path, SOURCE_MAX_TEXT_SIZE, error);
    if (!contents)
        return NULL;
    if (g_bytes_get_size(contents) == 0 && !options->allow_empty) {
        base_fail(error, BASE_ERROR_INPUT, "%s is empty; give a program or its NASM source", path);
        return NULL;
    }
    if (!is_source(path, contents))
        return open_binary(path, contents, error);
    g_autofree char *folder = g_path_get_dirname(path);
    return source_from_text(path, folder, contents, options, error);
}

struct source *source_assemble(const char *name, const char *text,
                               const struct source_options *options, GError **error)
{
    g_autoptr(GBytes) contents = g_bytes_new_static(text, strlen(text));
    return source_from_text(name, ".", contents, options ? options : &default_options, error);
}
