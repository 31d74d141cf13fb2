#include "emu/base/file.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "emu/base/number.h"
#include "emu/base/text.h"

static bool same_name(const char *a, const char *b)
{
    if (g_str_is_ascii(a) || !g_utf8_validate(a, -1, NULL) || !g_utf8_validate(b, -1, NULL))
        return g_ascii_strcasecmp(a, b) == 0;
    g_autofree char *folded_a = g_utf8_casefold(a, -1);
    g_autofree char *folded_b = g_utf8_casefold(b, -1);
    return strcmp(folded_a, folded_b) == 0;
}

static char *find_entry(const char *folder, const char *name)
{
    g_autofree char *exact = g_build_filename(folder, name, NULL);
    if (g_file_test(exact, G_FILE_TEST_EXISTS))
        return g_strdup(name);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    char *found = NULL;
    for (const char *entry; dir && (entry = g_dir_read_name(dir));) {
        if (same_name(name, entry) && (!found || strcmp(entry, found) < 0)) {
            g_free(found);
            found = g_strdup(entry);
        }
    }
    return found;
}

char *file_find(const char *path)
{
    if (g_file_test(path, G_FILE_TEST_EXISTS))
        return g_strdup(path);
    g_auto(GStrv) parts = g_strsplit(path, "/", -1);
    g_autoptr(GString) found = g_string_new(NULL);
    for (char **part = parts; *part; part++) {
        g_autofree char *entry = find_entry(found->len ? found->str : ".", *part);
        if (!entry)
            return NULL;
        g_string_append_printf(found, "%s%s", entry, part[1] ? "/" : "");
    }
    return found->len ? g_strdup(found->str) : NULL;
}

bool file_has_extension(const char *path, const char *extension)
{
    size_t length = strlen(path);
    size_t wanted = strlen(extension);
    return length >= wanted && g_ascii_strcasecmp(path + length - wanted, extension) == 0;
}

static void fail_missing(const char *path, GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *name = g_path_get_basename(path);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    for (const char *entry; dir && (entry = g_dir_read_name(dir));)
        g_ptr_array_add(names, g_strdup(entry));
    g_autofree char *near = text_near_matches(name, (const char *const *)names->pdata, names->len);
    base_fail(error, BASE_ERROR_SYSTEM, "cannot read %s: no such file; %s%s%s", path,
              near ? "did you mean " : "check the name and the folder", near ? near : "",
              near ? "?" : "");
}

static bool read_stream(FILE *stream, const char *path, size_t limit, GString *contents,
                        GError **error)
{
    char block[1 << 16];
    for (size_t count; (count = fread(block, 1, sizeof block, stream)) > 0;) {
        if (count > limit - contents->len)
            return base_fail(error, BASE_ERROR_LIMIT, "%s is too large: the limit is %s bytes",
                             path, number_grouped((int64_t)limit).text);
        g_string_append_len(contents, block, (gssize)count);
    }
    return !ferror(stream) || base_fail_errno(error, "read", path);
}

GBytes *file_read(const char *path, size_t limit, GError **error)
{
    g_autofree char *found = file_find(path);
    FILE *stream = g_fopen(found ? found : path, "rb");
    if (!stream) {
        if (errno == ENOENT)
            fail_missing(path, error);
        else
            base_fail_errno(error, "read", path);
        return NULL;
    }
    g_autoptr(GString) contents = g_string_new(NULL);
    bool read = read_stream(stream, path, limit, contents, error);
    fclose(stream);
    return read ? g_string_free_to_bytes(g_steal_pointer(&contents)) : NULL;
}
