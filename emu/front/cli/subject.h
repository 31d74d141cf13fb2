/* What debug, trace and profile work on: a program, or one test of a test file. */
#ifndef EMU_FRONT_CLI_SUBJECT_H
#define EMU_FRONT_CLI_SUBJECT_H

#include "emu/front/cli/program.h"
#include "emu/tools/test/guest_test.h"

#define CLI_SUBJECT_USAGE "PROGRAM [OPTIONS] [-- DOS ARGUMENTS]\nFILE.asm:TEST [OPTIONS]"

extern const struct cli_option cli_subject_options[]; /* --test */

struct cli_subject {
    struct program *program;
    struct guest_test *test; /* NULL for a program */
};

/* As cli_program_open(), for the command's operand. `checked` is as for guest_test_begin(). */
bool cli_subject_open(struct cli_subject *subject, const struct cli_args *args,
                      const struct cli_launch *launch, bool checked, GError **error);
void cli_subject_clear(struct cli_subject *subject);
typedef struct cli_subject CliSubject; /* for g_auto(CliSubject) */
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CliSubject, cli_subject_clear)

/* The result, if it is a test and this stop has ended it. Otherwise NULL. */
const struct guest_test_result *cli_subject_result(const struct cli_subject *subject,
                                                   enum machine_stop stop);
/* Says why on stderr, and returns true, if there is a result and it is a failure. */
bool cli_report_failure(const struct guest_test_result *result);

#endif
