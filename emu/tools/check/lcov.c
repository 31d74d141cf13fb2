/* The tracefile format, as the FILES section of lcov's geninfo(1) describes it. */
#include <inttypes.h>

#include "emu/tools/check/coverage.h"

const struct output_kind coverage_lcov_kind = {"an lcov tracefile",
                                               "TN:\\w*\r?\n|SF:[^\n]+\n(FN|BR|DA)"};

static void write_routines(const struct coverage_file *file, FILE *stream)
{
    for (unsigned i = 0; i < file->routines->len; i++) {
        const struct coverage_routine *routine = file->routines->pdata[i];
        fprintf(stream, "FN:%u,%s\n", routine->line, routine->name);
    }
    for (unsigned i = 0; i < file->routines->len; i++) {
        const struct coverage_routine *routine = file->routines->pdata[i];
        fprintf(stream, "FNDA:%" PRIu64 ",%s\n", routine->entries, routine->name);
    }
}

/* Each jump is a block. A branch's count is "-" if its jump never ran. */
static void write_branches(const struct coverage_file *file, FILE *stream)
{
    for (unsigned number = 0; number < file->lines->len; number++) {
        const GArray *jumps = coverage_line(file, number)->jumps;
        for (unsigned block = 0; jumps && block < jumps->len; block++) {
            struct coverage_jump jump = g_array_index(jumps, struct coverage_jump, block);
            for (unsigned branch = 0; branch < 2; branch++) {
                fprintf(stream, "BRDA:%u,%u,%u,", number, block, branch);
                if (jump.taken || jump.passed)
                    fprintf(stream, "%" PRIu64 "\n", branch ? jump.passed : jump.taken);
                else
                    fputs("-\n", stream);
            }
        }
    }
}

static void write_lines(const struct coverage_file *file, FILE *stream)
{
    for (unsigned number = 0; number < file->lines->len; number++) {
        const struct coverage_line *line = coverage_line(file, number);
        if (line->is_code)
            fprintf(stream, "DA:%u,%" PRIu64 "\n", number, line->runs);
    }
}

void coverage_write_lcov(const struct coverage *coverage, FILE *stream)
{
    fputs("TN:\n", stream);
    for (unsigned i = 0; i < coverage->files->len; i++) {
        const struct coverage_file *file = coverage->files->pdata[i];
        struct coverage_totals totals = {0};
        coverage_count(file, &totals);
        g_autofree char *path = g_strdelimit(g_strdup(file->path), "\r\n", ' ');
        fprintf(stream, "SF:%s\n", path);
        write_routines(file, stream);
        fprintf(stream, "FNF:%u\nFNH:%u\n", totals.routines.found, totals.routines.hit);
        write_branches(file, stream);
        fprintf(stream, "BRF:%u\nBRH:%u\n", totals.branches.found, totals.branches.hit);
        write_lines(file, stream);
        fprintf(stream, "LF:%u\nLH:%u\nend_of_record\n", totals.lines.found, totals.lines.hit);
    }
}
