/* Sections, spans and names from a dump. It has a row for each time that a line was assembled. */
#include "emu/base/bytes.h"
#include "emu/source/fasm/dump.h"

#define IN_STRINGS 0x80000000U

enum { ROW_OFFSET = 0, ROW_LINE = 4, ROW_ADDRESS = 8, ROW_FLAGS = 26, ROW_SIZE = 28 };
enum { ROW_VIRTUAL = 1, ROW_NOT_IN_FILE = 2 };
enum {
    SYMBOL_VALUE = 0,
    SYMBOL_FLAGS = 8,
    SYMBOL_TYPE = 11,
    SYMBOL_REGISTERS = 12,
    SYMBOL_NAME = 24,
    SYMBOL_LINE = 28,
    SYMBOL_SIZE = 32
};
enum { SYMBOL_DEFINED = 1, SYMBOL_VARIABLE = 2, SYMBOL_MARKER = 0x400, TYPE_SEGMENT = 1 };
enum { PARAGRAPH = 16, MOST_BYTES = 1 << 30 };

/* What a line does, and where it first did so. */
struct meaning {
    bool placed, opens_section, is_segment;
    uint8_t unit;
    unsigned section;
};

struct reader {
    struct source *source;
    const struct fasm_dump *dump;
    fasm_find_document *find;
    void *context;
    struct meaning *meanings; /* of each line */
};

static size_t row_count(const struct fasm_dump *dump)
{
    return dump->rows.size / ROW_SIZE;
}

static const uint8_t *row_at(const struct fasm_dump *dump, size_t index)
{
    return dump->rows.start + index * ROW_SIZE;
}

/* Directives are reserved words, so one counts wherever in the line it stands. */
static bool has_word(const struct fasm_line *line, const char *words, struct fasm_token *next)
{
    const uint8_t *tokens = line->tokens;
    for (struct fasm_token token; (token = fasm_next_token(&tokens)).kind != FASM_END;) {
        if (token.kind == FASM_HANDLED)
            break;
        if (fasm_token_in(token, words)) {
            if (next)
                *next = fasm_next_token(&tokens);
            return true;
        }
    }
    return false;
}

const struct fasm_line *fasm_find_directive(const struct fasm_dump *dump, const char *directive,
                                            struct fasm_token *operand)
{
    for (size_t i = 0; i < row_count(dump); i++) {
        const struct fasm_line *line =
            fasm_dump_line(dump, bytes_dword(row_at(dump, i) + ROW_LINE));
        if (line && !(row_at(dump, i)[ROW_FLAGS] & ROW_VIRTUAL) &&
            has_word(line, directive, operand))
            return line;
    }
    return NULL;
}

bool fasm_was_assembled(const struct fasm_dump *dump, uint32_t position)
{
    for (size_t i = 0; i < row_count(dump); i++)
        if (bytes_dword(row_at(dump, i) + ROW_LINE) == position)
            return true;
    return false;
}

static struct meaning *meaning_of(const struct reader *reader, const struct fasm_line *line)
{
    return &reader->meanings[line - (const struct fasm_line *)reader->dump->lines->data];
}

static struct meaning understand(const struct fasm_line *line)
{
    static const struct {
        const char *words;
        uint8_t unit;
    } kinds[] = {{"db rb file", 1},  {"dw du rw", 2}, {"dd rd", 4},
                 {"dp df rp rf", 6}, {"dq rq", 8},    {"dt rt", 10}};
    struct meaning meaning = {.opens_section = has_word(line, "org segment section", NULL),
                              .is_segment = has_word(line, "segment", NULL)};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds) && !meaning.unit; i++)
        meaning.unit = has_word(line, kinds[i].words, NULL) ? kinds[i].unit : 0;
    return meaning;
}

static struct source_location locate(const struct reader *reader, struct fasm_place place)
{
    struct source_document *document = reader->find(reader->context, place.file);
    bool known = document && place.line > 0 && place.line <= document->file.line_count;
    return known ? (struct source_location){&document->file, place.line}
                 : (struct source_location){0};
}

static struct source_section *section_at(const struct reader *reader, unsigned index)
{
    return &g_array_index(reader->source->sections, struct source_section, index);
}

