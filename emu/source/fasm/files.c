#include "emu/source/fasm/files.h"

#include <glib/gstdio.h>

#define FOLDER "emu13@"
#define DEPTH "/-/-/-/-/-/-/-/-/-/-/-/-/" /* room for ".." */
#define HIDES                                                                                      \
    "it hides from emu13 which files it reads; write each INCLUDE out on a line of its own"
#define COPY "emu13@text"

enum { PRIVATE_FOLDER_MODE = 0700, MOST_STAND_INS = 8192 };

struct stand_in {
    bool data;
    char *refusal; /* why it is empty, or NULL */
};

struct fasm_files {
    struct workspace *workspace;
    unsigned copied;       /* documents */
    GHashTable *copies;    /* from the path of a copy to its document's index */
    GHashTable *nests;     /* from a folder of the user's to the number of its nest */
    GHashTable *stand_ins; /* by the path as FASM spells it */
};

static void free_stand_in(void *item)
{
    g_free(((struct stand_in *)item)->refusal);
    g_free(item);
}

struct fasm_files *fasm_files_new(struct workspace *workspace)
{
    struct fasm_files *files = g_new(struct fasm_files, 1);
    *files = (struct fasm_files){
        .workspace = workspace,
        .copies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .nests = g_hash_table_new(g_str_hash, g_str_equal),
        .stand_ins = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_stand_in),
    };
    return files;
}

void fasm_files_free(struct fasm_files *files)
{
    g_hash_table_unref(files->copies);
    g_hash_table_unref(files->nests);
    g_hash_table_unref(files->stand_ins);
    g_free(files);
}

static struct source_document *document_at(const struct fasm_files *files, unsigned index)
{
    return files->workspace->source->files->pdata[index];
}

/* A name means the same to all the documents of one folder, so they share a nest. */
static char *path_beside(const struct fasm_files *files, unsigned document, const char *name)
{
    const char *folder = document_at(files, document)->folder;
    if (!g_hash_table_contains(files->nests, folder))
        g_hash_table_insert(files->nests, (void *)folder, GUINT_TO_POINTER(document));
    return g_strdup_printf(FOLDER "%u" DEPTH "%s",
                           GPOINTER_TO_UINT(g_hash_table_lookup(files->nests, folder)), name);
}

char *fasm_files_path(const struct fasm_files *files, unsigned document)
{
    g_autofree char *name = g_strdup_printf(COPY "%u", document);
    return path_beside(files, document, name);
}

static bool look_up(GHashTable *table, const char *key, unsigned *index)
{
    void *value = NULL;
    bool found = g_hash_table_lookup_extended(table, key, NULL, &value);
    *index = GPOINTER_TO_UINT(value);
    return found;
}

struct source_document *fasm_files_document(void *context, const char *path)
{
    const struct fasm_files *files = context;
    unsigned index;
    return look_up(files->copies, path, &index) ? document_at(files, index) : NULL;
}

/* ---- Stand-ins ---- */

/* The name as FASM expands it with no variable set. g_free() it. */
static char *without_variables(const char *name, size_t length)
{
    g_autofree char *whole = g_strndup(name, length);
    GString *rest = g_string_new(NULL);
    for (const char *at = whole; *at; at++) {
        const char *close = *at == '%' ? strchr(at + 1, '%') : NULL;
        if (close)
            at = close;
        else
            g_string_append_c(rest, *at);
    }
    return g_string_free(rest, false);
}

/* Makes the folders on the way. Returns false if the way leaves the document's nest at any
 * step, or ends at a folder or at a copy. */
static bool make_way(const struct fasm_files *files, const char *path)
{
    g_auto(GStrv) parts = g_strsplit(path, "/", 0);
    int depth = 0;
    const char *last = "";
    for (char **part = parts; *part; last = *part++) {
        depth += strcmp(*part, "..") == 0 ? -1 : **part && strcmp(*part, ".") != 0;
        if (depth < 1)
            return false;
    }
    g_autofree char *whole = g_build_filename(files->workspace->top, path, NULL);
    g_autofree char *folder = g_path_get_dirname(whole);
    return *last && !g_str_has_prefix(last, COPY) &&
           g_mkdir_with_parents(folder, PRIVATE_FOLDER_MODE) == 0 &&
           !g_file_test(whole, G_FILE_TEST_IS_DIR);
}

