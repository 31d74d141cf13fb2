/* NASM's listing: which statement made which bytes of which section.
 *
 * Our own listings (-Lfe) show every statement a second time as the assembler got it, after
 * " ;;; ", and come with a map. Other listings may have neither, so sections, labels and the origin
 * are read from the source text, and the whole is checked against the program's bytes. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/source/module.h"
#include "emu/source/nasm/nesting.h"

enum { MOST_SECTIONS = 1024, SECTION_ALIGNMENT = 4, MOST_PADDING = 512 };
static const char expansion_mark[] = " ;;; ";

struct known_byte {
    uint32_t offset;
    uint8_t value;
};

struct label {
    const char *name;
    uint32_t offset;
};

/* Offsets here count from the section's start. */
struct listed_section {
    char *name;
    uint32_t size;
    GArray *spans, *bytes, *labels;
    unsigned placed_labels; /* the others wait for the next bytes */
};

struct listing {
    struct source *source;
    bool own, for_object;
    struct nesting *nesting;
    GPtrArray *sections;
    struct listed_section *current; /* NULL in a structure or at an absolute address */
    struct listed_section *chosen;  /* by the last SECTION without brackets */
    const char *scope;              /* the label that local ones belong to */
    unsigned labels_before_branch;  /* of the current section, at the last %if or %else */
    struct row previous;
    unsigned unit;   /* of the data in the last statement */
    const char *cpu; /* of the last CPU directive, or "" */
};

static void free_section(void *data)
{
    struct listed_section *section = data;
    g_array_unref(section->spans);
    g_array_unref(section->bytes);
    g_array_unref(section->labels);
    g_free(section->name);
    g_free(section);
}

static struct listed_section *section_named(struct listing *listing, const char *text)
{
    text += listing->for_object ? strspn(text, ".") : 0; /* as NASM does */
    g_autofree char *name = g_utf8_make_valid(text, (gssize)strcspn(text, " \t];"));
    for (unsigned i = 0; i < listing->sections->len; i++) {
        struct listed_section *section = listing->sections->pdata[i];
        if (strcmp(section->name, name) == 0)
            return section;
    }
    if (listing->sections->len == MOST_SECTIONS)
        return NULL;
    struct listed_section *section = g_new0(struct listed_section, 1);
    section->name = g_steal_pointer(&name);
    section->spans = g_array_new(false, false, sizeof(struct source_span));
    section->bytes = g_array_new(false, false, sizeof(struct known_byte));
    section->labels = g_array_new(false, false, sizeof(struct label));
    g_ptr_array_add(listing->sections, section);
    return section;
}

static void follow_sections(struct listing *listing, const struct statement *statement)
{
    if (statement_word_in(statement->operation, "section segment")) {
        listing->current = section_named(listing, statement->operand.text);
        if (!statement->bracketed)
            listing->chosen = listing->current;
    } else if (statement_word_in(statement->operation, "absolute struc")) {
        listing->current = NULL;
    } else if (statement_word_in(statement->operation, "endstruc __SECT__ __?SECT?__")) {
        listing->current = listing->chosen;
    }
}

static void follow_origin(struct listing *listing, const struct statement *statement)
{
    if (!statement_word_in(statement->operation, "org") || listing->source->sections->len > 0)
        return;
    g_autofree char *number = g_strndup(statement->operand.text, statement->operand.length);
    int64_t origin = 0;
    if (number_parse(number, 0, UINT16_MAX, &origin, NULL))
        listing->source->origin = (uint32_t)origin;
}

/* Branches not taken are listed too. One that made no bytes is taken for such a branch. */
static void follow_branches(struct listing *listing, struct statement_word word)
{
    struct listed_section *section = listing->current;
    bool ends = g_ascii_strncasecmp(word.text, "%el", strlen("%el")) == 0 ||
                statement_word_in(word, "%endif");
    if (ends && listing->labels_before_branch <= section->labels->len)
        g_array_set_size(section->labels,
                         MAX(listing->labels_before_branch, section->placed_labels));
    if (ends || g_ascii_strncasecmp(word.text, "%if", strlen("%if")) == 0)
        listing->labels_before_branch = section->labels->len;
}

static void follow_labels(struct listing *listing, const struct statement *statement)
{
    struct statement_word word = statement->label;
    follow_branches(listing, statement->operation);
    if (word.length == 0 || memchr(word.text, '%', word.length) ||
        statement_word_in(statement->operation, "equ"))
        return;
    bool local = word.text[0] == '.';
    g_autofree char *name =
        g_strdup_printf("%s%.*s", local ? listing->scope : "", (int)word.length, word.text);
    struct label label = {source_keep(listing->source, name, -1), listing->current->size};
    g_array_append_val(listing->current->labels, label);
    if (!local)
        listing->scope = label.name;
}