static struct source_section *last_section(const struct reader *reader)
{
    return section_at(reader, reader->source->sections->len - 1);
}

/* One that has got no bytes gives way to the next, which keeps its name. */
static void open_section(const struct reader *reader, uint32_t offset, uint32_t address,
                         bool segment)
{
    GArray *sections = reader->source->sections;
    if (!sections->len || last_section(reader)->size > 0 || segment)
        g_array_append_vals(sections, &(struct source_section){.name = ""}, 1);
    last_section(reader)->offset = offset;
    last_section(reader)->address = address;
}

static void add_span(const struct reader *reader, const struct fasm_line *line, uint32_t offset,
                     uint32_t size)
{
    uint8_t unit = meaning_of(reader, line)->unit;
    struct source_span span = {offset,   size, locate(reader, line->at), locate(reader, line->body),
                               unit > 0, unit};
    if (!span.body.file)
        span.body = span.at;
    GArray *spans = reader->source->spans;
    struct source_span *last =
        spans->len ? &g_array_index(spans, struct source_span, spans->len - 1) : NULL;
    /* The turns of a REPEAT that fills a table make one variable. */
    if (last && span.data && last->unit == unit && last->offset + last->size == offset &&
        source_same_line(last->at, span.at) && source_same_line(last->body, span.body) &&
        !line->from_macro)
        last->size += size;
    else if (span.at.file)
        g_array_append_val(spans, span);
}

static size_t next_real_row(const struct fasm_dump *dump, size_t index)
{
    while (index < row_count(dump) && row_at(dump, index)[ROW_FLAGS] & ROW_VIRTUAL)
        index++;
    return index;
}

/* Reserved space at the end has no place in the file, so sizes come from the addresses. */
static uint32_t row_size(const struct reader *reader, const uint8_t *row, size_t next,
                         uint32_t offset)
{
    if (next < row_count(reader->dump))
        return bytes_dword(row_at(reader->dump, next) + ROW_ADDRESS) -
               bytes_dword(row + ROW_ADDRESS);
    return MAX(source_size(reader->source), offset) - offset;
}

static bool read_rows(const struct reader *reader)
{
    const struct fasm_dump *dump = reader->dump;
    struct meaning before = {.opens_section = true};
    uint32_t end = source_header_size(reader->source);
    for (size_t i = next_real_row(dump, 0), next; i < row_count(dump); i = next) {
        const uint8_t *row = row_at(dump, i);
        const struct fasm_line *line = fasm_dump_line(dump, bytes_dword(row + ROW_LINE));
        uint32_t offset = bytes_dword(row + ROW_OFFSET);
        if (row[ROW_FLAGS] & ROW_NOT_IN_FILE)
            offset = before.is_segment ? (end + PARAGRAPH - 1) / PARAGRAPH * PARAGRAPH : end;
        if (!line || offset > MOST_BYTES || (offset != end && !before.opens_section))
            return false;
        if (before.opens_section)
            open_section(reader, offset, bytes_dword(row + ROW_ADDRESS), before.is_segment);
        struct meaning *meaning = meaning_of(reader, line);
        if (!meaning->placed)
            *meaning = understand(line);
        meaning->placed = true;
        meaning->section = reader->source->sections->len - 1;
        next = next_real_row(dump, i + 1);
        uint32_t size = meaning->opens_section ? 0 : row_size(reader, row, next, offset);
        if (size > MOST_BYTES || offset < end ||
            (size > 0 && !meaning->unit && offset < source_size(reader->source) &&
             offset + size > source_size(reader->source) && !has_word(line, "align", NULL)))
            return false;
        if (size > 0)
            add_span(reader, line, offset, size);
        last_section(reader)->size += size;
        end = offset + size;
        before = *meaning;
    }
    return reader->source->sections->len > 0 && end >= source_size(reader->source);
}

/* NULL if it has none, as `@@` does. g_free() it. */
static char *name_of(const struct fasm_dump *dump, uint32_t field)
{
    uint32_t at = field & ~IN_STRINGS;
    struct fasm_bytes table = field & IN_STRINGS ? dump->strings : dump->text;
    if (!field || at >= table.size)
        return NULL;
    const char *text = (const char *)table.start + at;
    return field & IN_STRINGS ? g_strndup(text, MIN(table.size - at, UINT16_MAX))
                              : g_strndup(text + 1, MIN(table.size - at - 1, table.start[at]));
}

