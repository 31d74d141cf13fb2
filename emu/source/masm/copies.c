#include "emu/source/masm/copies.h"

#include "emu/base/file.h"
#include "emu/host/file.h"
#include "emu/source/masm/syntax.h"

enum { DOS_STEM = 8, LONGEST_FOR_MASM = 100 };

static const char *past_drive(const char *name)
{
    return g_ascii_isalpha(name[0]) && name[1] == ':' ? name + 2 : name;
}

/* From the workspace's top, which ".." cannot leave. JWasm takes a backslash for a letter. */
static char *place_of(const struct masm_copies *copies, const char *name)
{
    bool placed = copies->for_dos || g_str_has_prefix(name, COPIES_FOLDER);
    g_autofree char *path = copies->for_dos
                                ? g_strdelimit(g_ascii_strup(past_drive(name), -1), "\\", '/')
                                : g_strdup(name);
    g_autofree char *rooted =
        g_strconcat("/./", placed || past_drive(name) != name ? "" : COPIES_FOLDER "/", path, NULL);
    g_autofree char *tidy = g_canonicalize_filename(rooted, "/");
    return g_strdup(tidy + 1);
}

struct source_document *masm_copies_find(const struct masm_copies *copies, const char *name)
{
    g_autofree char *place = place_of(copies, name);
    g_autofree char *completed = g_strconcat(place, ".ASM", NULL); /* as TASM does */
    struct source_document *document = g_hash_table_lookup(copies->documents, place);
    return document ? document : g_hash_table_lookup(copies->documents, completed);
}

/* MASM 5.0 overruns its memory when it lists a long line, and hangs. So its copy of such a line
 * ends where the comment begins. */
static size_t length_for_masm(const char *line, size_t length)
{
    char quote = 0;
    for (size_t i = 0; length > LONGEST_FOR_MASM && i < length; i++) {
        if (!quote && line[i] == ';')
            return i;
        if (quote ? line[i] == quote : strchr("'\"<", line[i]) != NULL)
            quote = (char)(quote ? 0 : line[i] == '<' ? '>' : line[i]);
    }
    return length;
}

static bool write_text(struct masm_copies *copies, const char *place,
                       struct source_document *document, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char *line = document->text; *line; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        size_t kept = copies->kind == ASSEMBLER_MASM ? length_for_masm(line, length) : length;
        g_string_append(g_string_append_len(text, line, (gssize)kept), "\r\n");
        line += length;
    }
    g_hash_table_insert(copies->documents, g_strdup(place), document);
    return workspace_write(copies->workspace, place, text->str, text->len, error);
}

/* DOSBox shows game_logic.asm as GAME_L~1.ASM. Returns the name with the one long name in `folder`
 * that this can stand for, or NULL. */
static char *lengthen(const char *folder, const char *name)
{
    const char *tilde = strstr(name, "~1.");
    g_autoptr(GDir) entries = tilde ? g_dir_open(folder, 0, NULL) : NULL;
    g_autofree char *found = NULL;
    for (const char *entry; entries && (entry = g_dir_read_name(entries));) {
        if (g_ascii_strncasecmp(entry, name, (size_t)(tilde - name)) != 0 ||
            !file_has_extension(entry, tilde + 2) || strcspn(entry, ".") <= DOS_STEM)
            continue;
        if (found)
            return NULL;
        found = g_strdup(entry);
    }
    return g_steal_pointer(&found);
}

/* A DOS path from the root began wherever its author's drive was mounted, so its first folders need
 * not be here. */
static char *find_original(struct workspace *workspace, unsigned from, const char *name,
                           GError **error)
{
    char *path = NULL;
    g_auto(GStrv) ends = source_path_ends(*past_drive(name) == '\\' ? past_drive(name) : "");
    for (char **end = ends; !path && *end; end++)
        path = workspace_find(workspace, from, *end, NULL);
    path = path ? path : workspace_find(workspace, from, name, NULL);
    g_autofree char *longer = path ? NULL : lengthen(workspace->folders->pdata[0], name);
    return path ? path : workspace_find(workspace, from, longer ? longer : name, error);
}

