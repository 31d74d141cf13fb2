/* NASM's map of a flat binary, as `[map all]` writes it. */
#include <string.h>

#include "emu/source/internal.h"

enum { MOST_FIELDS = 6, MOST_SECTIONS = 1024 };

enum part { PART_OTHER, PART_ORIGIN, PART_SECTIONS, PART_SYMBOLS };

/* A line's words, of which the first `numbers` are hexadecimal. */
struct fields {
    const char *words[MOST_FIELDS];
    uint32_t values[MOST_FIELDS];
    unsigned count, numbers;
};

static struct fields split_fields(char *line)
{
    struct fields fields = {0};
    for (char *word; fields.count < MOST_FIELDS && (word = source_next_token(&line, " \t"));) {
        char *end = NULL;
        fields.values[fields.count] = (uint32_t)g_ascii_strtoull(word, &end, 16);
        if (*end == '\0' && fields.numbers == fields.count)
            fields.numbers++;
        fields.words[fields.count++] = word;
    }
    return fields;
}

static enum part part_of_heading(const char *line)
{
    if (g_str_has_prefix(line, "-- Program origin"))
        return PART_ORIGIN;
    if (g_str_has_prefix(line, "-- Sections (summary)"))
        return PART_SECTIONS;
    return g_str_has_prefix(line, "-- Symbols") ? PART_SYMBOLS : PART_OTHER;
}

/* Vstart, Start, Stop, Length, Class, Name. */
static void add_section(struct source *source, const struct fields *row)
{
    if (row->count != MOST_FIELDS || row->numbers != 4 || source->sections->len == MOST_SECTIONS)
        return;
    struct source_section section = {
        .name = source_keep(source, row->words[5], -1),
        .offset = row->values[1] - source->origin,
        .size = row->values[3],
        .address = row->values[0],
        .reserved = strcmp(row->words[4], "nobits") == 0,
    };
    g_array_append_val(source->sections, section);
}

/* Value and Name, or Real, Virtual and Name. A name such as "face" reads as a number too. */
static void add_symbol(struct source *source, const struct fields *row)
{
    if (row->count == 2 && row->numbers >= 1)
        source_add_symbol(source, row->words[1], SOURCE_CONSTANT, row->values[0], 0);
    else if (row->count == 3 && row->numbers >= 2)
        source_add_symbol(source, row->words[2], SOURCE_LABEL, row->values[1],
                          row->values[0] - source->origin);
}

static int64_t binary_length(const struct source *source)
{
    size_t count = 0;
    const struct source_section *sections = source_sections(source, &count);
    int64_t length = count ? 0 : -1;
    for (size_t i = 0; i < count; i++)
        if (!sections[i].reserved && sections[i].size > 0)
            length = MAX(length, (int64_t)sections[i].offset + sections[i].size);
    return length;
}

int64_t source_read_map(struct source *source, const char *text)
{
    g_autofree char *copy = g_strdup(text);
    enum part part = PART_OTHER;
    for (char *rest = copy, *line; (line = source_next_token(&rest, "\r\n"));) {
        if (g_str_has_prefix(line, "-- "))
            part = part_of_heading(line);
        struct fields row = split_fields(line);
        if (part == PART_ORIGIN && row.numbers == 1)
            source->origin = row.values[0];
        else if (part == PART_SECTIONS)
            add_section(source, &row);
        else if (part == PART_SYMBOLS)
            add_symbol(source, &row);
    }
    return binary_length(source);
}