/* FASM makes a macro's LOCAL name unique as "skip?1A", and takes it for the parent of the next
 * local labels. Here such names are "..@1A.skip" and a bare ".loop". g_free() it. */
static char *respell(const char *name, bool from_macro)
{
    const char *mark = strchr(name, '?');
    const char *end =
        mark ? mark + 1 + strspn(mark + 1, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS) : NULL;
    if (!mark || end == mark + 1 || (*end != '.' && !from_macro))
        return g_strdup(name);
    if (*end == '.' && !from_macro)
        return g_strdup(end);
    return g_strdup_printf("..@%s.%.*s", mark + 1, (int)(mark - name), name);
}

static void read_symbol(const struct reader *reader, const uint8_t *symbol)
{
    unsigned flags = bytes_dword(symbol + SYMBOL_FLAGS);
    uint32_t value = bytes_dword(symbol + SYMBOL_VALUE);
    const struct fasm_line *line = fasm_dump_line(reader->dump, bytes_dword(symbol + SYMBOL_LINE));
    if (!line || (flags & (SYMBOL_DEFINED | SYMBOL_MARKER)) != SYMBOL_DEFINED ||
        bytes_dword(symbol + SYMBOL_REGISTERS))
        return;
    g_autofree char *spelt = name_of(reader->dump, bytes_dword(symbol + SYMBOL_NAME));
    if (!spelt || !*spelt)
        return;
    g_autofree char *name = respell(spelt, line->from_macro);
    const struct meaning *meaning = meaning_of(reader, line);
    if (symbol[SYMBOL_TYPE] == TYPE_SEGMENT) {
        if (meaning->is_segment && meaning->section + 1 < reader->source->sections->len)
            section_at(reader, meaning->section + 1)->name = source_keep(reader->source, name, -1);
        return;
    }
    const struct source_section *section = section_at(reader, meaning->section);
    if (meaning->placed && !(flags & SYMBOL_VARIABLE) && value - section->address <= section->size)
        source_add_symbol(reader->source, name, SOURCE_LABEL, value,
                          section->offset + value - section->address);
    else
        source_add_symbol(reader->source, name, SOURCE_CONSTANT, value, 0);
}

/* Names those that have none, drops empty ones, and parts reserved space from the file's bytes. */
static void tidy_sections(struct source *source)
{
    g_autoptr(GArray) all = g_steal_pointer(&source->sections);
    source->sections = g_array_new(false, false, sizeof(struct source_section));
    uint32_t file_size = (uint32_t)source_size(source);
    for (unsigned i = 0; i < all->len; i++) {
        struct source_section section = g_array_index(all, struct source_section, i);
        if (!*section.name && section.size == 0)
            continue;
        if (!*section.name)
            section.name = source->sections->len ? ".org" : ".text";
        section.reserved = section.offset >= file_size;
        uint32_t kept =
            section.reserved ? section.size : MIN(section.size, file_size - section.offset);
        struct source_section rest = {".bss", file_size, section.size - kept,
                                      section.address + kept, true};
        section.size = kept;
        g_array_append_val(source->sections, section);
        if (rest.size > 0)
            g_array_append_val(source->sections, rest);
    }
}

bool fasm_read_program(struct source *source, const struct fasm_dump *dump,
                       fasm_find_document *find, void *context)
{
    g_autofree struct meaning *meanings = g_new0(struct meaning, dump->lines->len);
    const struct reader reader = {source, dump, find, context, meanings};
    if (!read_rows(&reader))
        return false;
    for (size_t at = 0; at + SYMBOL_SIZE <= dump->symbols.size; at += SYMBOL_SIZE)
        read_symbol(&reader, dump->symbols.start + at);
    tidy_sections(source);
    bool flat = source_header_size(source) == 0 && source->sections->len > 0;
    source->origin = flat ? section_at(&reader, 0)->address : 0;
    return true;
}
