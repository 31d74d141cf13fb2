#include "emu/front/cli/coverage.h"

#include "emu/base/number.h"
#include "emu/front/cli/table.h"

enum { MOST_RANGES = 6 };

const struct cli_option cli_coverage_options[] = {
    {.name = "coverage",
     .kind = CLI_OUTPUT,
     .value = "F.info",
     .help = "Sum up which lines and branches ran, and write them as an lcov tracefile"},
    {0},
};

bool cli_coverage_open(const struct cli_args *args, struct cli_coverage *option, GError **error)
{
    const char *path = cli_text(args, "coverage");
    if (cli_given(args, "json") && (!g_strcmp0(path, "-") || !g_strcmp0(path, "/dev/stdout")))
        return base_fail(error, BASE_ERROR_INPUT, "--json and --coverage cannot both go to stdout");
    if (!cli_open_output(args, "coverage", &coverage_lcov_kind, &option->output, error))
        return false;
    option->coverage = option->output ? coverage_new() : NULL;
    return true;
}

void cli_coverage_clear(struct cli_coverage *option)
{
    coverage_free(option->coverage);
    output_free(option->output);
}

bool cli_coverage_observe(const struct cli_coverage *option, const struct target *target,
                          struct tally **tally, GError **error)
{
    if (!option->coverage)
        return true;
    size_t spans = 0;
    source_spans(target->source, &spans);
    if (spans == 0)
        return base_fail(
            error, BASE_ERROR_INPUT,
            "--coverage needs the lines of %s; give its source, or put NASM's listing beside it",
            source_path(target->source));
    *tally = tally_new(target);
    return true;
}

void cli_coverage_add(const struct cli_coverage *option, const struct tally *tally)
{
    if (option->coverage)
        coverage_add(option->coverage, tally);
}

/* Rounded down, so that only all is 100%. */
static void add_share(struct cli_table *table, struct coverage_share share)
{
    cli_table_add(table, "%s/%s", number_grouped(share.hit).text, number_grouped(share.found).text);
    if (share.found)
        cli_table_add(table, "%u%%", (unsigned)(UINT64_C(100) * share.hit / share.found));
    else
        cli_table_add_blanks(table, 1);
}

static void add_row(struct cli_table *table, const char *name, const struct coverage_totals *totals,
                    const char *missed)
{
    cli_table_add(table, "%s", name);
    add_share(table, totals->lines);
    add_share(table, totals->branches);
    add_share(table, totals->routines);
    cli_table_add(table, "%s", missed);
}

/* "12-15, 20". A range goes on over lines that are no code. */
static char *missed_lines(const struct coverage_file *file)
{
    GString *text = g_string_new(NULL);
    unsigned ranges = 0;
    for (unsigned first = 0; first < file->lines->len; first++) {
        if (!coverage_line(file, first)->is_code || coverage_line(file, first)->runs)
            continue;
        if (ranges++ == MOST_RANGES) {
            g_string_append(text, ", ...");
            break;
        }
        unsigned last = first;
        for (unsigned next = first; next < file->lines->len && !coverage_line(file, next)->runs;
             next++)
            last = coverage_line(file, next)->is_code ? next : last;
        g_string_append_printf(text, "%s%u", text->len ? ", " : "", first);
        if (last > first)
            g_string_append_printf(text, "-%u", last);
        first = last;
    }
    return g_string_free(text, false);
}

void cli_coverage_print(const struct cli_coverage *option)
{
    if (!option->coverage || option->coverage->files->len == 0)
        return;
    const GPtrArray *files = option->coverage->files;
    struct cli_table table =
        cli_table_new("lrrrrrrl", "coverage\tlines\t\tbranches\t\troutines\t\tnot run");
    struct coverage_totals all = {0};
    for (unsigned i = 0; i < files->len; i++) {
        const struct coverage_file *file = files->pdata[i];
        struct coverage_totals totals = {0};
        coverage_count(file, &totals);
        coverage_count(file, &all);
        g_autofree char *missed = missed_lines(file);
        add_row(&table, file->name, &totals, missed);
    }
    if (files->len > 1)
        add_row(&table, "total", &all, "");
    cli_table_print(&table);
}

static json_t *totals_json(const struct coverage_totals *totals)
{
    return json_pack("{s{sisi} s{sisi} s{sisi}}", "lines", "hit", totals->lines.hit, "found",
                     totals->lines.found, "branches", "hit", totals->branches.hit, "found",
                     totals->branches.found, "routines", "hit", totals->routines.hit, "found",
                     totals->routines.found);
}

json_t *cli_coverage_json(const struct cli_coverage *option)
{
    if (!option->coverage)
        return NULL;
    json_t *files = json_array();
    struct coverage_totals all = {0};
    for (unsigned i = 0; i < option->coverage->files->len; i++) {
        const struct coverage_file *file = option->coverage->files->pdata[i];
        struct coverage_totals totals = {0};
        coverage_count(file, &totals);
        coverage_count(file, &all);
        json_t *object = json_pack("{ss}", "file", file->name);
        json_object_update_new(object, totals_json(&totals));
        json_array_append_new(files, object);
    }
    json_t *object = totals_json(&all);
    json_object_set_new(object, "files", files);
    return object;
}

bool cli_coverage_save(const struct cli_coverage *option, GError **error)
{
    if (!option->coverage)
        return true;
    coverage_write_lcov(option->coverage, output_stream(option->output));
    return output_commit(option->output, error);
}
