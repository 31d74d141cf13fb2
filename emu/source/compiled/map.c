/* The maps of TLINK, Turbo Pascal and MS LINK, which have one layout, and of Open Watcom's wlink.
 * Each kind of row has a form of its own, so the headings are not needed. */
#include "emu/source/compiled/record.h"

#define HEX4 "([0-9A-F]{4})"
#define FAR HEX4 "h?:" HEX4 "h?"
#define SIZE "([0-9A-F]{5,6})H"

enum { LONGEST_ROW = 1024 };

struct reader {
    struct record *record;
    const GMatchInfo *match;
};

static const char *text_of(const struct reader *reader, int group)
{
    g_autofree char *text = g_match_info_fetch(reader->match, group);
    return g_string_chunk_insert_const(reader->record->strings, text ? text : "");
}

static uint32_t number_of(const struct reader *reader, int group, unsigned base)
{
    g_autofree char *text = g_match_info_fetch(reader->match, group);
    return (uint32_t)g_ascii_strtoull(text, NULL, base);
}

static uint32_t address_of(const struct reader *reader, int group)
{
    return record_address(number_of(reader, group, 16), number_of(reader, group + 1, 16));
}

static void add_segment(struct reader *reader, struct record_segment segment, const char *class)
{
    g_autofree char *upper = g_ascii_strup(class, -1);
    segment.code = g_str_has_suffix(upper, "CODE");
    uint32_t end = segment.address + segment.size;
    g_array_append_val(reader->record->segments, segment);
    g_array_append_val(reader->record->ends, end);
    reader->record->of_pascal |= segment.code && g_ascii_strcasecmp(segment.name, "System") == 0;
}

static void read_segment(struct reader *reader)
{
    add_segment(reader,
                (struct record_segment){.address = number_of(reader, 1, 16),
                                        .size = number_of(reader, 3, 16),
                                        .name = text_of(reader, 4)},
                text_of(reader, 5));
}

static void read_watcom_segment(struct reader *reader)
{
    reader->record->of_watcom = true;
    add_segment(reader,
                (struct record_segment){.address = address_of(reader, 3),
                                        .size = number_of(reader, 5, 16),
                                        .name = text_of(reader, 1)},
                text_of(reader, 2));
}

static void read_piece(struct reader *reader)
{
    uint32_t end = address_of(reader, 1) + number_of(reader, 3, 16);
    g_array_append_val(reader->record->ends, end);
}

/* TLINK writes "idle" in place of "Abs" for the constants of Borland's library that went unused. */
static bool is_constant(const struct record_name *name)
{
    return name->address == name->offset &&
           g_regex_match_simple("^(F[IJ].RQQ|__AH(SHIFT|INCR)|__floatconvert|__turbo.*|__cvtfak)$",
                                name->name, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static void read_name(struct reader *reader)
{
    struct record_name name = {.address = address_of(reader, 1),
                               .offset = (uint16_t)number_of(reader, 2, 16),
                               .name = text_of(reader, 4)};
    bool main_block = strcmp(name.name, "@") == 0; /* of Pascal, which gets a better name */
    if (!*text_of(reader, 3) && !main_block && !is_constant(&name))
        g_array_append_val(reader->record->names, name);
}

static void read_heading(struct reader *reader)
{
    struct record_table table = {.file =
                                     *text_of(reader, 1) ? text_of(reader, 1) : text_of(reader, 2)};
    table.language = record_language_of(table.file);
    g_array_append_val(reader->record->tables, table);
}

static void read_line(struct reader *reader)
{
    struct record_line line = {.number = number_of(reader, 1, 10),
                               .address = address_of(reader, 2),
                               .frame = record_address(number_of(reader, 2, 16), 0),
                               .table = reader->record->tables->len - 1};
    if (reader->record->tables->len > 0)
        g_array_append_val(reader->record->lines, line);
}

static void read_entry(struct reader *reader)
{
    reader->record->entry = address_of(reader, 1);
    reader->record->has_entry = true;
}

static const struct {
    const char *pattern;
    void (*read)(struct reader *);
} forms[] = {
    {"\\G\\s*(\\d{1,6}) " FAR, read_line},
    {"^\\s*" SIZE " +" SIZE " +" SIZE " +(\\S+) *(\\S*)", read_segment},
    {"^(\\S+) +(\\S+) +\\S+ +" FAR " +(00[0-9A-F]{6})\\s*$", read_watcom_segment},
    {"^\\s*" FAR " " HEX4 " C=", read_piece},
    {"^\\s*" FAR "[*+s]? +(?:idle +|Res +|(Abs|Ovl|Imp|Unr) +)?(\\S.*?)\\s*$", read_name},
    {"^Line numbers for (?:.*\\((.+)\\) segment .*|(.+?))\\s*$", read_heading},
    {"^(?:Program entry point at|Entry point address:) " FAR, read_entry},
};

static void read_row(struct reader *reader, const GPtrArray *patterns, const char *row)
{
    bool known = false;
    for (size_t i = 0; i < G_N_ELEMENTS(forms) && !known; i++) {
        g_autoptr(GMatchInfo) match = NULL;
        known = g_regex_match(patterns->pdata[i], row, 0, &match);
        for (reader->match = match; g_match_info_matches(match); g_match_info_next(match, NULL))
            forms[i].read(reader);
    }
    reader->match = NULL;
}

struct record *record_of_map(const char *text, GError **error)
{
    if (!g_regex_match_simple("^ *Start +Stop +Length +Name|^.{0,20}Watcom Linker|"
                              "^Executable Image: ",
                              text, G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0))
        return NULL;
    g_autoptr(Record) record = record_new();
    record->is_map = true;
    g_autoptr(GPtrArray) patterns = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        g_ptr_array_add(patterns,
                        g_regex_new(forms[i].pattern, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL));
    struct reader reader = {.record = record};
    g_autofree char *copy = g_strndup(text, strcspn(text, "\x1A"));
    /* MS LINK ends its last row with the last address. */
    bool whole =
        g_regex_match_simple("(\\n|:" HEX4 ") *\\z",
                             copy + strlen(copy) - MIN(strlen(copy), LONGEST_ROW), G_REGEX_RAW, 0);
    for (char *rest = copy, *row; (row = source_next_token(&rest, "\r\n"));)
        if (strlen(row) <= LONGEST_ROW)
            read_row(&reader, patterns, row);
    if (!whole) {
        base_fail(error, BASE_ERROR_INPUT, "it is cut short");
        return NULL;
    }
    return g_steal_pointer(&record);
}
