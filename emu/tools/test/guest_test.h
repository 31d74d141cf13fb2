/* Runs the tests that a program declares with emu13.inc. */
#ifndef EMU_TOOLS_TEST_GUEST_TEST_H
#define EMU_TOOLS_TEST_GUEST_TEST_H

#include <stdio.h>

#include "emu/target/load.h"

struct guest_test_options {
    const char *const *filters; /* parts of names, with * and ?; ends with NULL; none: all tests */
    double seconds;             /* of emulated time for each test */
    const char *picture_folder; /* made when a picture fails; NULL: none is saved */
    bool update_frames;         /* write each frame as its PNG instead of comparing */
    bool unchecked;             /* do not look for the mistakes of mistakes.h */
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

#endif
