#include "emu/source/nasm/workspace.h"

#include <glib/gstdio.h>
#include <string.h>

#include "emu/base/file.h"
#include "emu/host/process.h"
#include "emu/source/clean.h"
#include "emu/source/nasm/fence.h"
#include "emu/source/nasm/nesting.h"
#include "emu/source/project.h"
#include "roms/lib/guest_lib.h"

enum {
    MOST_FILES = 4096,
    MOST_TEXT = 64 << 20,
    MOST_DATA = 256 << 20,
    PRIVATE_MODE = 0600,
    STRING_BLOCK = 4096
};

/* Returns the name of the copy. */
static char *add_copy(struct workspace *workspace, const char *path, GBytes *contents, bool shipped,
                      GError **error)
{
    workspace->text_size += g_bytes_get_size(contents);
    if (workspace->source->files->len == MOST_FILES || workspace->text_size > MOST_TEXT) {
        base_fail(error, BASE_ERROR_LIMIT,
                  "%s is one include too many: the limit is %d files and %d MiB in all", path,
                  MOST_FILES, MOST_TEXT >> 20);
        return NULL;
    }
    g_autofree char *clean = clean_text(path, contents, error);
    if (!clean)
        return NULL;
    g_autofree char *folder = g_path_get_dirname(shipped ? "" : path);
    struct source_document *document = source_add_document(workspace->source, path);
    document->file.shipped = shipped;
    document->folder = g_string_chunk_insert_const(workspace->strings, folder);
    const char *text = document->text = g_string_chunk_insert(workspace->strings, clean);
    for (unsigned line = 1; *text; line++) {
        size_t length = strcspn(text, "\n");
        source_set_line(document, line, source_keep(workspace->source, text, (gssize)length));
        text += length + (text[length] == '\n');
    }
    return g_strdup_printf(WORKSPACE_COPY "%u", workspace->source->files->len - 1);
}

struct workspace *workspace_new(struct source *source, const char *folder, GBytes *text,
                                const struct source_options *options, GError **error)
{
    g_autoptr(Workspace) workspace = g_new(struct workspace, 1);
    *workspace = (struct workspace){
        .source = source,
        .options = options,
        .hold = host_hold_new(),
        .folders = g_ptr_array_new(),
        .strings = g_string_chunk_new(STRING_BLOCK),
        .text_copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .data_copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .table = g_string_new(fence_opening),
        .finder = file_finder_new(),
        .project = project_new(),
    };
    g_ptr_array_add(workspace->folders, (void *)folder);
    g_ptr_array_add(workspace->folders, ".");
    for (const char *const *dir = options->include_dirs; dir && *dir; dir++) {
        g_ptr_array_add(workspace->folders, (void *)*dir);
        project_add_named(workspace->project, *dir);
    }
    project_add_source_folder(workspace->project, folder);
    if (options->second_source) {
        g_autofree char *second_folder = g_path_get_dirname(options->second_source);
        project_add_named(workspace->project, options->second_source);
        project_add_source_folder(workspace->project, second_folder);
    }
    g_autofree char *main_copy = add_copy(workspace, source->path, text, false, error);
    if (!main_copy)
        return NULL;
    workspace->top = g_dir_make_tmp("emu13-XXXXXX", NULL);
    if (workspace->top)
        return g_steal_pointer(&workspace);
    base_fail_errno(error, "make a temporary folder (set TMPDIR to choose where) in",
                    g_get_tmp_dir());
    return NULL;
}

void workspace_free(struct workspace *workspace)
{
    g_autoptr(GDir) top = workspace->top ? g_dir_open(workspace->top, 0, NULL) : NULL;
    for (const char *name; top && (name = g_dir_read_name(top));) {
        g_autofree char *path = g_build_filename(workspace->top, name, NULL);
        g_remove(path);
    }
    if (top)
        g_rmdir(workspace->top);
    host_hold_free(workspace->hold);
    file_finder_free(workspace->finder);
    g_string_free(workspace->table, true);
    g_hash_table_unref(workspace->text_copies);
    g_hash_table_unref(workspace->data_copies);
    project_free(workspace->project);
    g_string_chunk_free(workspace->strings);
    g_ptr_array_unref(workspace->folders);
    g_free(workspace->top);
    g_free(workspace);
}

static bool write_file(const struct workspace *workspace, const char *name, const char *bytes,
                       size_t size, GError **error)
{
    g_autofree char *path = g_build_filename(workspace->top, name, NULL);
    g_remove(path); /* GLib 2.74 does not truncate in this mode */
    if (g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, PRIVATE_MODE,
                                 error))
        return true;
    g_prefix_error(error,
                   "assembling needs room for temporary files (set TMPDIR to choose where): ");
    return false;
}

/* ---- Finding: every file that source names passes through workspace_copy() ---- */

/* Sets `*outside` if it passed over a file that is not the project's. */
static char *find_on_disk(const struct workspace *workspace, unsigned from, const char *name,
                          bool *outside)
{
    const struct source_document *including = workspace->source->files->pdata[from];
    for (unsigned i = 0; i <= workspace->folders->len; i++) {
        const char *folder =
            i < workspace->folders->len ? workspace->folders->pdata[i] : including->folder;
        bool bare = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
        g_autofree char *path = bare ? g_strdup(name) : g_build_filename(folder, name, NULL);
        g_autofree char *found = file_finder_find(workspace->finder, path);
        if (!found || !g_file_test(found, G_FILE_TEST_IS_REGULAR))
            continue;
        if (project_has(workspace->project, found))
            return g_steal_pointer(&found);
        *outside = true;
    }
    return NULL;
}