/* FASM looks beside the file that names it first. A name that began with %VARIABLE% is looked for
 * in the folders of -I, which stand for that variable. */
static char *find(const struct fasm_files *files, unsigned from, const char *name, GError **error)
{
    const char *relative = name + strspn(name, "/\\");
    g_autofree char *beside = g_build_filename(document_at(files, from)->folder, relative, NULL);
    char *path = workspace_find(files->workspace, from, name == relative ? beside : relative, NULL);
    if (path && name == relative)
        return path;
    char *exact = workspace_find(files->workspace, from, name, path ? NULL : error);
    if (!exact)
        return path;
    g_free(path);
    return exact;
}

static GBytes *read_include(struct fasm_files *files, const char *path, GError **error)
{
    const struct source_document *document = workspace_read_text(files->workspace, path, error);
    if (!document)
        return NULL;
    g_autofree char *copy = fasm_files_path(files, document->index);
    char *line = g_strdup_printf("include '%s'\n", copy);
    return g_bytes_new_take(line, strlen(line));
}

/* Fails if there is no place for one, since FASM would then go on to the real file. */
static const struct stand_in *supply(struct fasm_files *files, unsigned from, const char *name,
                                     bool data, GError **error)
{
    g_autofree char *key = path_beside(files, from, name);
    struct stand_in *known = g_hash_table_lookup(files->stand_ins, key);
    if (known && known->data == data)
        return known;
    g_autofree char *place = g_strdelimit(g_strdup(key), "\\", '/');
    g_autoptr(GError) refusal = NULL;
    g_autofree char *path = find(files, from, name, &refusal);
    if (known || g_hash_table_size(files->stand_ins) == MOST_STAND_INS || !make_way(files, place)) {
        base_fail(error, BASE_ERROR_INPUT, "%s: %s", document_at(files, from)->file.name,
                  known     ? "it takes one file both as source and as data; copy that file"
                  : refusal ? refusal->message
                            : "it names too many files, or one by too long a way round");
        return NULL;
    }
    g_autoptr(GBytes) contents = !path  ? NULL
                                 : data ? workspace_read_data(files->workspace, path, &refusal)
                                        : read_include(files, path, &refusal);
    size_t size = 0;
    const void *bytes = contents ? g_bytes_get_data(contents, &size) : NULL;
    if (!workspace_write(files->workspace, place, size ? bytes : "", size, error))
        return NULL;
    known = g_new(struct stand_in, 1);
    *known = (struct stand_in){data, refusal ? g_strdup(refusal->message) : NULL};
    g_hash_table_insert(files->stand_ins, g_steal_pointer(&key), known);
    return known;
}

/* Supplies the includes that the text spells out before FASM asks for them. That saves a run of
 * FASM for each, and it never opens one that is refused. */
static bool supply_plain_includes(struct fasm_files *files, unsigned from, const GRegex *form,
                                  GError **error)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(form, document_at(files, from)->text, 0, &match);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *spelt = g_match_info_fetch(match, 2);
        g_autofree char *name = without_variables(spelt, strlen(spelt));
        if (!supply(files, from, name, false, error))
            return false;
    }
    return true;
}

bool fasm_files_copy(struct fasm_files *files, GError **error)
{
    g_autoptr(GRegex) form = g_regex_new(
        "^[ \\t]*+(?:[^\\s:;]++:[ \\t]*+)?include[ \\t]*+(['\"])([^'\"\\n]++)\\1[ \\t]*+(?:;|$)",
        G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_MULTILINE, 0, NULL);
    for (; files->copied < files->workspace->source->files->len; files->copied++) {
        char *path = fasm_files_path(files, files->copied);
        g_hash_table_insert(files->copies, path, GUINT_TO_POINTER(files->copied));
        const char *text = document_at(files, files->copied)->text;
        if (!workspace_write(files->workspace, path, text, strlen(text), error) ||
            !supply_plain_includes(files, files->copied, form, error))
            return false;
    }
    return true;
}

/* ---- What a dump names ---- */

