/* --coverage, for the commands that take it. */
#ifndef EMU_FRONT_CLI_COVERAGE_H
#define EMU_FRONT_CLI_COVERAGE_H

#include "emu/front/cli/cli.h"
#include "emu/tools/check/coverage.h"

extern const struct cli_option cli_coverage_options[];

/* Both are NULL if the option was not given, and then the functions below do nothing. */
struct cli_coverage {
    struct output *output;
    struct coverage *coverage;
};

bool cli_coverage_open(const struct cli_args *args, struct cli_coverage *option, GError **error);
void cli_coverage_clear(struct cli_coverage *option);
typedef struct cli_coverage CliCoverage; /* for g_auto(CliCoverage) */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliCoverage, cli_coverage_clear)

/* Sets `*tally` to observe a run. Fails for a program whose lines are not known. */
bool cli_coverage_observe(const struct cli_coverage *option, const struct target *target,
                          struct tally **tally, GError **error);
void cli_coverage_add(const struct cli_coverage *option, const struct tally *tally);

void cli_coverage_print(const struct cli_coverage *option);
json_t *cli_coverage_json(const struct cli_coverage *option); /* or NULL */
bool cli_coverage_save(const struct cli_coverage *option, GError **error);

#endif
