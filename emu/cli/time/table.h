/* Columns of figures, flush right and as wide as they need, with free text after each row. */
#ifndef EMU_CLI_TIME_TABLE_H
#define EMU_CLI_TIME_TABLE_H

#include <glib.h>

struct table;

struct table *table_new(void);
void table_free(struct table *table);
typedef struct table Table;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Table, table_free)

void table_add(struct table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void table_end_row(struct table *table, const char *text);
void table_print(const struct table *table);

#endif