static const struct guest_lib_file *find_in_library(const char *name)
{
    const struct guest_lib_file *file = guest_lib_files;
    while (file->name && g_ascii_strcasecmp(file->name, name) != 0)
        file++;
    return file->name ? file : NULL;
}

/* Returns the name of the copy. */
static char *add_data(struct workspace *workspace, const char *path, GBytes *contents,
                      GError **error)
{
    size_t size = 0;
    const char *bytes = g_bytes_get_data(contents, &size);
    if (size > MOST_DATA - workspace->data_size) {
        base_fail(error, BASE_ERROR_LIMIT, "%s is one INCBIN too many: the limit is %d MiB in all",
                  path, MOST_DATA >> 20);
        return NULL;
    }
    workspace->data_size += size;
    g_autofree char *name =
        g_strdup_printf(WORKSPACE_DATA "%u", g_hash_table_size(workspace->data_copies) + 1);
    return write_file(workspace, name, bytes, size, error) ? g_steal_pointer(&name) : NULL;
}

const char *workspace_copy(struct workspace *workspace, unsigned from, const char *name,
                           bool binary, GError **error)
{
    bool outside = false;
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = find_on_disk(workspace, from, name, &outside);
    if (!path && strcmp(slashed, name) != 0)
        path = find_on_disk(workspace, from, slashed, &outside);
    const struct guest_lib_file *shipped = path || binary ? NULL : find_in_library(slashed);
    if (!path && !shipped) {
        base_fail(error, BASE_ERROR_INPUT,
                  outside ? "'%s' leads outside the project; if the source may read it, add the "
                            "folder that it really is in with -I"
                          : "cannot find '%s'; check its name, or add its folder with -I",
                  name);
        return NULL;
    }
    g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : g_strdup(shipped->name);
    GHashTable *copies = binary ? workspace->data_copies : workspace->text_copies;
    char *copy = g_hash_table_lookup(copies, whole);
    if (copy)
        return copy;
    if (path && workspace->options->files_read)
        g_ptr_array_add(workspace->options->files_read, g_strdup(path));
    g_autoptr(GBytes) contents =
        path ? file_read(path, binary ? MOST_DATA : SOURCE_MAX_TEXT_SIZE, error)
             : g_bytes_new_static(shipped->bytes, *shipped->size);
    if (!contents)
        return NULL;
    copy = binary ? add_data(workspace, path, contents, error)
                  : add_copy(workspace, path ? path : whole, contents, !path, error);
    if (copy)
        g_hash_table_insert(copies, g_steal_pointer(&whole), copy);
    return copy;
}

static unsigned take_number(char **at)
{
    return **at == '_' ? (unsigned)g_ascii_strtoull(*at + 1, at, 10) : 0;
}

bool workspace_supply(struct workspace *workspace, const char *request, GError **error)
{
    char *at = (char *)request + strlen(WORKSPACE_REQUEST);
    unsigned use = take_number(&at);
    unsigned from =
        take_number(&at) % workspace->source->files->len; /* source can forge a request */
    g_autoptr(GString) name = g_string_new(NULL);
    while (*at == '_')
        g_string_append_c(name, (char)take_number(&at));
    const char *copy = workspace_copy(workspace, from, name->str, use == STATEMENT_INCBIN, error);
    if (!copy)
        return false;
    g_string_append_printf(workspace->table, "%%define %.*s ", (int)(at - request), request);
    if (use == STATEMENT_INCBIN) {
        g_string_append_printf(workspace->table, "'%s'\n", copy);
        return true;
    }
    /* A macro cannot be called while it runs, and files may include each other. So the entry is a
     * macro that makes a new one each time. */
    unsigned number = workspace->includers++;
    g_string_append_printf(workspace->table,
                           "emu13@make%u\n"
                           "%%macro emu13@make%u 0\n"
                           "%%define emu13@found %%%%" WORKSPACE_INCLUDER "\n"
                           "%%macro %%%%" WORKSPACE_INCLUDER " 0\n"
                           "%s '%s'\n"
                           "%%endmacro\n"
                           "%%endmacro\n",
                           number, number, use == STATEMENT_REQUIRE ? "%require" : "%include",
                           copy);
    return true;
}

/* ---- Writing ---- */

bool workspace_write(struct workspace *workspace, const char *name, const char *ending,
                     GError **error)
{
    g_autoptr(GString) text = g_string_new(workspace->table->str);
    fence_append(workspace, text, 0, workspace->options->prologue);
    g_string_append(text, "%include '" WORKSPACE_COPY "0'\n");
    fence_append(workspace, text, 0, workspace->options->epilogue);
    g_string_append(text, ending);
    bool written = write_file(workspace, name, text->str, text->len, error) &&
                   write_file(workspace, WORKSPACE_NO_DATA, "", 0, error);
    while (written && workspace->written < workspace->source->files->len) {
        unsigned index = workspace->written++;
        g_autofree char *copy = g_strdup_printf(WORKSPACE_COPY "%u", index);
        const struct source_document *document = workspace->source->files->pdata[index];
        g_autofree char *original = source_quote(document->file.name);
        g_string_printf(text, NESTING_FILE_MARK "%u\n%%line 0+1 %s\n", index, original);
        fence_append(workspace, text, index, document->text);
        written = write_file(workspace, copy, text->str, text->len, error);
    }
    return written;
}
