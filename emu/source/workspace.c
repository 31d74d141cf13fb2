#include "emu/source/workspace.h"

#include <ftw.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "emu/base/file.h"
#include "emu/source/clean.h"
#include "emu/source/nesting.h"
#include "roms/lib/guest_lib.h"

enum { MOST_FILES = 4096, MOST_TEXT = 64 << 20, PRIVATE_MODE = 0700, OPEN_FOLDERS = 16 };

/* The groups: what precedes the name, the directive if it is %include, and the quoted name.
 * "[list -]" would hide lines from the listing, so it matches too, with no groups. */
static const char reference_pattern[] =
    "^([ \\t]*(?:(%include)|(?:[\\w.$@?]+(?::[ \\t]*|[ \\t]+))?incbin)[ \\t]*)"
    "(\"[^\"\\n]*\"|'[^'\\n]*'|`[^`\\n]*`)|^[ \\t]*\\[[ \\t]*list[ \\t]*-[ \\t]*\\]";
enum { GROUP_HEAD = 1, GROUP_INCLUDE, GROUP_NAME };

/* NASM counts through every repeat of TIMES, for seconds, before it sees that there are too many.
 * So a count of data or NOPs that is past any limit is turned into one that it refuses at once.
 * The groups: what precedes the count, and the count, which ends where a word follows a value. */
static const char count_pattern[] =
    "^([ \\t]*(?:[\\w.$@?]+(?::[ \\t]*|[ \\t]+))?times[ \\t]+)"
    "((?:(?![\\w)$][ \\t]+[a-z_])[^;,'\"`\\n])*[\\w)$])(?=[ \\t]+(?:(?:d|res)[bwdq]|nop)\\b)";
static const char checked_count[] =
    "\\1((\\2) > " WORKSPACE_MOST_TIMES " ? -" WORKSPACE_MOST_TIMES " : (\\2))";

struct copy {
    char *path;
    char *text;
    bool shipped;
};

struct workspace {
    struct source *source;
    const struct source_options *options;
    char *top;
    GPtrArray *folders; /* searched in order */
    GPtrArray *copies;  /* in step with the source's documents */
    unsigned written;   /* the other copies wait */
    size_t text_size;
    GHashTable *indexes; /* from a canonical path, or a library file's name, to its copy */
    GRegex *references, *counts;
    const char *including_folder; /* of the text that is being rewritten */
    bool uses_library, has_library;
    sigset_t signals_before;
};

static void free_copy(void *data)
{
    struct copy *copy = data;
    g_free(copy->path);
    g_free(copy->text);
    g_free(copy);
}

static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

static void hold_signals(struct workspace *workspace)
{
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++)
        sigaddset(&signals, fatal[i]);
    sigprocmask(SIG_BLOCK, &signals, &workspace->signals_before);
}

int workspace_held_signal(const struct workspace *workspace)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(fatal); i++) {
        if (sigismember(&pending, fatal[i]) && !sigismember(&workspace->signals_before, fatal[i]))
            return fatal[i];
    }
    return 0;
}

struct workspace *workspace_new(struct source *source, const char *folder,
                                const struct source_options *options, GError **error)
{
    g_autoptr(Workspace) workspace = g_new0(struct workspace, 1);
    workspace->source = source;
    workspace->options = options;
    workspace->copies = g_ptr_array_new_with_free_func(free_copy);
    workspace->indexes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const GRegexCompileFlags flags = G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS;
    workspace->references = g_regex_new(reference_pattern, flags, 0, NULL);
    workspace->counts = g_regex_new(count_pattern, flags, 0, NULL);
    workspace->folders = g_ptr_array_new();
    g_ptr_array_add(workspace->folders, (void *)folder);
    g_ptr_array_add(workspace->folders, ".");
    for (const char *const *dir = options->include_dirs; dir && *dir; dir++)
        g_ptr_array_add(workspace->folders, (void *)*dir);
    hold_signals(workspace);
    g_autofree char *temporary = g_canonicalize_filename(g_get_tmp_dir(), NULL);
    g_autofree char *top = g_build_filename(temporary, "emu13-XXXXXX", NULL);
    if (g_mkdtemp(top)) {
        workspace->top = g_steal_pointer(&top);
        g_autofree char *inner = workspace_path(workspace, WORKSPACE_FOLDER);
        if (g_mkdir_with_parents(inner, PRIVATE_MODE) == 0)
            return g_steal_pointer(&workspace);
    }
    base_fail_errno(error, "make a temporary folder (set TMPDIR to choose where) in", temporary);
    return NULL;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *position)
{
    remove(path);
    return 0;
}

