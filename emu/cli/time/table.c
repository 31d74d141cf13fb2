#include "emu/cli/time/table.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

struct table {
    GPtrArray *cells; /* row after row, each with its free text last */
    GArray *widths;   /* of long */
    unsigned column;
};

struct table *table_new(void)
{
    struct table *table = g_new0(struct table, 1);
    table->cells = g_ptr_array_new_with_free_func(g_free);
    table->widths = g_array_new(false, true, sizeof(long));
    return table;
}

void table_free(struct table *table)
{
    g_ptr_array_unref(table->cells);
    g_array_unref(table->widths);
    g_free(table);
}

void table_add(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cell = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_ptr_array_add(table->cells, cell);
    g_array_set_size(table->widths, MAX(table->widths->len, table->column + 1));
    long *width = &g_array_index(table->widths, long, table->column++);
    *width = MAX(*width, g_utf8_strlen(cell, -1));
}

void table_end_row(struct table *table, const char *text)
{
    g_ptr_array_add(table->cells, g_strdup(text));
    table->column = 0;
}

void table_print(const struct table *table)
{
    unsigned columns = table->widths->len;
    for (unsigned row = 0; row < table->cells->len; row += columns + 1) {
        g_autoptr(GString) line = g_string_new(NULL);
        for (unsigned column = 0; column <= columns; column++) {
            const char *cell = table->cells->pdata[row + column];
            long padding = column < columns ? g_array_index(table->widths, long, column) -
                                                  g_utf8_strlen(cell, -1)
                                            : 0;
            g_string_append_printf(line, "  %*s%s", (int)padding, "", cell);
        }
        printf("%s\n", g_strchomp(line->str));
    }
}
