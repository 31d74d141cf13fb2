#include "emu/front/cli/table.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "emu/base/number.h"
#include "emu/base/text.h"

struct cli_table cli_table_new(const char *alignments, const char *headings)
{
    struct cli_table table = {alignments, g_ptr_array_new_with_free_func(g_free)};
    g_auto(GStrv) words = g_strsplit(headings, "\t", -1);
    for (char **word = words; *word; word++)
        cli_table_add(&table, "%s", *word);
    return table;
}

void cli_table_add(struct cli_table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *cell = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(table->cells, text_one_line(cell));
}

void cli_table_add_number(struct cli_table *table, uint64_t number)
{
    cli_table_add(table, "%s", number_grouped(number).text);
}

void cli_table_add_percent(struct cli_table *table, double percent)
{
    cli_table_add(table, "%.1f%%", percent);
}

void cli_table_add_mean(struct cli_table *table, uint64_t sum, uint64_t count)
{
    enum { SMALL = 1000 };
    if (count == 0)
        cli_table_add_blanks(table, 1);
    else if (sum / count < SMALL)
        cli_table_add(table, "%.1f", (double)sum / (double)count);
    else
        cli_table_add_number(table, (sum + count / 2) / count);
}

void cli_table_add_blanks(struct cli_table *table, unsigned count)
{
    while (count-- > 0)
        g_ptr_array_add(table->cells, g_strdup(""));
}

static int width_of(const char *cell)
{
    return (int)g_utf8_strlen(cell, -1);
}

void cli_table_print(struct cli_table *table)
{
    size_t columns = strlen(table->alignments);
    char **cells = (char **)table->cells->pdata;
    g_autofree int *widths = g_new0(int, columns);
    for (size_t i = columns; i < table->cells->len; i++)
        widths[i % columns] = MAX(widths[i % columns], width_of(cells[i]));
    for (size_t row = 0; row < table->cells->len; row += columns) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (size_t i = 0; i < columns; i++) {
            if (widths[i] == 0)
                continue;
            int padding = MAX(widths[i], width_of(cells[i])) - width_of(cells[row + i]);
            bool right = table->alignments[i] == 'r';
            g_string_append_printf(line, "  %*s%s%*s", right ? padding : 0, "", cells[row + i],
                                   right || i + 1 == columns ? 0 : padding, "");
        }
        puts(g_strchomp(line->str));
    }
    g_ptr_array_unref(table->cells);
}
