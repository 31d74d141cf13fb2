#include "emu/source/masm/follow.h"

#include "emu/source/masm/syntax.h"

enum {
    LOOK_AHEAD = 300, /* lines that a listing may leave out at once */
    DEEPEST = 64,
    TAB = 8,
    SHORTEST_WRAPPED = 40, /* columns of a row whose text goes on in the next */
};

#define REPEATERS "rept irp irpc repeat for forc while"

/* A macro or a repeated block, whose lines lie between `head` and line `end`. */
struct block {
    struct source_location head;
    unsigned end;
};

struct expansion {
    struct block block; /* its file is NULL if it is not known */
    unsigned line;      /* the last that was taken */
};

struct follower {
    const struct masm_copies *copies;
    GHashTable *macros;  /* from masm_key() of a name to its struct block */
    GHashTable *repeats; /* from the text of an ENDM, by its address, to its struct block */
    struct source_location files[DEEPEST]; /* the last line taken in each that is open */
    unsigned file_count;
    struct expansion expansions[DEEPEST];
    unsigned expansion_count;
    struct block called;       /* by the last row */
    struct source_location at; /* the last line taken of all */
    const char *unlisted;      /* what its row had no room for */
};

/* ---- Macros ---- */

static void find_blocks(struct follower *follower, const struct source_file *file)
{
    g_autoptr(GArray) open = g_array_new(false, false, sizeof(unsigned));
    for (unsigned number = 1; number <= file->line_count; number++) {
        struct masm_line line = masm_split(file->lines[number - 1]);
        if (statement_word_in(line.operation, "macro " REPEATERS))
            g_array_append_val(open, number);
        if (!statement_word_in(line.operation, "endm") || open->len == 0)
            continue;
        struct block block = {{file, g_array_index(open, unsigned, open->len - 1)}, number};
        g_array_set_size(open, open->len - 1);
        struct statement_word name = masm_split(source_text(block.head)).name;
        if (name.length)
            g_hash_table_insert(follower->macros, masm_key(name), g_memdup2(&block, sizeof block));
        else
            g_hash_table_insert(follower->repeats, (void *)file->lines[number - 1],
                                g_memdup2(&block, sizeof block));
    }
}

static void note_call(struct follower *follower, const char *text, struct source_location line)
{
    g_autofree char *name = masm_key(masm_split(text).operation);
    const struct block *block = g_hash_table_lookup(follower->repeats, source_text(line));
    block = block ? block : g_hash_table_lookup(follower->macros, name);
    follower->called = block ? *block : (struct block){0};
}

static bool is_parameter(struct block block, struct statement_word word)
{
    g_autofree char *name = masm_key(word);
    for (struct source_location at = block.head; at.line < block.end; at.line++) {
        const char *text = source_text(at);
        struct masm_line line = masm_split(text);
        if (at.line > block.head.line && line.operation.length &&
            !statement_word_in(line.operation, "local"))
            break;
        for (struct statement_word named = line.operand; *named.text && *named.text != ';';
             named = statement_word_at(named.text + MAX(named.length, 1)))
            if (statement_word_in(named, name))
                return true;
        if (at.line - block.head.line > DEEPEST)
            break;
    }
    return false;
}

/* Whether the row has the line's operation, and all its other words but the parameters. */
static bool expands_to(struct block block, const char *text, const char *row)
{
    struct masm_line ours = masm_split(text), theirs = masm_split(row);
    g_autofree char *operation = masm_key(theirs.operation);
    if (ours.operation.length == 0 || theirs.operation.length == 0)
        return ours.label.length && theirs.label.length &&
               ours.operation.length == theirs.operation.length;
    if (!statement_word_in(ours.operation, operation))
        return ours.operation.text[ours.operation.length] == '&' ||
               is_parameter(block, ours.operation);
    g_autofree char *lower = g_ascii_strdown(theirs.operand.text, -1);
    const char *rest = lower;
    for (struct statement_word word = ours.operand; *word.text && *word.text != ';';
         word = statement_word_at(word.text + MAX(word.length, 1))) {
        g_autofree char *key = masm_key(word);
        const char *found = strstr(rest, key);
        if (found)
            rest = found;
        else if (!is_parameter(block, word))
            return strlen(row) >= SHORTEST_WRAPPED;
    }
    return true;
}

