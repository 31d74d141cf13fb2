/* Runs the tests that a program declares with emu13.inc. */
#ifndef EMU_TOOLS_TEST_GUEST_TEST_H
#define EMU_TOOLS_TEST_GUEST_TEST_H

#include <stdio.h>

#include "emu/target/companion.h"
#include "emu/target/load.h"

#define GUEST_TEST_SECONDS 5 /* the default limit */

struct guest_test_options {
    const char *const *filters; /* parts of names, with * and ?; ends with NULL; none: all tests */
    double seconds;             /* of emulated time for each test */
    const char *const *include_dirs; /* as in struct source_options: frames may lie there too */
    const char *picture_folder;      /* made when a picture fails; NULL: none is saved */
    bool update_frames;              /* write each frame as its PNG instead of comparing */
    bool unchecked;                  /* do not look for the mistakes of mistakes.h */
};

struct guest_test_result {
    char *name;
    struct source_location at;
    uint64_t clocks;  /* since its last CHECKPOINT, or its start */
    double seconds;   /* emulated */
    char *failure;    /* "file:line: what was expected and got"; NULL if it passed */
    GPtrArray *notes; /* lines: pictures written, and assertions that did not run */
};

/* The results of one file. All text is valid UTF-8. */
struct guest_test_report {
    char *file;
    char *error; /* why none of its tests could run, or NULL; with it there is no `type` */
    const struct machine_type *type;
    uint32_t hz;
    GArray *results; /* of struct guest_test_result */
    unsigned failed;
    bool has_budget, judged_budget; /* the file asserts on clocks; such an assertion ran */
    bool needs_later_machine;       /* the results are void: start over on machine_needed() */
};

/* Runs each test from the same fresh state of `machine`, which has just loaded `source`. It is an
 * error if the source has no test. The report points into `source`. */
struct guest_test_report *guest_test_run(const struct source *source, struct machine *machine,
                                         const struct guest_test_options *options, GError **error);
/* For a file that gave an error instead. */
struct guest_test_report *guest_test_report_error(const char *file, const char *message);
void guest_test_report_free(struct guest_test_report *report);

void guest_test_write_junit(FILE *stream, const GPtrArray *reports);

/* ---- One test, under another tool ---- */

struct guest_test;

/* Takes a machine that has just been loaded to the start of a test, so that whatever runs it then
 * runs the test, up to MACHINE_STOP_HELD. `name` is the test's name, the number of its line or a
 * part of its name, or NULL if there is only one. Without `checked`, mistakes are not looked for.
 */
struct guest_test *guest_test_begin(const struct target *target, const char *name, bool checked,
                                    const char *const *include_dirs, GError **error);
void guest_test_free(struct guest_test *test); /* before its machine; accepts NULL */
/* The result, valid until the next run, if this stop has ended the test. Otherwise NULL. */
const struct guest_test_result *guest_test_judge(struct guest_test *test, enum machine_stop stop);
/* For going back in a test that is not `checked`. */
struct companion guest_test_companion(struct guest_test *test);

#endif
