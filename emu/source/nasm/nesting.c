#include "emu/source/nasm/nesting.h"

#include <string.h>

enum {
    MOST_DEPTH = 1024,
    MOST_DOCUMENTS = 4096,
    MOST_UNLISTED_LINES = 1 << 20, /* gaps in the numbering, which take memory but no rows */
};

/* A line inside %macro or %rep. */
struct definition {
    struct source_document *document;
    unsigned line;
    struct statement_word macro; /* empty for a %rep outside every macro */
};

struct frame {
    struct source_document *document; /* of the current line, if known */
    unsigned line;
    unsigned listed_line; /* as the row has it */
    unsigned lead;        /* NASM 2.15 numbers an included file on from the line that includes it */
    const char *text;
    bool is_file;
    bool in_macro;               /* the current line is a macro's */
    unsigned open_macros;        /* definitions that have begun and not ended */
    unsigned open_repeats;       /* likewise */
    struct statement_word macro; /* the outermost of them */
};

struct nesting {
    struct source *source;
    bool makes_documents;
    size_t unlisted_lines;
    GHashTable *definitions; /* from key_of() to an array of struct definition */
    GString *key;
    unsigned depth;
    struct frame frames[MOST_DEPTH];
};

static void free_array(void *array)
{
    g_array_unref(array);
}

static struct source_document *document_named(struct source *source, const char *name)
{
    for (unsigned i = 0; i < source->files->len; i++)
        if (strcmp(source_file(source, i)->name, name) == 0)
            return source->files->pdata[i];
    if (source->files->len == MOST_DOCUMENTS)
        return NULL;
    struct source_document *document = source_add_document(source, name);
    document->listed = true;
    return document;
}

struct nesting *nesting_new(struct source *source, const char *main_name)
{
    struct nesting *nesting = g_new0(struct nesting, 1);
    nesting->source = source;
    nesting->makes_documents = main_name != NULL;
    nesting->definitions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_array);
    nesting->key = g_string_new(NULL);
    nesting->frames[0] = (struct frame){.is_file = true, .text = ""};
    if (main_name)
        nesting->frames[0].document = document_named(source, main_name);
    return nesting;
}

void nesting_free(struct nesting *nesting)
{
    g_hash_table_unref(nesting->definitions);
    g_string_free(nesting->key, true);
    g_free(nesting);
}

/* An expansion is listed from its tokens, so only letters and digits are sure to be the same. */
static const char *key_of(struct nesting *nesting, const struct frame *frame)
{
    g_string_truncate(nesting->key, 0);
    for (unsigned line = frame->listed_line; line > 0; line /= 10)
        g_string_append_c(nesting->key, (char)('0' + line % 10));
    g_string_append_c(nesting->key, ' ');
    for (const char *at = frame->text; *at && *at != ';'; at++)
        if (g_ascii_isalnum(*at))
            g_string_append_c(nesting->key, *at);
    return nesting->key->str;
}

static void remember_line(struct nesting *nesting, const struct frame *frame)
{
    const char *key = key_of(nesting, frame);
    GArray *known = g_hash_table_lookup(nesting->definitions, key);
    if (!known) {
        known = g_array_new(false, false, sizeof(struct definition));
        g_hash_table_insert(nesting->definitions, g_strdup(key), known);
    }
    for (unsigned i = 0; i < known->len; i++)
        if (g_array_index(known, struct definition, i).document == frame->document)
            return;
    struct definition definition = {frame->document, frame->line, frame->macro};
    g_array_append_val(known, definition);
}

static bool same_word(struct statement_word a, struct statement_word b)
{
    return a.length > 0 && a.length == b.length &&
           g_ascii_strncasecmp(a.text, b.text, a.length) == 0;
}

/* For files that have the same text on the same line. */
static int likelihood(const struct definition *definition, const struct frame *caller)
{
    struct statement call = statement_split(caller->text);
    if (same_word(definition->macro, call.operation) || same_word(definition->macro, call.operand))
        return 2;
    return definition->document == caller->document;
}

static void recognise_line(struct nesting *nesting, struct frame *frame)
{
    GArray *known = g_hash_table_lookup(nesting->definitions, key_of(nesting, frame));
    const struct definition *best = NULL;
    for (unsigned i = 0; known && i < known->len; i++) {
        const struct definition *definition = &g_array_index(known, struct definition, i);
        if (!best || likelihood(definition, frame - 1) > likelihood(best, frame - 1))
            best = definition;
    }
    frame->document = best ? best->document : NULL;
    frame->line = best ? best->line : frame->line;
    frame->in_macro = best && best->macro.length > 0;
}

