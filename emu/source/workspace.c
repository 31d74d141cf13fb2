#include "emu/source/workspace.h"

#include <glib/gstdio.h>
#include <string.h>

#include "emu/base/file.h"
#include "emu/host/process.h"
#include "emu/source/clean.h"
#include "emu/source/nesting.h"
#include "roms/lib/guest_lib.h"

enum { MOST_FILES = 4096, MOST_TEXT = 64 << 20, PRIVATE_MODE = 0600, STRING_BLOCK = 4096 };

#define EMPTY_FILE "emu13@empty"

/* `emu13@find REQUEST, operands` defines emu13@found as the operands with our name for the file.
 * It spells the name as numbers, "emu13@wants_BINARY_COPY_97_46_105", which makes it a macro's name
 * and carries any byte through a message. %use of an unknown package is the error that shows it,
 * since %error waits for a last pass that may never come, and %fatal would show only one. */
static const char find_macro[] = "%macro emu13@find 2-3+\n"
                                 "%xdefine emu13@found %2\n"
                                 "%ifstr %2\n"
                                 "  %xdefine emu13@key %1\n"
                                 "  %strlen emu13@length %2\n"
                                 "  %assign emu13@at 0\n"
                                 "  %rep emu13@length\n"
                                 "    %assign emu13@at emu13@at + 1\n"
                                 "    %substr emu13@byte %2 emu13@at\n"
                                 "    %assign emu13@byte emu13@byte\n"
                                 "    %xdefine emu13@key %[emu13@key]_%[emu13@byte]\n"
                                 "  %endrep\n"
                                 "  %xdefine emu13@found emu13@key\n"
                                 "  %ifnstr emu13@found\n"
                                 "    %use %[emu13@key]\n"
                                 "    %define emu13@found '" EMPTY_FILE "'\n"
                                 "  %endif\n"
                                 "%endif\n"
                                 "%if %0 > 2\n"
                                 "  %xdefine emu13@found emu13@found,%3\n"
                                 "%endif\n"
                                 "%endmacro\n";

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
        .copied = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .noted = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .table = g_string_new(find_macro),
        .finder = file_finder_new(),
    };
    g_ptr_array_add(workspace->folders, (void *)folder);
    g_ptr_array_add(workspace->folders, ".");
    for (const char *const *dir = options->include_dirs; dir && *dir; dir++)
        g_ptr_array_add(workspace->folders, (void *)*dir);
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
    g_hash_table_unref(workspace->copied);
    g_hash_table_unref(workspace->noted);
    g_string_chunk_free(workspace->strings);
    g_ptr_array_unref(workspace->folders);
    g_free(workspace->top);
    g_free(workspace);
}

/* ---- Finding: every file that source names passes through resolve() ---- */

