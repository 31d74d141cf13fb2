/* Gives a record's lines their text, if the files are still those that were compiled.
 *
 * Nothing records a checksum, and a checkout or a copy loses the files' times. So a file is stale
 * if it is newer than the program, or if the lines of any routine do not fit what stands on them.
 */
#include "emu/base/file.h"
#include "emu/host/file.h"
#include "emu/source/compiled/texts.h"
#include "emu/source/statement.h"

enum {
    HEADER_LINES = 24, /* from a C function's name to the first line that has code */
    INLINE_LINES = 8,
    LONGEST_CHECKED = 1024, /* of a line */
    ZONE_SECONDS = 15 * 60,
    DAY_SECONDS = 24 * 60 * 60,
};

/* Lines that follow each other from one table, up to a return. */
struct run {
    const struct record_line *lines;
    unsigned count;
    const struct record_table *table;
    struct text *text; /* NULL if they are left out */
};

struct matcher {
    const struct record *record;
    const struct record_image *image;
    struct texts *texts;
};

static bool has(const char *code, const char *word)
{
    return g_strstr_len(code, LONGEST_CHECKED, word) != NULL;
}

/* Assemblers turn other instructions into several, or into shorter ones. */
static bool instruction_fits(const struct matcher *matcher, const struct record_line *line,
                             const char *code)
{
    static const char plain[] = "mov add sub cmp int inc dec xor mul div in out loop";
    g_autofree char *start = g_strndup(code, LONGEST_CHECKED);
    struct statement_word written = statement_split(start).operation;
    if (!statement_word_in(written, plain))
        return true;
    struct disassembly made = record_decode(matcher->image, line->address);
    return strncmp(made.text, written.text, written.length) == 0 ||
           !statement_word_in(statement_split(made.text).operation, plain);
}

/* A function's first line is that of its name or of its brace, and nothing ends between them. */
static bool c_header_fits(const struct text *text, unsigned first, const char *name)
{
    for (unsigned line = first; line > 0 && first - line < HEADER_LINES; line--) {
        const char *code = text_code(text, line);
        if (line < first && (has(code, "}") || has(code, "{")))
            return false;
        if (has(code, name))
            return true;
    }
    return false;
}

static const char *linked_name_at(const struct matcher *matcher, uint32_t address)
{
    const struct record_name *name = record_from(matcher->record->names, address);
    return name && name->address == address ? name->name : "";
}

/* A routine in assembly with no stack frame has no code before its first instruction. */
static bool pascal_header_fits(const struct text *text, unsigned first)
{
    unsigned before = first - 1;
    while (before > 0 && first - before < HEADER_LINES && !*text_code(text, before))
        before--;
    return has(text_code(text, first), "begin") || has(text_code(text, first), "asm") ||
           has(text_code(text, before), "asm");
}

static bool start_fits(const struct matcher *matcher, const struct run *run,
                       const struct text *text)
{
    const struct record_line *first = run->lines;
    const char *linked = linked_name_at(matcher, first->address);
    if (!*linked || run->table->language == RECORD_ASSEMBLY)
        return true;
    if (run->table->language == RECORD_PASCAL)
        return pascal_header_fits(text, first->number);
    /* C++ makes up constructors and the like, and gives them a line of their class or their use. */
    if (strstr(linked, "$b") || strstr(linked, "$o"))
        return true;
    g_autofree char *plain = record_plain_name(linked, true);
    const char *dot = strrchr(plain, '.');
    g_autofree char *name = g_ascii_strdown(dot ? dot + 1 : plain, -1);
    return c_header_fits(text, first->number,
                         g_str_has_prefix(name, "operator") ? "operator" : name);
}

/* Borland's compilers give a routine's return to its last line. */
static bool end_fits(const struct matcher *matcher, const struct run *run, const struct text *text)
{
    const struct record_line *last = &run->lines[run->count - 1];
    const char *code = text_code(text, last->number);
    if (run->table->language == RECORD_PASCAL && run->lines->address == matcher->image->entry)
        return has(code, "end.") || g_str_has_suffix(code, "end");
    return !last->returns || run->count == 1 || matcher->record->of_watcom ||
           run->table->language == RECORD_ASSEMBLY || has(code, "ret") ||
           has(code, run->table->language == RECORD_C ? "}" : "end");
}

static bool fits(const struct matcher *matcher, const struct run *run, const struct text *text)
{
    for (const struct record_line *line = run->lines; line < run->lines + run->count; line++) {
        const char *code = text_code(text, line->number);
        if (!*code || (run->table->language == RECORD_C && *code == '#') ||
            (run->table->language == RECORD_ASSEMBLY && !instruction_fits(matcher, line, code)))
            return false;
    }
    return start_fits(matcher, run, text) && end_fits(matcher, run, text);
}