void workspace_free(struct workspace *workspace)
{
    if (workspace->top)
        nftw(workspace->top, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    sigprocmask(SIG_SETMASK, &workspace->signals_before, NULL);
    g_regex_unref(workspace->references);
    g_regex_unref(workspace->counts);
    g_hash_table_unref(workspace->indexes);
    g_ptr_array_unref(workspace->copies);
    g_ptr_array_unref(workspace->folders);
    g_free(workspace->top);
    g_free(workspace);
}

char *workspace_path(const struct workspace *workspace, const char *name)
{
    return g_build_filename(workspace->top, name, NULL);
}

/* ---- Finding ---- */

static char *find_in(const char *folder, const char *name)
{
    bool bare = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
    g_autofree char *path = bare ? g_strdup(name) : g_build_filename(folder, name, NULL);
    g_autofree char *found = file_find(path);
    return found && g_file_test(found, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer(&found) : NULL;
}

static char *find_on_disk(const struct workspace *workspace, const char *name)
{
    char *found = NULL;
    for (unsigned i = 0; !found && i < workspace->folders->len; i++)
        found = find_in(workspace->folders->pdata[i], name);
    if (!found && workspace->including_folder)
        found = find_in(workspace->including_folder, name);
    if (found && workspace->options->files_read &&
        !g_ptr_array_find_with_equal_func(workspace->options->files_read, found, g_str_equal, NULL))
        g_ptr_array_add(workspace->options->files_read, g_strdup(found));
    return found;
}

static const struct guest_lib_file *find_in_library(const char *name)
{
    const struct guest_lib_file *file = guest_lib_files;
    while (file->name && g_ascii_strcasecmp(file->name, name) != 0)
        file++;
    return file->name ? file : NULL;
}

/* ---- Copying ---- */

static void add_document(struct workspace *workspace, const struct copy *copy)
{
    struct source_document *document = source_add_document(workspace->source, copy->path);
    document->file.shipped = copy->shipped;
    unsigned line = 0;
    for (const char *at = copy->text; *at;) {
        size_t length = strcspn(at, "\n");
        source_set_line(document, ++line, source_keep(workspace->source, at, (gssize)length));
        at += length + (at[length] == '\n');
    }
}

static bool add_copy(struct workspace *workspace, const char *path, GBytes *contents, bool shipped,
                     GError **error)
{
    workspace->text_size += g_bytes_get_size(contents);
    if (workspace->copies->len == MOST_FILES || workspace->text_size > MOST_TEXT)
        return base_fail(error, BASE_ERROR_LIMIT,
                         "%s is one include too many: the limit is %d files and %d MiB in all",
                         path, MOST_FILES, MOST_TEXT >> 20);
    char *text = clean_text(path, contents, error);
    if (!text)
        return false;
    struct copy *copy = g_new(struct copy, 1);
    *copy = (struct copy){g_strdup(path), text, shipped};
    g_ptr_array_add(workspace->copies, copy);
    add_document(workspace, copy);
    workspace->uses_library |= shipped;
    return true;
}

/* The path of the copy of a file on disk or else in the library, which is made if it is new. */
static char *copy_of(struct workspace *workspace, const char *path,
                     const struct guest_lib_file *shipped, GError **error)
{
    g_autofree char *key = path ? g_canonicalize_filename(path, NULL) : g_strdup(shipped->name);
    void *index = NULL;
    if (!g_hash_table_lookup_extended(workspace->indexes, key, NULL, &index)) {
        index = GUINT_TO_POINTER(workspace->copies->len);
        g_autoptr(GBytes) contents = path ? file_read(path, SOURCE_MAX_TEXT_SIZE, error)
                                          : g_bytes_new_static(shipped->bytes, *shipped->size);
        if (!contents || !add_copy(workspace, path ? path : key, contents, !path, error))
            return NULL;
        g_hash_table_insert(workspace->indexes, g_steal_pointer(&key), index);
    }
    return g_strdup_printf("%s/%u.inc", workspace->top, GPOINTER_TO_UINT(index));
}

/* The absolute path at which NASM can read what the source calls `name`. */
static char *resolve(struct workspace *workspace, const char *name, bool binary, GError **error)
{
    g_autofree char *slashed = g_strdelimit(g_strdup(name), "\\", '/');
    g_autofree char *path = find_on_disk(workspace, name);
    if (!path && strcmp(slashed, name) != 0)
        path = find_on_disk(workspace, slashed);
    if (path && binary) {
        g_autofree char *here = g_get_current_dir();
        return g_path_is_absolute(path) ? g_steal_pointer(&path)
                                        : g_build_filename(here, path, NULL);
    }
    const struct guest_lib_file *shipped = binary ? NULL : find_in_library(slashed);
    if (path || shipped)
        return copy_of(workspace, path, shipped, error);
    base_fail(error, BASE_ERROR_INPUT,
              "cannot find '%s'; check its name, or add its folder with -I", name);
    return NULL;
}

/* What cannot be had is left as it is: it may stand in a branch that NASM skips. */
static gboolean rewrite_reference(const GMatchInfo *match, GString *result, void *workspace)
{
    if (g_match_info_get_match_count(match) <= GROUP_NAME)
        return false;
    g_autofree char *head = g_match_info_fetch(match, GROUP_HEAD);
    g_autofree char *include = g_match_info_fetch(match, GROUP_INCLUDE);
    g_autofree char *quoted = g_match_info_fetch(match, GROUP_NAME);
    g_autofree char *inside = g_strndup(quoted + 1, strlen(quoted) - 2);
    bool escaped = quoted[0] == '`' && !g_str_has_suffix(inside, "\\");
    g_autofree char *name = escaped ? g_strcompress(inside) : g_strdup(inside);
    g_autofree char *path = resolve(workspace, name, include[0] == '\0', NULL);
    g_autofree char *replacement = path ? source_quote(path) : g_strdup(quoted);
    g_string_append_printf(result, "%s%s", head, replacement);
    return false;
}

static bool write_file(struct workspace *workspace, const char *name, const char *header,
                       const char *text, GError **error)
{
    g_autofree char *rewritten = g_regex_replace_eval(workspace->references, text, -1, 0, 0,
                                                      rewrite_reference, workspace, error);
    g_autofree char *checked =
        rewritten ? g_regex_replace(workspace->counts, rewritten, -1, 0, checked_count, 0, error)
                  : NULL;
    if (!checked)
        return false;
    g_autofree char *whole = g_strconcat(header, checked, "\n", NULL);
    g_autofree char *path = workspace_path(workspace, name);
    unlink(path); /* GLib 2.74 does not truncate in this mode */
    if (g_file_set_contents_full(path, whole, -1, G_FILE_SET_CONTENTS_NONE, PRIVATE_MODE, error))
        return true;
    g_prefix_error(error,
                   "assembling needs room for temporary files (set TMPDIR to choose where): ");
    return false;
}

static bool write_copy(struct workspace *workspace, unsigned index, GError **error)
{
    const struct copy *copy = workspace->copies->pdata[index];
    g_autofree char *name = g_strdup_printf("%u.inc", index);
    g_autofree char *original = source_quote(source_file(workspace->source, index)->name);
    g_autofree char *header =
        g_strdup_printf(NESTING_FILE_MARK "%u\n%%line 0+1 %s\n", index, original);
    g_autofree char *folder = g_path_get_dirname(copy->path);
    workspace->including_folder = copy->shipped ? NULL : folder;
    bool written = write_file(workspace, name, header, copy->text, error);
    workspace->including_folder = NULL;
    return written;
}

static bool link_name(struct workspace *workspace, const char *name, bool binary, GError **error)
{
    g_autofree char *target = resolve(workspace, name, binary, error);
    if (!target)
        return false;
    g_autofree char *inner = workspace_path(workspace, WORKSPACE_FOLDER);
    g_autofree char *fence = workspace_path(workspace, "d/");
    g_autofree char *link = g_canonicalize_filename(name, inner);
    g_autofree char *folder = g_path_get_dirname(link);
    if (g_str_has_prefix(link, fence) && g_mkdir_with_parents(folder, PRIVATE_MODE) == 0 &&
        symlink(target, link) == 0)
        return true;
    return base_fail(error, BASE_ERROR_INPUT,
                     "cannot reach '%s' by a name that a macro builds; give its folder with -I and "
                     "leave it out of the name",
                     name);
}

/* The library includes its parts by built names. Adding them at once saves runs of NASM. */
static void link_library(struct workspace *workspace)
{
    workspace->has_library = true;
    for (const struct guest_lib_file *file = guest_lib_files; file->name; file++)
        link_name(workspace, file->name, false, NULL);
}

static bool write_waiting(struct workspace *workspace, GError **error)
{
    while (workspace->written < workspace->copies->len) {
        if (!write_copy(workspace, workspace->written++, error))
            return false;
        if (workspace->uses_library && !workspace->has_library)
            link_library(workspace);
    }
    return true;
}

bool workspace_add_main(struct workspace *workspace, const char *name, GBytes *text, GError **error)
{
    return add_copy(workspace, name, text, false, error) && write_waiting(workspace, error);
}

bool workspace_write(struct workspace *workspace, const char *name, const char *text,
                     GError **error)
{
    return write_file(workspace, name, "", text, error) && write_waiting(workspace, error);
}

bool workspace_supply(struct workspace *workspace, const char *name, bool binary, GError **error)
{
    return link_name(workspace, name, binary, error) && write_waiting(workspace, error);
}