static void refuse(const struct fasm_files *files, const struct fasm_line *line, const char *why)
{
    const struct source_document *document = fasm_files_document((void *)files, line->at.file);
    source_diagnose(files->workspace->options->diagnostics, SOURCE_ERROR,
                    (document ? document : document_at(files, 0))->file.name,
                    document ? line->at.line : 0, why);
}

struct naming {
    const uint8_t *tokens;
    bool includes, reads;
};

/* The next string of a line that FASM may take for a file's name. ON and FROM are for Windows. */
static bool next_name(struct naming *naming, struct fasm_token *name)
{
    while ((*name = fasm_next_token(&naming->tokens)).kind != FASM_END) {
        if (name->kind == FASM_HANDLED && !fasm_token_in(*name, "include"))
            return false;
        naming->includes |= name->kind == FASM_HANDLED;
        naming->reads |= fasm_token_in(*name, "file on from");
        if (name->kind == FASM_STRING && (naming->includes || naming->reads))
            return true;
    }
    return false;
}

/* The dump has the path by which an include was opened, or else its name. */
static bool supply_include(struct fasm_files *files, const struct fasm_line *line, unsigned from,
                           const char *path, bool *settled, GError **error)
{
    g_autofree char *folder = path_beside(files, from, "");
    bool beside = g_str_has_prefix(path, folder);
    const struct stand_in *known = beside ? g_hash_table_lookup(files->stand_ins, path) : NULL;
    g_autofree char *name =
        beside ? g_strdup(path + strlen(folder)) : without_variables(path, strlen(path));
    *settled = known != NULL;
    const struct stand_in *stand_in = supply(files, from, name, false, error);
    if (stand_in && stand_in->refusal)
        refuse(files, line, stand_in->refusal);
    return stand_in && !stand_in->refusal;
}

static bool supply_line(struct fasm_files *files, const struct fasm_line *line, bool *settled,
                        GError **error)
{
    const char *file = line->at.file;
    if (*file && !g_hash_table_contains(files->copies, file) &&
        !g_hash_table_contains(files->stand_ins, file)) {
        refuse(files, line, HIDES);
        return false;
    }
    struct naming naming = {.tokens = line->tokens};
    for (struct fasm_token token; *settled && next_name(&naming, &token);) {
        g_autofree char *path = g_strndup(token.text, token.length);
        struct source_document *included =
            naming.includes ? fasm_files_document(files, path) : NULL;
        unsigned from;
        if (included) {
            included->listed = true;
        } else if (!look_up(files->copies, line->at.file, &from)) {
            refuse(files, line, HIDES);
            return false;
        } else if (naming.includes) {
            return supply_include(files, line, from, path, settled, error);
        } else {
            g_autofree char *name = without_variables(token.text, token.length);
            if (!supply(files, from, name, true, error))
                return false;
        }
    }
    return true;
}

/* What follows an include that had no stand-in may be anyone's text, and is not looked at. */
bool fasm_files_supply(struct fasm_files *files, const struct fasm_dump *dump, bool *settled,
                       GError **error)
{
    *settled = true;
    for (unsigned i = 0; *settled && i < dump->lines->len; i++)
        if (!supply_line(files, &g_array_index(dump->lines, struct fasm_line, i), settled, error))
            return false;
    return fasm_files_copy(files, error);
}

void fasm_files_check_data(const struct fasm_files *files, const struct fasm_dump *dump)
{
    enum { MOST_TRIED = 100 }; /* each takes a walk over the rows */
    unsigned tried = 0;
    for (unsigned i = 0; i < dump->lines->len; i++) {
        const struct fasm_line *line = &g_array_index(dump->lines, struct fasm_line, i);
        struct naming naming = {.tokens = line->tokens};
        unsigned from;
        for (struct fasm_token token; next_name(&naming, &token) && !naming.includes &&
                                      look_up(files->copies, line->at.file, &from);) {
            g_autofree char *name = without_variables(token.text, token.length);
            g_autofree char *key = path_beside(files, from, name);
            const struct stand_in *stand_in = g_hash_table_lookup(files->stand_ins, key);
            if (stand_in && stand_in->refusal &&
                (dump->rows.size == 0 || ++tried > MOST_TRIED ||
                 fasm_was_assembled(dump, line->position))) {
                refuse(files, line, stand_in->refusal);
                return;
            }
        }
    }
}
