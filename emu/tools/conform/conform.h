/* Runs the hardware-recorded tests of SingleStepTests/8086 and 80286 on the shipped core. */
#ifndef EMU_TOOLS_CONFORM_CONFORM_H
#define EMU_TOOLS_CONFORM_CONFORM_H

#include "emu/tools/conform/chips.h"

struct conform_options {
    bool model_given; /* otherwise the 8086 for its own tests, and the 386 for the 80286's */
    enum cpu_model model;
    bool fast; /* results and clock totals through the fast path, instead of every clock */
    bool one_test;
    uint32_t test;          /* with `one_test`: its index in each file */
    uint32_t context;       /* clocks to show on either side of the first that differs */
    uint64_t most_failures; /* to keep in the report; all are counted */
};

struct conform_failure {
    char *file, *name, *bytes; /* valid UTF-8 */
    uint32_t index;
    int64_t clock;    /* the first that differs, or -1 */
    GPtrArray *lines; /* what differs */
};

struct conform_counts {
    uint64_t passed, failed;
    uint64_t different; /* neither: accounted for by a difference between the chips */
};

struct conform_file {
    char *path; /* valid UTF-8 */
    enum cpu_model model;
    struct conform_counts counts;
};

struct conform_tally {
    const struct chips_difference *difference;
    uint64_t count;
};

struct conform_report {
    struct conform_counts counts;
    uint64_t fast_path, exact_path; /* tests by the path that ran them */
    GArray *files;                  /* of struct conform_file */
    GArray *failures;               /* of struct conform_failure */
    GArray *differences;            /* of struct conform_tally */
};

struct conform_report *conform_report_new(void);
void conform_report_free(struct conform_report *report);
typedef struct conform_report ConformReport; /* for g_autoptr(ConformReport) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ConformReport, conform_report_free)

/* Adds to `files` a file's path, or those of the *.MOO and *.MOO.gz in a folder, in order. */
bool conform_find_files(const char *path, GPtrArray *files, GError **error);

/* Adds one file's results. Tests that fail are no error; a file that cannot be read is. */
bool conform_run_file(const char *path, const struct conform_options *options,
                      struct conform_report *report, GError **error);

#endif