static char *find_on_disk(const struct workspace *workspace, unsigned from, const char *name)
{
    const struct source_document *including = workspace->source->files->pdata[from];
    for (unsigned i = 0; i <= workspace->folders->len; i++) {
        const char *folder =
            i < workspace->folders->len ? workspace->folders->pdata[i] : including->folder;
        bool bare = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
        g_autofree char *path = bare ? g_strdup(name) : g_build_filename(folder, name, NULL);
        g_autofree char *found = file_finder_find(workspace->finder, path);
        if (found && g_file_test(found, G_FILE_TEST_IS_REGULAR))
            return g_steal_pointer(&found);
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

/* What NASM is to read, as a NASM string, for the file that copy `from` calls `name`. */
static char *resolve(struct workspace *workspace, unsigned from, const char *name, bool binary,
                     GError **error)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = find_on_disk(workspace, from, name);
    if (!path && strcmp(slashed, name) != 0)
        path = find_on_disk(workspace, from, slashed);
    const struct guest_lib_file *shipped = path || binary ? NULL : find_in_library(slashed);
    if (!path && !shipped) {
        base_fail(error, BASE_ERROR_INPUT,
                  "cannot find '%s'; check its name, or add its folder with -I", name);
        return NULL;
    }
    g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : g_strdup(shipped->name);
    GPtrArray *files_read = workspace->options->files_read;
    if (path && files_read && g_hash_table_add(workspace->noted, g_strdup(whole)))
        g_ptr_array_add(files_read, g_strdup(path));
    if (binary) {
        g_autofree char *here = g_path_is_absolute(path) ? g_strdup("") : g_get_current_dir();
        g_autofree char *absolute = g_build_filename(here, path, NULL);
        return source_quote(absolute);
    }
    char *copy = g_hash_table_lookup(workspace->copied, whole);
    if (copy)
        return source_quote(copy);
    g_autoptr(GBytes) contents = path ? file_read(path, SOURCE_MAX_TEXT_SIZE, error)
                                      : g_bytes_new_static(shipped->bytes, *shipped->size);
    copy = contents ? add_copy(workspace, path ? path : whole, contents, !path, error) : NULL;
    if (!copy)
        return NULL;
    g_hash_table_insert(workspace->copied, g_steal_pointer(&whole), copy);
    return source_quote(copy);
}

static unsigned take_number(char **at)
{
    return **at == '_' ? (unsigned)g_ascii_strtoull(*at + 1, at, 10) : 0;
}

bool workspace_supply(struct workspace *workspace, const char *request, GError **error)
{
    char *at = (char *)request + strlen(WORKSPACE_REQUEST);
    bool binary = take_number(&at);
    unsigned from =
        take_number(&at) % workspace->source->files->len; /* source can forge a request */
    g_autoptr(GString) name = g_string_new(NULL);
    while (*at == '_')
        g_string_append_c(name, (char)take_number(&at));
    g_autofree char *target = resolve(workspace, from, name->str, binary, error);
    if (target)
        g_string_append_printf(workspace->table, "%%define %.*s %s\n", (int)(at - request), request,
                               target);
    return target != NULL;
}

/* ---- Writing ---- */

/* Appends the text of copy `from`, with each file that it names pointed at what we found. */
static void append_text(struct workspace *workspace, GString *out, unsigned from, const char *text)
{
    bool continues = false;
    for (unsigned lines_before = 0; text && *text; lines_before++) {
        g_autofree char *line = g_strndup(text, strcspn(text, "\n"));
        text += strlen(line) + (text[strlen(line)] == '\n');
        bool whole = !continues && !g_str_has_suffix(line, "\\");
        continues = g_str_has_suffix(line, "\\");
        struct statement_file file = statement_find_file(line);
        g_autofree char *name = file.name;
        /* A missing file is no error yet, since NASM may skip the line. */
        g_autofree char *target = name ? resolve(workspace, from, name, file.binary, NULL) : NULL;
        int head = (int)(file.operands - line);
        if (target)
            g_string_append_printf(out, "%.*s%s%s\n", head, line, target, file.after_name);
        else if (file.stands_alone && whole)
            g_string_append_printf(
                out, "emu13@find " WORKSPACE_REQUEST "_%d_%u, %s\n%%line %u+1\n%.*s emu13@found\n",
                file.binary, from, file.operands, lines_before, head, line);
        else
            g_string_append_printf(out, "%s\n", statement_stops_listing(line) ? "" : line);
    }
    g_string_append_c(out, '\n'); /* in case the last line continues */
}

static bool write_file(const struct workspace *workspace, const char *name, const char *text,
                       GError **error)
{
    g_autofree char *path = g_build_filename(workspace->top, name, NULL);
    g_remove(path); /* GLib 2.74 does not truncate in this mode */
    if (g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, PRIVATE_MODE, error))
        return true;
    g_prefix_error(error,
                   "assembling needs room for temporary files (set TMPDIR to choose where): ");
    return false;
}

bool workspace_write(struct workspace *workspace, const char *name, const char *ending,
                     GError **error)
{
    g_autoptr(GString) text = g_string_new(workspace->table->str);
    append_text(workspace, text, 0, workspace->options->prologue);
    g_string_append(text, "%include '" WORKSPACE_COPY "0'\n");
    append_text(workspace, text, 0, workspace->options->epilogue);
    g_string_append(text, ending);
    bool written = write_file(workspace, name, text->str, error) &&
                   write_file(workspace, EMPTY_FILE, "", error);
    while (written && workspace->written < workspace->source->files->len) {
        unsigned index = workspace->written++;
        g_autofree char *copy = g_strdup_printf(WORKSPACE_COPY "%u", index);
        const struct source_document *document = workspace->source->files->pdata[index];
        g_autofree char *original = source_quote(document->file.name);
        g_string_printf(text, NESTING_FILE_MARK "%u\n%%line 0+1 %s\n", index, original);
        append_text(workspace, text, index, document->text);
        written = write_file(workspace, copy, text->str, error);
    }
    return written;
}
