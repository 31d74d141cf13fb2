/* A routine in a machine of its own, ready to run again and again from one state. */
#ifndef EMU_TOOLS_TIME_STOPWATCH_H
#define EMU_TOOLS_TIME_STOPWATCH_H

#include "emu/tools/time/routine.h"

enum runner_outcome {
    RUNNER_DONE,
    RUNNER_FAILED,    /* with an error */
    RUNNER_LATER,     /* it needs machine_needed() */
    RUNNER_OVERWROTE, /* its own code, while `guards_code` */
};

struct runner {
    const struct timing_request *request;
    const struct routine *routine;
    struct machine *machine;
    struct machine_snapshot *start;
    struct machine_hooks hooks;
    uint16_t segment;
    uint32_t base; /* the linear address of the image */
    bool guards_code;
    uint32_t overwritten; /* the offset in the source of the first byte that changed */
};

struct runner *runner_new(const struct timing_request *request, const struct routine *routine,
                          const struct machine_config *config, bool guards_code);
void runner_free(struct runner *runner);

/* Runs the setup. Call it once, first. */
enum runner_outcome runner_prepare(struct runner *runner, GError **error);

/* Runs with the values of `run->input`, and fills in the rest of `run`. */
enum runner_outcome runner_run(struct runner *runner, struct timing_run *run, GError **error);

/* The same, and also fills in the instructions, registers and lines of `result`. */
enum runner_outcome runner_examine(struct runner *runner, struct timing_run *run,
                                   struct timing_result *result, GStringChunk *strings,
                                   GError **error);

/* A notice of its machine, with the source line. g_free() it. */
char *runner_describe(const struct runner *runner, const struct machine_notice *notice);

/* Adds a line to the request's notes, unless it is there. */
void runner_note(const struct timing_request *request, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* ---- compare.c ---- */

/* The variables that both routines have, for runner_compare_memory(). Unref it. */
GArray *runner_pair_variables(const struct runner *a, const struct runner *b);

/* The first difference between what two runners have left, or NULL. g_free() it. */
char *runner_compare_screens(const struct runner *a, const struct runner *b);
char *runner_compare_memory(const struct runner *a, const struct runner *b, const GArray *pairs);

#endif
