/* TASM:   1    48 0005  B8 0013                mov ax,13h
 * MASM:    0005  B8 0013               1C  mov ax,13h
 * JWasm:  0005 B81300                 *1C mov ax,13h */
#include "emu/source/masm/row.h"

enum {
    TAB = 8,
    TEXT_COLUMN = 32,
    MARKS_COLUMN = 27,
    TASM_OFFSET_COLUMN = 8,
    TASM_TEXT_COLUMN = 37,
    OFFSET_DIGITS = 4,
    LAST_OFFSET_START = 1, /* bytes that go on in another row begin further right */
};

static const char hex_digits[] = "0123456789ABCDEF";

bool masm_rows_next(struct masm_rows *rows)
{
    g_string_truncate(rows->line, 0);
    if (rows->at == rows->end)
        return false;
    for (; rows->at < rows->end && *rows->at != '\n'; rows->at++) {
        if (*rows->at == '\t')
            g_string_append_len(rows->line, "        ", TAB - (gssize)(rows->line->len % TAB));
        else if (*rows->at != '\r')
            g_string_append_c(rows->line, *rows->at ? *rows->at : ' ');
    }
    rows->at += rows->at < rows->end;
    while (rows->line->len < rows->text_column)
        g_string_append_c(rows->line, ' ');
    return true;
}

/* TASM leaves room for offsets of 32 bits in all rows, if any line asks for a 386. */
static size_t tasm_text_column(struct masm_rows rows)
{
    g_autoptr(GRegex) placed = g_regex_new(
        "^[ \\d]{6}\\d (?:([\\dA-F]{4}) |[ \\dA-F]{4}[\\dA-F]{4} )", G_REGEX_RAW, 0, NULL);
    while (masm_rows_next(&rows))
        if (g_regex_match(placed, rows.line->str, 0, NULL))
            return rows.line->str[TASM_OFFSET_COLUMN + OFFSET_DIGITS] == ' '
                       ? TASM_TEXT_COLUMN
                       : TASM_TEXT_COLUMN + OFFSET_DIGITS;
    return TASM_TEXT_COLUMN;
}

struct masm_rows masm_rows_start(enum assembler_kind kind, GBytes *listing)
{
    size_t size = 0;
    const char *text = g_bytes_get_data(listing, &size);
    struct masm_rows rows = {kind, text, size ? text + size : text, TEXT_COLUMN,
                             g_string_new(NULL)};
    if (kind == ASSEMBLER_TASM)
        rows.text_column = tasm_text_column(rows);
    return rows;
}

void masm_rows_end(struct masm_rows *rows)
{
    g_string_free(rows->line, true);
}

/* Dashes stand for a segment that the linker fills in, and a lone letter says so. */
static unsigned count_bytes(const char *at, const char *end)
{
    unsigned count = 0;
    for (size_t digits = 0; at <= end; at++) {
        bool more = at < end && (*at == '-' || strchr(hex_digits, *at));
        count += more ? 0 : (unsigned)digits / 2;
        digits = more ? digits + 1 : 0;
    }
    return count;
}

bool masm_rows_get(const struct masm_rows *rows, struct masm_row *row)
{
    bool tasm = rows->kind == ASSEMBLER_TASM;
    const char *line = rows->line->str, *text = line + rows->text_column;
    const char *left = line + (tasm ? TASM_OFFSET_COLUMN : 0);
    const char *marks = tasm ? text : line + MARKS_COLUMN;
    if (line + strspn(line, " 0123456789") < left)
        return false;
    const char *first = left + strspn(left, " ");
    bool field = tasm && *first == '*'; /* of a structure */
    size_t digits = strspn(first + field, hex_digits) + field;
    size_t latest = tasm ? rows->text_column - TASM_TEXT_COLUMN : LAST_OFFSET_START;
    *row = (struct masm_row){
        .placed = first <= left + latest && digits >= OFFSET_DIGITS && first[digits] == ' ',
        .text = text,
    };
    if (!row->placed && first < left + 1 && *first != '=')
        return false;
    if (row->placed)
        row->offset = (uint32_t)g_ascii_strtoull(first + field, NULL, 16);
    /* JWasm's bytes may reach into the column before the marks. */
    if (*first != '=')
        row->size = count_bytes(row->placed ? first + digits : first,
                                marks + (rows->kind == ASSEMBLER_JWASM));
    if (tasm)
        row->depth = g_ascii_isdigit(*line) ? (unsigned)g_ascii_strtoull(line, NULL, 10) : 0;
    for (const char *mark = marks; mark < text && (*first != '=' || marks[-1] == ' '); mark++) {
        row->generated |= *mark == '*';
        if (mark > marks && g_ascii_isdigit(*mark))
            row->depth = row->depth * 10 + (unsigned)(*mark - '0');
    }
    return true;
}