/* A repeated block starts over at its end. */
static struct source_location take_body(struct expansion *expansion, const char *row)
{
    struct block block = expansion->block;
    unsigned count = block.head.file ? block.end - block.head.line - 1 : 0;
    for (unsigned i = 0; i < MIN(count, LOOK_AHEAD); i++) {
        struct source_location at = block.head;
        at.line += 1 + (expansion->line - block.head.line + i) % count;
        if (expands_to(block, source_text(at), row)) {
            expansion->line = at.line;
            return at;
        }
    }
    return (struct source_location){0};
}

static struct followed take_expanded(struct follower *follower, const struct masm_row *row,
                                     unsigned depth)
{
    struct followed taken = {FOLLOWED_EXPANDED, follower->at, follower->at};
    while (follower->expansion_count < depth) {
        follower->expansions[follower->expansion_count++] =
            (struct expansion){follower->called, follower->called.head.line};
        follower->called = (struct block){0};
    }
    follower->expansion_count = depth;
    struct source_location body = {0};
    if (!row->generated)
        body = take_body(&follower->expansions[depth - 1], row->text);
    if (body.file) {
        taken.body = body;
        note_call(follower, row->text, body);
    }
    const struct expansion *outer = &follower->expansions[0];
    if (outer->block.head.file == taken.at.file && outer->block.end == taken.at.line)
        taken.at.line = outer->line; /* the lines of a repeated block are the user's own */
    if (!body.file)
        taken.body = taken.at;
    return taken;
}

/* ---- Files ---- */

/* Listings change tabs, and may change bytes that are not ASCII. */
static const char *next_visible(const char *text)
{
    while (*text && !g_ascii_isgraph(*text))
        text++;
    return text;
}

/* What is left of `line` after the row's text, or NULL if it does not begin with that. TASM ends a
 * row that goes on with a plus. */
static const char *after_row(const char *line, const char *row)
{
    for (line = next_visible(line), row = next_visible(row); *row; row = next_visible(row + 1)) {
        if (*row == '+' && *line != '+' && !*next_visible(row + 1))
            return line;
        if (g_ascii_tolower(*row) != g_ascii_tolower(*line))
            return NULL;
        line = next_visible(line + 1);
    }
    return line;
}

static bool is_indented_past_row(const char *line)
{
    size_t column = 0;
    for (; *line == ' ' || *line == '\t'; line++)
        column += *line == ' ' ? 1 : TAB - column % TAB;
    return column >= SHORTEST_WRAPPED;
}

static bool is_row_of(const char *line, const struct masm_row *row)
{
    if (!*next_visible(row->text))
        return is_indented_past_row(line);
    const char *rest = after_row(line, row->text);
    return rest && (!*rest || *rest == ';' || row->placed || strlen(row->text) >= SHORTEST_WRAPPED);
}

/* JWasm shows a line with its text macros replaced, and joins lines that are continued. */
static bool begins_alike(const char *line, const struct masm_row *row)
{
    g_autofree char *first = masm_key(statement_word_at(row->text));
    return *first && statement_word_in(statement_word_at(line), first);
}

static struct source_location next_line(struct source_location at, bool with_comments)
{
    for (unsigned i = 0; i < LOOK_AHEAD && at.line <= at.file->line_count; i++) {
        at.line++;
        char first = *next_visible(source_text(at));
        if (first && (with_comments || first != ';'))
            break;
    }
    return at;
}

static void open_file(struct follower *follower, struct source_document *document)
{
    if (!document || follower->file_count == DEEPEST)
        return;
    follower->files[follower->file_count++] = (struct source_location){&document->file, 0};
    if (!document->listed)
        find_blocks(follower, &document->file);
    document->listed = true;
}