/* One that we put before the program is not the user's word. */
static void follow_cpu(struct listing *listing, const struct statement *statement)
{
    if (!statement_word_in(statement->operation, "cpu"))
        return;
    struct source_span span = {0};
    nesting_locate(listing->nesting, &span);
    if (span.at.file)
        listing->cpu = source_keep(listing->source, statement->operand.text,
                                   (gssize)statement->operand.length);
}

static void note_cpu(struct listing *listing, const struct source_span *span)
{
    struct source *source = listing->source;
    if (!span->data && span->at.file && !span->at.file->shipped)
        source->cpu = !source->cpu || source_declares_cpu(source, listing->cpu) ? listing->cpu : "";
}

static void add_output(struct listing *listing, const struct row *row, bool continued)
{
    struct listed_section *section = listing->current;
    if (!continued || section->spans->len == 0) {
        struct source_span span = {
            .offset = row->offset, .data = listing->unit > 0, .unit = (uint8_t)listing->unit};
        nesting_locate(listing->nesting, &span);
        note_cpu(listing, &span);
        g_array_append_val(section->spans, span);
    }
    for (; section->placed_labels < section->labels->len; section->placed_labels++)
        g_array_index(section->labels, struct label, section->placed_labels).offset = row->offset;
    for (unsigned i = 0; i < row->byte_count && !listing->own; i++) {
        struct known_byte byte = {row->offset + i, (uint8_t)row->bytes[i]};
        if (row->bytes[i] != ROW_UNKNOWN_BYTE)
            g_array_append_val(section->bytes, byte);
    }
    uint32_t start =
        g_array_index(section->spans, struct source_span, section->spans->len - 1).offset;
    section->size =
        start + (row->offset + row->byte_count + row->hidden_count - start) * row->times;
}

static void follow_source_text(struct listing *listing, const struct row *row)
{
    struct statement statement = statement_split(row->text);
    if (!nesting_follow(listing->nesting, row, &statement) || listing->own)
        return;
    listing->unit = statement_data_unit(&statement);
    follow_origin(listing, &statement);
    if (listing->current)
        follow_labels(listing, &statement);
    follow_sections(listing, &statement);
}

static void follow_row(struct listing *listing, const struct row *row)
{
    bool same_line = row->line == listing->previous.line && row->depth == listing->previous.depth;
    bool continued = same_line && row->has_output && row->text[0] == '\0';
    if (same_line && g_str_has_prefix(row->text, expansion_mark)) {
        struct statement statement = statement_split(row->text + strlen(expansion_mark));
        listing->unit = statement_data_unit(&statement);
        follow_cpu(listing, &statement);
        follow_sections(listing, &statement);
    } else if (!continued) {
        follow_source_text(listing, row);
    }
    if (row->has_output && listing->current)
        add_output(listing, row, continued);
    listing->previous = *row;
}

/* Returns the array of struct listed_section. */
static GPtrArray *read_rows(struct source *source, const char *text, const char *main_name,
                            const char *first_section)
{
    struct listing listing = {
        .source = source,
        .own = main_name == NULL,
        .for_object = first_section[0] != '.',
        .nesting = nesting_new(source, main_name),
        .sections = g_ptr_array_new_with_free_func(free_section),
        .scope = "",
        .cpu = "",
    };
    listing.current = listing.chosen = section_named(&listing, first_section);
    g_autofree char *copy = g_strdup(text);
    for (char *rest = copy, *line; (line = source_next_token(&rest, "\r\n"));) {
        struct row row;
        if (row_parse(line, &row))
            follow_row(&listing, &row);
    }
    nesting_free(listing.nesting);
    return listing.sections;
}

/* A span reaches to the next, which takes in whatever a .nolist macro made. */
static bool measure(const struct listed_section *listed, unsigned index, uint32_t section_size,
                    struct source_span *span)
{
    const struct source_span *spans = (const struct source_span *)listed->spans->data;
    uint32_t end = index + 1 < listed->spans->len ? spans[index + 1].offset : section_size;
    *span = spans[index];
    span->size = end - span->offset;
    return span->at.file && end > span->offset && end <= section_size;
}

