#include "emu/source/nasm/row.h"

#include <glib.h>
#include <string.h>

enum { OFFSET_WIDTH = 8, DATA_COLUMN = 9, DEPTH_COLUMN = 28 };

static void parse_count(const char *note, struct row *row)
{
    const char *number = note + strcspn(note, " >");
    uint32_t count = (uint32_t)g_ascii_strtoull(number, NULL, 16);
    if (g_str_has_prefix(note, "<rep"))
        row->times = MAX(count, 1);
    else
        row->hidden_count = count;
}

static void parse_data(const char *field, struct row *row)
{
    char data[ROW_DATA_WIDTH + 1];
    g_strlcpy(data, field, MIN(sizeof data, strlen(field) + 1));
    bool relocated = false;
    for (const char *at = data; *at; at++) {
        if (*at == '<') {
            parse_count(at, row);
            return;
        }
        if (strchr("[]()", *at)) {
            relocated = *at == '[' || *at == '(';
        } else if (*at == '?' && at[1] == '?') {
            row->bytes[row->byte_count++] = ROW_UNKNOWN_BYTE;
            at++;
        } else if (g_ascii_isxdigit(*at) && g_ascii_isxdigit(at[1])) {
            int value = g_ascii_xdigit_value(*at) * 16 + g_ascii_xdigit_value(at[1]);
            row->bytes[row->byte_count++] = (int16_t)(relocated ? ROW_UNKNOWN_BYTE : value);
            at++;
        }
    }
}

static void parse_depth_and_text(const char *columns, size_t length, struct row *row)
{
    row->text = columns + MIN(length, ROW_TEXT_COLUMN);
    if (length <= DEPTH_COLUMN)
        return;
    const char *mark = columns + DEPTH_COLUMN + (columns[DEPTH_COLUMN] == ' ');
    if (*mark != '<')
        return;
    char *end = NULL;
    row->depth = (unsigned)g_ascii_strtoull(mark + 1, &end, 10);
    row->text = end + strspn(end, ">");
    row->text += *row->text == ' ';
}

bool row_parse(const char *line, struct row *row)
{
    *row = (struct row){.times = 1};
    char *columns = NULL;
    row->line = (unsigned)g_ascii_strtoull(line, &columns, 10);
    if (columns == line || (*columns != ' ' && *columns != '\0'))
        return false;
    columns += *columns == ' ';
    size_t length = strlen(columns);
    if (length > DATA_COLUMN && columns[DATA_COLUMN] == '*')
        return false;
    row->has_output = length > DATA_COLUMN && strspn(columns, "0123456789ABCDEF") == OFFSET_WIDTH;
    if (row->has_output) {
        row->offset = (uint32_t)g_ascii_strtoull(columns, NULL, 16);
        parse_data(columns + DATA_COLUMN, row);
    }
    parse_depth_and_text(columns, length, row);
    return true;
}