static struct followed take_line(struct follower *follower, const struct masm_row *row,
                                 unsigned level, struct source_location at)
{
    follower->file_count = level + 1;
    follower->files[level] = follower->at = at;
    follower->expansion_count = 0;
    follower->unlisted = after_row(source_text(at), row->text);
    note_call(follower, source_text(at), at);
    struct masm_line line = masm_split(source_text(at));
    g_autofree char *name = masm_included(&line);
    if (name)
        open_file(follower, masm_copies_find(follower->copies, name));
    return (struct followed){FOLLOWED_LINE, at, at};
}

/* Looks at the next line of each open file, from the innermost out, and then further ahead. */
static bool find_line(const struct follower *follower, const struct masm_row *row, unsigned *level,
                      struct source_location *at)
{
    bool tasm = follower->copies->kind == ASSEMBLER_TASM, comment = *next_visible(row->text) == ';';
    bool alters =
        follower->copies->kind == ASSEMBLER_JWASM || follower->copies->kind == ASSEMBLER_ML;
    for (unsigned pass = 0; pass < (*next_visible(row->text) ? 2 : 1); pass++) {
        for (*level = follower->file_count; (*level)-- > 0;) {
            if (tasm ? *level != row->depth : row->depth > 0)
                continue;
            *at = next_line(follower->files[*level], comment);
            if (pass == 0 && (is_row_of(source_text(*at), row) ||
                              (alters && begins_alike(source_text(*at), row))))
                return true;
            for (unsigned i = 0; pass == 1 && i < LOOK_AHEAD && !comment; i++, at->line++) {
                const char *rest = after_row(source_text(*at), row->text);
                if (rest && (!*rest || (*rest == ';' && row->placed)) && (alters || row->placed))
                    return true;
            }
        }
    }
    return false;
}

/* The object's word counts, and puts the reading right if it has gone astray. */
static void obey(struct follower *follower, struct source_location told)
{
    unsigned level = follower->file_count;
    while (level > 0 && follower->files[level - 1].file != told.file)
        level--;
    if (level == 0)
        open_file(follower, (struct source_document *)told.file);
    else
        follower->file_count = level;
    told.line--;
    follower->files[follower->file_count - 1] = told;
}

static struct followed take(struct follower *follower, const struct masm_row *row)
{
    const struct followed rest = {FOLLOWED_REST, follower->at, follower->at};
    if (!*next_visible(row->text) && !(row->placed && row->size))
        return rest;
    const char *left = follower->unlisted && !row->placed && *follower->unlisted
                           ? after_row(follower->unlisted, row->text)
                           : NULL;
    if (left) {
        follower->unlisted = left;
        return rest;
    }
    unsigned level = 0;
    struct source_location at;
    if (!row->generated && find_line(follower, row, &level, &at))
        return take_line(follower, row, level, at);
    unsigned files = follower->copies->kind == ASSEMBLER_TASM ? follower->file_count - 1 : 0;
    if (row->depth > files && row->depth - files <= DEEPEST)
        return take_expanded(follower, row, row->depth - files);
    return row->placed ? (struct followed){FOLLOWED_EXPANDED, rest.at, rest.at} : rest;
}

struct followed follower_take(struct follower *follower, const struct masm_row *row,
                              struct source_location told)
{
    if (told.file && !row->generated && is_row_of(source_text(told), row))
        obey(follower, told);
    struct followed taken = take(follower, row);
    told.file = told.file ? told.file : taken.at.file;
    if (told.line == 0 || told.line > told.file->line_count || source_same_line(told, follower->at))
        return taken;
    if (taken.kind == FOLLOWED_LINE && !follower->copies->for_dos)
        taken.kind = FOLLOWED_EXPANDED;
    if (source_same_line(taken.at, taken.body))
        taken.body = told;
    taken.at = follower->at = told;
    return taken;
}

struct follower *follower_new(const struct masm_copies *copies)
{
    struct follower *follower = g_new0(struct follower, 1);
    follower->copies = copies;
    follower->macros = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    follower->repeats = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    struct source_document *first = copies->workspace->source->files->pdata[0];
    first->listed = false;
    open_file(follower, first);
    follower->at = (struct source_location){&first->file, 1};
    return follower;
}

void follower_free(struct follower *follower)
{
    g_hash_table_unref(follower->macros);
    g_hash_table_unref(follower->repeats);
    g_free(follower);
}
