/* Columns that are as wide as their contents. */
#ifndef EMU_FRONT_CLI_TABLE_H
#define EMU_FRONT_CLI_TABLE_H

#include "emu/front/cli/cli.h"

struct cli_table {
    const char *alignments; /* 'l' or 'r' for each column */
    GPtrArray *cells;       /* row after row */
};

/* `headings` are separated by tabs. Columns with nothing under their heading are left out. */
struct cli_table cli_table_new(const char *alignments, const char *headings);
void cli_table_add(struct cli_table *table, const char *format, ...) G_GNUC_PRINTF(2, 3);
void cli_table_add_number(struct cli_table *table, uint64_t number);
void cli_table_add_percent(struct cli_table *table, double percent);
/* Adds the mean, with a decimal if it is small; nothing if `count` is 0. */
void cli_table_add_mean(struct cli_table *table, uint64_t sum, uint64_t count);
void cli_table_add_blanks(struct cli_table *table, unsigned count);
/* Prints and frees it. */
void cli_table_print(struct cli_table *table);

#endif