/* The name is on the %include line or, when a macro includes its argument, on a line above. */
static struct source_document *included_document(struct nesting *nesting)
{
    for (unsigned depth = nesting->depth; depth-- > 0;) {
        g_autofree char *text = statement_tidy(nesting->frames[depth].text);
        char *name = strpbrk(text, "\"'`");
        char *end = name ? strchr(name + 1, *name) : NULL;
        if (end) {
            g_autofree char *valid = g_utf8_make_valid(name + 1, end - name - 1);
            return document_named(nesting->source, valid);
        }
    }
    return NULL;
}

static struct source_document *marked_document(struct nesting *nesting, const char *text)
{
    if (!g_str_has_prefix(text, NESTING_FILE_MARK))
        return NULL;
    uint64_t index = g_ascii_strtoull(text + strlen(NESTING_FILE_MARK), NULL, 10);
    if (index >= nesting->source->files->len)
        return NULL;
    struct source_document *document = nesting->source->files->pdata[index];
    document->listed = true;
    return document;
}

static void enter_frame(struct nesting *nesting, const struct row *row)
{
    struct statement caller = statement_split(nesting->frames[nesting->depth].text);
    struct frame *frame = &nesting->frames[++nesting->depth];
    *frame = (struct frame){.text = "",
                            .is_file = statement_word_in(caller.operation, "%include %require")};
    if (frame->is_file)
        frame->document = nesting->makes_documents ? included_document(nesting)
                                                   : marked_document(nesting, row->text);
    if (frame->is_file && nesting->makes_documents && row->line > 0)
        frame->lead = row->line - 1;
}

static void keep_line(struct nesting *nesting, const struct frame *frame)
{
    unsigned count = frame->document->lines->len;
    if (frame->line <= count)
        return;
    nesting->unlisted_lines += frame->line - count - 1;
    if (nesting->unlisted_lines <= MOST_UNLISTED_LINES)
        source_set_line(frame->document, frame->line,
                        source_keep(nesting->source, frame->text, -1));
}

static void follow_definitions(struct frame *frame, const struct statement *statement)
{
    struct statement_word word = statement->operation;
    if (word.text[0] != '%')
        return;
    if (statement_word_in(word, "%macro %imacro %rmacro %irmacro")) {
        if (frame->open_macros++ == 0)
            frame->macro = statement->operand;
    } else if (statement_word_in(word, "%endmacro %endm")) {
        if (frame->open_macros > 0 && --frame->open_macros == 0)
            frame->macro.length = 0;
    } else if (statement_word_in(word, "%rep")) {
        frame->open_repeats++;
    } else if (statement_word_in(word, "%endrep") && frame->open_repeats > 0) {
        frame->open_repeats--;
    }
}

bool nesting_follow(struct nesting *nesting, const struct row *row,
                    const struct statement *statement)
{
    if (row->depth >= MOST_DEPTH)
        return true;
    while (nesting->depth < row->depth)
        enter_frame(nesting, row);
    nesting->depth = row->depth;
    struct frame *frame = &nesting->frames[row->depth];
    frame->listed_line = row->line;
    frame->line = row->line > frame->lead ? row->line - frame->lead : row->line;
    frame->text = row->text;
    bool defining = frame->open_macros > 0 || frame->open_repeats > 0;
    if (!frame->is_file)
        recognise_line(nesting, frame);
    if (frame->is_file && frame->document && nesting->makes_documents)
        keep_line(nesting, frame);
    if (frame->is_file && frame->document && defining)
        remember_line(nesting, frame);
    follow_definitions(frame, statement);
    return !defining;
}

void nesting_locate(const struct nesting *nesting, struct source_span *span)
{
    span->at = span->body = (struct source_location){0};
    for (unsigned depth = nesting->depth + 1; depth-- > 0 && !span->at.file;) {
        const struct frame *frame = &nesting->frames[depth];
        if (!frame->document)
            continue;
        struct source_location here = {&frame->document->file, frame->line};
        if (!span->body.file)
            span->body = here;
        if (!frame->in_macro)
            span->at = here;
    }
}