static bool add_copy(struct masm_copies *copies, const char *name, const char *path, bool binary,
                     GError **error)
{
    g_autofree char *place = place_of(copies, name);
    const char *known = g_hash_table_lookup(copies->places, place);
    if (known)
        return host_same_file(host_file_at(known), host_file_at(path)) ||
               base_fail(error, BASE_ERROR_INPUT, "'%s' would stand for both %s and %s; rename one",
                         name, known, path);
    g_hash_table_insert(copies->places, g_strdup(place), g_strdup(path));
    if (!binary) {
        struct source_document *document = workspace_read_text(copies->workspace, path, error);
        return document && write_text(copies, place, document, error);
    }
    g_autoptr(GBytes) data = workspace_read_data(copies->workspace, path, error);
    return data && workspace_write(copies->workspace, place, g_bytes_get_data(data, NULL),
                                   g_bytes_get_size(data), error);
}

static bool is_binary(const struct masm_line *line)
{
    return statement_word_in(line->operation, "incbin");
}

/* Documents that this adds are searched in their turn. */
static bool add_named(struct masm_copies *copies, unsigned from, GError **error)
{
    const struct source *source = copies->workspace->source;
    for (; from < source_file_count(source); from++) {
        const struct source_file *file = source_file(source, from);
        for (unsigned i = 0; i < file->line_count; i++) {
            struct masm_line line = masm_split(file->lines[i]);
            g_autofree char *name = masm_included(&line);
            g_autofree char *path =
                name ? find_original(copies->workspace, from, name, NULL) : NULL;
            if (path && !add_copy(copies, name, path, is_binary(&line), error))
                return false;
        }
    }
    return true;
}

bool masm_copies_supply(struct masm_copies *copies, struct source_location at, const char *name,
                        GError **error)
{
    GPtrArray *documents = copies->workspace->source->files;
    unsigned from = 0, count = documents->len;
    g_ptr_array_find(documents, at.file, &from);
    g_autofree char *path = find_original(copies->workspace, from, name, error);
    g_autofree char *place = place_of(copies, name);
    if (path && g_hash_table_contains(copies->places, place))
        return base_fail(error, BASE_ERROR_INPUT,
                         "the assembler cannot open '%s', though it exists; give its path from the "
                         "source's folder, and nest includes less deeply",
                         name);
    struct masm_line line = masm_split(source_text(at));
    return path && add_copy(copies, name, path, is_binary(&line), error) &&
           add_named(copies, count, error);
}

/* The name also names the code segment of the larger memory models, so it stays if it can. */
static char *name_for_main(const struct masm_copies *copies)
{
    g_autofree char *stem = g_path_get_basename(copies->workspace->source->path);
    stem[strcspn(stem, ".")] = '\0';
    g_strcanon(stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS, '_');
    return copies->for_dos ? g_strdup_printf("%.*s.ASM", DOS_STEM, *stem ? stem : "_")
                           : g_strdup_printf(COPIES_FOLDER "/%s.asm", stem);
}

struct masm_copies *masm_copies_new(struct workspace *workspace, enum assembler_kind kind,
                                    GError **error)
{
    g_autoptr(MasmCopies) copies = g_new(struct masm_copies, 1);
    *copies = (struct masm_copies){workspace,
                                   kind,
                                   kind != ASSEMBLER_JWASM,
                                   NULL,
                                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                                   g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    copies->main_name = name_for_main(copies);
    g_autofree char *place = place_of(copies, copies->main_name);
    g_hash_table_insert(copies->places, g_strdup(place), g_strdup(workspace->source->path));
    bool made = write_text(copies, place, workspace->source->files->pdata[0], error) &&
                add_named(copies, 0, error);
    return made ? g_steal_pointer(&copies) : NULL;
}

void masm_copies_free(struct masm_copies *copies)
{
    g_hash_table_unref(copies->places);
    g_hash_table_unref(copies->documents);
    g_free(copies->main_name);
    g_free(copies);
}