static void find_text(const struct matcher *matcher, struct run *run)
{
    struct text *named = texts_find(matcher->texts, run->table->file, run->table->language);
    run->text = named;
    if (!named || fits(matcher, run, named))
        return;
    if (matcher->record->is_map && run->table->language == RECORD_C) {
        for (unsigned i = 0; i < named->includes->len; i++) {
            run->text = texts_find(matcher->texts, named->includes->pdata[i], RECORD_C);
            if (run->text && fits(matcher, run, run->text))
                return;
        }
        run->text = NULL;
        /* A short function of C++ may be from one of the compiler's own headers. */
        if (run->count <= INLINE_LINES &&
            strpbrk(linked_name_at(matcher, run->lines->address), "@(:"))
            return;
    }
    named->stale = true;
}

static GArray *find_runs(const struct matcher *matcher)
{
    const struct record *record = matcher->record;
    GArray *runs = g_array_new(false, false, sizeof(struct run));
    const struct record_line *lines = (const struct record_line *)record->lines->data;
    for (unsigned i = 0; i < record->lines->len;) {
        struct run run = {&lines[i], 1, record_table_of(record, &lines[i]), NULL};
        for (i++; i < record->lines->len && lines[i].table == run.lines->table &&
                  !lines[i - 1].returns &&
                  record_next(record->names, lines[i].address) != lines[i].address;
             i++)
            run.count++;
        find_text(matcher, &run);
        g_array_append_val(runs, run);
    }
    return runs;
}

/* DOS keeps local time, of some zone, in steps of two seconds. */
static bool has_stamp(int64_t modified, uint32_t stamp)
{
    g_autoptr(GDateTime) time = g_date_time_new_utc(
        1980 + (int)(stamp >> 25), (int)(stamp >> 21 & 15), (int)(stamp >> 16 & 31),
        (int)(stamp >> 11 & 31), (int)(stamp >> 5 & 63), 2 * (stamp & 31));
    int64_t apart = time ? modified - g_date_time_to_unix(time) + 1 + DAY_SECONDS : -1;
    return apart >= 0 && apart < 2 * (int64_t)DAY_SECONDS && apart % ZONE_SECONDS <= 2;
}

static void judge_time(const struct run *run, struct source *source)
{
    if (run->text->stale || !text_is_newer(run->text, source->path) ||
        has_stamp(host_file_at(run->text->path).modified.tv_sec, run->table->stamp))
        return;
    run->text->stale = run->text->reported = true;
    source_warn(source,
                "%s is newer than %s, so its lines are left out; build again, or if it is "
                "unchanged, touch -r %s %s",
                run->text->path, source->path, source->path, run->text->path);
}

static void add_run(const struct matcher *matcher, const struct run *run, struct source *source)
{
    const struct source_file *file = text_file(run->text, source);
    source->compiled |= file->compiled;
    for (const struct record_line *line = run->lines; line < run->lines + run->count; line++) {
        struct source_location at = {file, line->number};
        struct source_span span = {.offset = record_file_offset(matcher->image, line->address),
                                   .size = line->size,
                                   .at = at,
                                   .body = at};
        if (span.size > 0)
            g_array_append_val(source->spans, span);
    }
}

/* Nobody misses a compiler's own headers. */
static void warn_of_missing(const struct matcher *matcher, struct source *source)
{
    g_autoptr(GHashTable) missing = g_hash_table_new(g_str_hash, g_str_equal);
    const char *first = NULL;
    for (unsigned i = 0; i < matcher->record->tables->len; i++) {
        const struct record_table *table =
            &g_array_index(matcher->record->tables, struct record_table, i);
        if (file_has_extension(table->file, ".h") ||
            texts_find(matcher->texts, table->file, table->language))
            continue;
        g_hash_table_add(missing, (void *)table->file);
        first = first ? first : table->file;
    }
    unsigned count = g_hash_table_size(missing);
    g_autofree char *more = count > 1 ? g_strdup_printf(" and %u more", count - 1) : g_strdup("");
    if (first)
        source_warn(source, "%s has lines of %s%s, which cannot be found; give the folder with -I",
                    source->path, first, more);
}

void record_add_spans(const struct record *record, const struct record_image *image,
                      const struct source_options *options, struct source *source)
{
    g_autoptr(Texts) texts = texts_new(source->path, options);
    const struct matcher matcher = {record, image, texts};
    g_autoptr(GArray) runs = find_runs(&matcher);
    for (unsigned i = 0; i < runs->len; i++) {
        const struct run *run = &g_array_index(runs, struct run, i);
        if (run->text && !run->text->document)
            judge_time(run, source);
        if (run->text && !run->text->stale)
            add_run(&matcher, run, source);
    }
    for (unsigned i = 0; i < record->tables->len; i++) {
        const struct record_table *table = &g_array_index(record->tables, struct record_table, i);
        struct text *text = texts_find(texts, table->file, table->language);
        if (!text || !text->stale || text->reported)
            continue;
        text->reported = true;
        source_warn(source,
                    "%s is not what %s was built from, so its lines are left out; build again",
                    text->path, source->path);
    }
    warn_of_missing(&matcher, source);
}
