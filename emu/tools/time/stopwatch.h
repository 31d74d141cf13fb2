/* A routine in a machine of its own, ready to run again and again from one state. */
#ifndef EMU_TOOLS_TIME_STOPWATCH_H
#define EMU_TOOLS_TIME_STOPWATCH_H

#include "emu/tools/time/routine.h"

enum stopwatch_outcome {
    STOPWATCH_DONE,
    STOPWATCH_FAILED,    /* with an error */
    STOPWATCH_LATER,     /* it needs machine_needed() */
    STOPWATCH_OVERWROTE, /* its own code, while `guards_code` */
};

struct stopwatch {
    const struct timing_request *request;
    const struct routine *routine;
    struct target target; /* its machine is made by stopwatch_prepare() */
    struct machine_snapshot *start;
    struct machine_hooks hooks;
    bool guards_code;
    uint32_t overwritten; /* the offset in the source of the first byte that changed */
};

struct stopwatch *stopwatch_new(const struct timing_request *request, const struct routine *routine,
                                bool guards_code);
void stopwatch_free(struct stopwatch *stopwatch);

/* Loads the routine, and runs the setup. Call it once, first. */
enum stopwatch_outcome stopwatch_prepare(struct stopwatch *stopwatch,
                                         const struct machine_config *config, GError **error);

/* Goes back to the start of a run, with the values of `run->input`, and fills those in. */
void stopwatch_reset(struct stopwatch *stopwatch, struct timing_run *run);

/* Runs with the values of `run->input`, and fills in the rest of `run`. */
enum stopwatch_outcome stopwatch_run(struct stopwatch *stopwatch, struct timing_run *run,
                                     GError **error);

/* The same, and also fills in the instructions, registers and lines of `result`. */
enum stopwatch_outcome stopwatch_examine(struct stopwatch *stopwatch, struct timing_run *run,
                                         struct timing_result *result, GStringChunk *strings,
                                         GError **error);

/* A notice of its machine, with the source line. g_free() it. */
char *stopwatch_describe(const struct stopwatch *stopwatch, const struct machine_notice *notice);

/* Where an offset of its source is, for a message. g_free() it. */
char *stopwatch_place(const struct stopwatch *stopwatch, uint32_t offset);
/* Adds a line to the request's notes, unless it is there. */
void stopwatch_note(const struct timing_request *request, const char *format, ...)
    G_GNUC_PRINTF(2, 3);

#endif
