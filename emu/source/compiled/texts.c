#include "emu/source/compiled/texts.h"

#include "emu/base/file.h"
#include "emu/host/file.h"
#include "emu/source/clean.h"
#include "emu/source/project.h"

enum { MOST_NAMES = 2000, MOST_INCLUDES = 64, COPYING_SECONDS = 2 };

struct texts {
    struct project *project;
    struct file_finder *finder;
    GPtrArray *folders;
    GHashTable *by_name, *by_real_path;
    size_t room; /* for further text */
};

static void text_free(void *pointer)
{
    struct text *text = pointer;
    g_free(text->path);
    g_free(text->whole);
    g_strfreev(text->code);
    g_ptr_array_unref(text->includes);
    g_free(text);
}

struct texts *texts_new(const char *program, const struct source_options *options)
{
    static const char *const near[] = {"", "src", "source", "..", "../src", "../source"};
    g_autofree char *folder = g_path_get_dirname(program);
    struct texts *texts = g_new(struct texts, 1);
    *texts = (struct texts){.project = project_new(folder, options->include_dirs),
                            .finder = file_finder_new(),
                            .folders = g_ptr_array_new_with_free_func(g_free),
                            .by_name = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                            .by_real_path =
                                g_hash_table_new_full(g_str_hash, g_str_equal, g_free, text_free),
                            .room = SOURCE_MAX_TEXT_SIZE};
    for (const char *const *named = options->include_dirs; named && *named; named++)
        g_ptr_array_add(texts->folders, g_strdup(*named));
    for (size_t i = 0; i < G_N_ELEMENTS(near); i++)
        g_ptr_array_add(texts->folders,
                        g_build_filename(g_str_equal(folder, ".") ? "" : folder, near[i], NULL));
    return texts;
}

void texts_free(struct texts *texts)
{
    project_free(texts->project);
    file_finder_free(texts->finder);
    g_ptr_array_unref(texts->folders);
    g_hash_table_unref(texts->by_name);
    g_hash_table_unref(texts->by_real_path);
    g_free(texts);
}

static char *find_path(struct texts *texts, const char *name)
{
    g_auto(GStrv) ends = source_path_ends(name);
    for (unsigned i = 0; i < texts->folders->len; i++) {
        for (char **end = ends; *end; end++) {
            g_autofree char *wanted = g_build_filename(texts->folders->pdata[i], *end, NULL);
            g_autofree char *found = file_finder_find(texts->finder, wanted);
            if (found && host_file_at(found).kind == HOST_PLAIN &&
                project_has(texts->project, found))
                return g_steal_pointer(&found);
        }
    }
    return NULL;
}

/* What ends the comment or the string that begins here, or NULL if none does. */
static const char *closer_of(const char *at, enum record_language language)
{
    static const char *const pairs[][5][2] = {
        [RECORD_ASSEMBLY] = {{";", "\n"}, {"'", "'"}, {"\"", "\""}},
        [RECORD_C] = {{"/*", "*/"}, {"//", "\n"}, {"'", "'"}, {"\"", "\""}},
        [RECORD_PASCAL] = {{"{", "}"}, {"(*", "*)"}, {"'", "'"}}};
    for (const char *const(*pair)[2] = pairs[language]; (*pair)[0]; pair++)
        if (strncmp(at, (*pair)[0], strlen((*pair)[0])) == 0)
            return (*pair)[1];
    return NULL;
}

static void blank_comments(char *at, enum record_language language)
{
    while (*at) {
        const char *closer = closer_of(at, language);
        if (!closer) {
            at++;
        } else if (*at == *closer) {
            for (at++; *at && *at != *closer && *at != '\n'; at++)
                at += language == RECORD_C && *at == '\\' && at[1];
            at += *at != '\0';
        } else {
            char *end = strstr(at + strlen(closer), closer);
            for (end = end ? end + strlen(closer) : at + strlen(at); at < end; at++)
                *at = *at == '\n' ? '\n' : ' ';
        }
    }
}

static void split_code(struct text *text, enum record_language language)
{
    g_autofree char *code = g_ascii_strdown(text->whole, -1);
    blank_comments(code, language);
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();
    for (char *line = code, *next; *line; line = next, text->line_count++) {
        next = line + strcspn(line, "\n");
        if (*next)
            *next++ = '\0';
        g_strv_builder_add(lines, g_strstrip(line));
        const char *quote = *line == '#' && strstr(line, "include") ? strchr(line, '"') : NULL;
        if (quote && text->includes->len < MOST_INCLUDES)
            g_ptr_array_add(text->includes, g_strndup(quote + 1, strcspn(quote + 1, "\"")));
    }
    text->code = g_strv_builder_end(lines);
}

static struct text *load(struct texts *texts, const char *path, enum record_language language)
{
    g_autofree char *real = host_real_path(path);
    struct text *text = real ? g_hash_table_lookup(texts->by_real_path, real) : NULL;
    if (text || !real)
        return text;
    g_autoptr(GBytes) contents = file_read(path, texts->room, NULL);
    if (!contents)
        return NULL;
    texts->room -= g_bytes_get_size(contents);
    char *whole = clean_text(path, contents, NULL);
    if (!whole)
        return NULL;
    text = g_new(struct text, 1);
    *text = (struct text){.path = g_strdup(path),
                          .language = language,
                          .whole = whole,
                          .includes = g_ptr_array_new_with_free_func(g_free)};
    split_code(text, language);
    g_hash_table_insert(texts->by_real_path, g_steal_pointer(&real), text);
    return text;
}

struct text *texts_find(struct texts *texts, const char *name, enum record_language language)
{
    void *text = NULL;
    if (g_hash_table_lookup_extended(texts->by_name, name, NULL, &text) ||
        g_hash_table_size(texts->by_name) == MOST_NAMES)
        return text;
    g_autofree char *path = find_path(texts, name);
    text = path ? load(texts, path, language) : NULL;
    g_hash_table_insert(texts->by_name, g_strdup(name), text);
    return text;
}

bool text_is_newer(const struct text *text, const char *made)
{
    return host_file_at(text->path).modified.tv_sec - host_file_at(made).modified.tv_sec >
           COPYING_SECONDS;
}

const struct source_file *text_file(struct text *text, struct source *source)
{
    if (!text->document) {
        text->document = source_add_document(source, text->path);
        text->document->listed = true;
        text->document->file.compiled = text->language != RECORD_ASSEMBLY;
        source_set_text(source, text->document, text->whole);
    }
    return &text->document->file;
}