static void add_spans(struct source *source, const GPtrArray *sections)
{
    for (unsigned s = 0; s < sections->len; s++) {
        const struct listed_section *listed = sections->pdata[s];
        const struct source_section *section = source_find_section(source, listed->name);
        for (unsigned i = 0; section && i < listed->spans->len; i++) {
            struct source_span span;
            if (!measure(listed, i, section->size, &span))
                continue;
            span.offset += section->offset;
            g_array_append_val(source->spans, span);
        }
    }
}

void source_read_object_listing(struct module *module, const char *text)
{
    g_autoptr(GPtrArray) sections = read_rows(module->source, text, NULL, "__NASMDEFSEG");
    const GArray *segments = module->object->segments;
    for (struct module_span own = {0}; own.segment < MIN(segments->len, MOST_SECTIONS);
         own.segment++) {
        const struct omf_segment *segment =
            &g_array_index(segments, struct omf_segment, own.segment);
        for (unsigned s = 0; s < sections->len; s++) {
            const struct listed_section *listed = sections->pdata[s];
            for (unsigned i = 0; i < listed->spans->len && strcmp(listed->name, segment->name) == 0;
                 i++)
                if (measure(listed, i, segment->size, &own.span))
                    g_array_append_val(module->spans, own);
        }
    }
}

void source_read_own_listing(struct source *source, const char *text)
{
    g_autoptr(GPtrArray) sections = read_rows(source, text, NULL, ".text");
    add_spans(source, sections);
}

static bool matches_at(const struct source *source, const struct listed_section *listed,
                       uint64_t start)
{
    for (unsigned i = 0; i < listed->bytes->len; i++) {
        const struct known_byte *byte = &g_array_index(listed->bytes, struct known_byte, i);
        if (start + byte->offset >= source_size(source) ||
            source_bytes(source)[start + byte->offset] != byte->value)
            return false;
    }
    return true;
}

static uint32_t aligned(uint32_t offset)
{
    return (offset + SECTION_ALIGNMENT - 1) / SECTION_ALIGNMENT * SECTION_ALIGNMENT;
}

/* Where NASM puts it by default, or else wherever its bytes are found soon after `end`. */
static uint32_t find_start(const struct source *source, const struct listed_section *listed,
                           uint32_t end)
{
    for (uint32_t padding = 0; padding <= MOST_PADDING + 1; padding++) {
        uint32_t start = padding ? end + padding - 1 : aligned(end);
        if (matches_at(source, listed, start))
            return start;
    }
    return end;
}

/* Sections follow each other in the order in which they first appear, those without bytes last. */
static void lay_out(struct source *source, const GPtrArray *sections)
{
    uint32_t end = 0;
    const unsigned count = sections->len;
    for (unsigned turn = 0; count > 0 && turn < 2 * count; turn++) {
        const struct listed_section *listed = sections->pdata[turn % count];
        bool reserved = strcmp(listed->name, ".bss") == 0;
        if (reserved != (turn >= count))
            continue;
        uint32_t start = find_start(source, listed, end);
        struct source_section section = {source_keep(source, listed->name, -1), start, listed->size,
                                         source->origin + start, reserved};
        g_array_append_val(source->sections, section);
        end = start + listed->size;
    }
}

static bool describes_program(const struct source *source, const GPtrArray *sections)
{
    size_t compared = 0;
    for (unsigned i = 0; i < sections->len; i++) {
        const struct listed_section *listed = sections->pdata[i];
        const struct source_section *section = source_find_section(source, listed->name);
        if (section && !matches_at(source, listed, section->offset))
            return false;
        compared += section ? listed->bytes->len : 0;
    }
    return compared > 0;
}

static void add_labels(struct source *source, const GPtrArray *sections)
{
    for (unsigned s = 0; s < sections->len; s++) {
        const struct listed_section *listed = sections->pdata[s];
        const struct source_section *section = source_find_section(source, listed->name);
        for (unsigned i = 0; section && i < listed->labels->len; i++) {
            const struct label *label = &g_array_index(listed->labels, struct label, i);
            source_add_symbol(source, label->name, SOURCE_LABEL, section->address + label->offset,
                              section->offset + label->offset);
        }
    }
}

bool source_read_listing(struct source *source, const char *text, const char *main_name)
{
    uint32_t origin = source->origin;
    bool mapped = source->sections->len > 0;
    g_autoptr(GPtrArray) sections = read_rows(source, text, main_name, ".text");
    if (!mapped)
        lay_out(source, sections);
    if (!describes_program(source, sections)) {
        source->origin = origin;
        g_ptr_array_set_size(source->files, 0);
        g_array_set_size(source->sections, mapped ? source->sections->len : 0);
        return false;
    }
    add_spans(source, sections);
    if (source->symbols->len == 0)
        add_labels(source, sections);
    return true;
}
