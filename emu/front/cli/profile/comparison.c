/* --baseline. Runs of equal length have equal clocks, so the cost of a call is what tells. */
#include <math.h>
#include <stdio.h>

#include "emu/base/number.h"
#include "emu/front/cli/profile/print.h"
#include "emu/front/cli/table.h"

static json_t *side(const json_t *object, const char *field, const char *which)
{
    return json_object_get(json_object_get(object, field), which);
}

static uint64_t count(const json_t *object, const char *field, const char *which)
{
    return (uint64_t)json_integer_value(side(object, field, which));
}

static void add_change(struct cli_table *table, const json_t *object, const char *field)
{
    double before = json_number_value(side(object, field, "before"));
    double after = json_number_value(side(object, field, "after"));
    const double unseen = 0.0005; /* would be printed as 0.0% */
    if (!json_is_number(side(object, field, "change")))
        cli_table_add(table, "?");
    else if (fabs(after - before) <= unseen * before)
        cli_table_add(table, before == after ? "same" : "0.0%%");
    else if (before == 0)
        cli_table_add_blanks(table, 1);
    else
        cli_table_add(table, "%+.1f%%", 100 * (after - before) / before);
}

static void add_figure(struct cli_table *table, const json_t *comparison, const char *field,
                       const char *title)
{
    const json_t *sides[] = {side(comparison, field, "before"), side(comparison, field, "after")};
    if (!sides[0])
        return;
    for (size_t i = 0; i < G_N_ELEMENTS(sides); i++) {
        if (json_is_integer(sides[i]))
            cli_table_add(table, "%s", number_grouped(json_integer_value(sides[i])).text);
        else
            cli_table_add(table, "%.1f", json_real_value(sides[i]));
    }
    add_change(table, comparison, field);
    cli_table_add(table, "%s", title);
}

static void add_routine(struct cli_table *table, const json_t *routine)
{
    uint64_t calls[2], total[2];
    for (int i = 0; i < 2; i++) {
        const char *which = i ? "after" : "before";
        calls[i] = count(routine, "calls", which);
        total[i] = count(routine, "total_clocks", which);
        cli_table_add_number(table, count(routine, "self_clocks", which));
    }
    for (int i = 0; i < 2; i++)
        cli_table_add_mean(table, total[i], calls[i]);
    const char *state = json_string_value(json_object_get(routine, "state"));
    if (json_object_get(routine, "call_clocks"))
        add_change(table, routine, "call_clocks");
    else
        cli_table_add(table, "%s", g_str_equal(state, "kept") ? "" : state);
    cli_table_add(table, "%s", json_string_value(json_object_get(routine, "name")));
}

void print_comparison(const json_t *comparison, unsigned rows)
{
    puts("\nSince the baseline");
    if (!json_is_true(json_object_get(comparison, "same_machine")))
        puts("  It was made on another machine, so these changes are not the program's alone.");
    if (json_is_false(json_object_get(comparison, "same_program")))
        puts("  It seems to be of another program, so these changes may mean nothing.");
    bool same_length = json_is_true(json_object_get(comparison, "same_length"));
    if (!same_length)
        printf("  It lasted %.3f s and this run %.3f s, so only frames and calls are compared.\n"
               "  ? marks what the length alone may explain.\n",
               json_number_value(side(comparison, "seconds", "before")),
               json_number_value(side(comparison, "seconds", "after")));
    struct cli_table table = cli_table_new("rrrl", "before\tafter\tchange\t");
    if (same_length)
        add_figure(&table, comparison, "clocks", "clocks");
    add_figure(&table, comparison, "mean_work", "clocks of work in a frame");
    add_figure(&table, comparison, "frames_per_second", "frames a second");
    if (same_length)
        add_figure(&table, comparison, "missed_retraces", "missed retraces");
    else
        add_figure(&table, comparison, "missed_per_frame", "missed retraces in a frame");
    cli_table_print(&table);

    putchar('\n');
    const json_t *routines = json_object_get(comparison, "routines");
    table = cli_table_new("rrrrrl", "self before\tafter\ta call before\tafter\tchange\troutine");
    for (size_t i = 0; i < MIN(rows, json_array_size(routines)); i++)
        add_routine(&table, json_array_get(routines, i));
    cli_table_print(&table);
}
