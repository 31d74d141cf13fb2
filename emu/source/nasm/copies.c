#include "emu/source/nasm/copies.h"

#include "emu/source/nasm/fence.h"
#include "emu/source/nasm/nesting.h"
#include "roms/lib/guest_lib.h"

struct copies *copies_new(struct workspace *workspace)
{
    struct copies *copies = g_new(struct copies, 1);
    *copies = (struct copies){
        .workspace = workspace,
        .names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
        .table = g_string_new(fence_opening),
    };
    return copies;
}

void copies_free(struct copies *copies)
{
    g_string_free(copies->table, true);
    g_hash_table_unref(copies->names);
    g_free(copies);
}

/* ---- Finding: every file that source names passes through copies_name() ---- */

static const struct guest_lib_file *find_in_library(const char *name)
{
    const struct guest_lib_file *file = guest_lib_files;
    while (file->name && g_ascii_strcasecmp(file->name, name) != 0)
        file++;
    return file->name ? file : NULL;
}

/* These return the name of the copy. */

static char *add_data(struct copies *copies, const char *path, GError **error)
{
    g_autoptr(GBytes) contents = workspace_read_data(copies->workspace, path, error);
    g_autofree char *name = g_strdup_printf(COPIES_DATA "%u", g_hash_table_size(copies->names) + 1);
    return contents && workspace_write(copies->workspace, name, g_bytes_get_data(contents, NULL),
                                       g_bytes_get_size(contents), error)
               ? g_steal_pointer(&name)
               : NULL;
}

static char *add_text(struct workspace *workspace, const char *path,
                      const struct guest_lib_file *shipped, GError **error)
{
    g_autoptr(GBytes) built_in = path ? NULL : g_bytes_new_static(shipped->bytes, *shipped->size);
    struct source_document *document =
        path ? workspace_read_text(workspace, path, error)
             : workspace_add_text(workspace, shipped->name, built_in, error);
    if (!document)
        return NULL;
    document->file.shipped = !path;
    return g_strdup_printf(COPIES_TEXT "%u", document->index);
}

const char *copies_name(struct copies *copies, unsigned from, const char *name, bool binary,
                        GError **error)
{
    const struct guest_lib_file *shipped = binary ? NULL : find_in_library(name);
    g_autofree char *path = workspace_find(copies->workspace, from, name, shipped ? NULL : error);
    if (!path && !shipped)
        return NULL;
    if (path && !binary) {
        g_autofree char *copy = add_text(copies->workspace, path, NULL, error);
        return copy ? g_string_chunk_insert_const(copies->workspace->strings, copy) : NULL;
    }
    g_autofree char *whole = path ? g_canonicalize_filename(path, NULL) : g_strdup(shipped->name);
    char *copy = g_hash_table_lookup(copies->names, whole);
    if (copy)
        return copy;
    copy = path ? add_data(copies, path, error) : add_text(copies->workspace, NULL, shipped, error);
    if (copy)
        g_hash_table_insert(copies->names, g_steal_pointer(&whole), copy);
    return copy;
}

static unsigned take_number(char **at)
{
    return **at == '_' ? (unsigned)g_ascii_strtoull(*at + 1, at, 10) : 0;
}

bool copies_supply(struct copies *copies, const char *request, GError **error)
{
    char *at = (char *)request + strlen(COPIES_REQUEST);
    unsigned use = take_number(&at);
    unsigned from =
        take_number(&at) % copies->workspace->source->files->len; /* source can forge a request */
    g_autoptr(GString) name = g_string_new(NULL);
    while (*at == '_')
        g_string_append_c(name, (char)take_number(&at));
    const char *copy = copies_name(copies, from, name->str, use == STATEMENT_INCBIN, error);
    if (!copy)
        return false;
    g_string_append_printf(copies->table, "%%define %.*s ", (int)(at - request), request);
    if (use == STATEMENT_INCBIN) {
        g_string_append_printf(copies->table, "'%s'\n", copy);
        return true;
    }
    /* A macro cannot be called while it runs, and files may include each other. So the entry is a
     * macro that makes a new one each time. */
    unsigned number = copies->includers++;
    g_string_append_printf(copies->table,
                           "emu13@make%u\n"
                           "%%macro emu13@make%u 0\n"
                           "%%define emu13@found %%%%" COPIES_INCLUDER "\n"
                           "%%macro %%%%" COPIES_INCLUDER " 0\n"
                           "%s '%s'\n"
                           "%%endmacro\n"
                           "%%endmacro\n",
                           number, number, use == STATEMENT_REQUIRE ? "%require" : "%include",
                           copy);
    return true;
}

/* ---- Writing ---- */

bool copies_write(struct copies *copies, const char *name, const char *ending, GError **error)
{
    g_autoptr(GString) text = g_string_new(copies->table->str);
    if (copies->workspace->options->cpu)
        g_string_append_printf(text, "[cpu %s]\n", copies->workspace->options->cpu);
    fence_append(copies, text, 0, copies->workspace->options->prologue);
    g_string_append(text, "%include '" COPIES_TEXT "0'\n");
    fence_append(copies, text, 0, copies->workspace->options->epilogue);
    g_string_append(text, ending);
    bool written = workspace_write(copies->workspace, name, text->str, text->len, error) &&
                   workspace_write(copies->workspace, COPIES_NO_DATA, "", 0, error);
    while (written && copies->written < copies->workspace->source->files->len) {
        unsigned index = copies->written++;
        g_autofree char *copy = g_strdup_printf(COPIES_TEXT "%u", index);
        const struct source_document *document = copies->workspace->source->files->pdata[index];
        g_autofree char *original = source_quote(document->file.name);
        g_string_printf(text, NESTING_FILE_MARK "%u\n%%line 0+1 %s\n", index, original);
        fence_append(copies, text, index, document->text);
        written = workspace_write(copies->workspace, copy, text->str, text->len, error);
    }
    return written;
}
