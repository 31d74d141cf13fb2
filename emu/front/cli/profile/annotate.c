/* --annotate. */
#include <stdio.h>

#include "emu/base/number.h"
#include "emu/front/cli/profile/print.h"
#include "emu/front/cli/table.h"
#include "emu/tools/profile/listing.h"

enum { CONTEXT_LINES = 8, TAB_STOP = 8 };

static char *expand_tabs(const char *text)
{
    GString *expanded = g_string_new(NULL);
    for (unsigned column = 0; *text; text = g_utf8_next_char(text)) {
        do {
            g_string_append_unichar(expanded, *text == '\t' ? ' ' : g_utf8_get_char(text));
            column++;
        } while (*text == '\t' && column % TAB_STOP != 0);
    }
    return g_string_free(expanded, false);
}

static void add_cost(struct cli_table *table, const struct profile *profile,
                     const struct listing_row *row)
{
    const struct profile_cost *cost = &row->line->cost;
    g_autofree char *causes = main_causes(cost);
    cli_table_add(table, row->in_macro || row->kind == LISTING_PART ? "(%s)" : "%s",
                  number_grouped(cost->clocks).text);
    if (row->kind == LISTING_PART)
        cli_table_add_blanks(table, 1);
    else
        cli_table_add_percent(table, profile_percent(profile, cost->clocks));
    cli_table_add_number(table, cost->instructions);
    cli_table_add_mean(table, cost->clocks, cost->instructions);
    cli_table_add(table, "%s", causes);
}

static void add_row(struct cli_table *table, const struct profile *profile,
                    const struct listing_row *row)
{
    if (row->line)
        add_cost(table, profile, row);
    else
        cli_table_add_blanks(table, 5);
    const char *address = row->line ? row->line->place.text : NULL;
    if (row->number)
        cli_table_add(table, "%u", row->number);
    else
        cli_table_add(table, "%s", address ? address : row->kind == LISTING_GAP ? "..." : "");
    g_autofree char *text = expand_tabs(row->text);
    cli_table_add(table, "%s%s%s",
                  row->kind == LISTING_PART ? "            | "
                  : address && !row->number ? "    "
                                            : "",
                  text, row->kind == LISTING_LABEL ? ":" : "");
}

void print_listing(const struct profile *profile)
{
    g_autoptr(GArray) listing = profile_listing(profile, profile->lines->len, CONTEXT_LINES);
    const struct listing_row *rows = (const struct listing_row *)listing->data;
    for (unsigned i = 0; i < listing->len;) {
        printf("\n%s\n", rows[i++].text);
        struct cli_table table =
            cli_table_new("rrrrlrl", "clocks\t\tcount\teach\tof which\tline\t");
        for (; i < listing->len && rows[i].kind != LISTING_FILE; i++)
            add_row(&table, profile, &rows[i]);
        cli_table_print(&table);
    }
}
