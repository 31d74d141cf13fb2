/* Whether two routines leave the same screen and memory. */
#ifndef EMU_TOOLS_TIME_COMPARE_H
#define EMU_TOOLS_TIME_COMPARE_H

#include "emu/tools/time/stopwatch.h"

struct comparison;

/* Watches both stopwatches until it is freed. */
struct comparison *comparison_new(struct stopwatch *first, struct stopwatch *second);
void comparison_free(struct comparison *comparison);
typedef struct comparison Comparison;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Comparison, comparison_free)

/* Runs both with the values of `run->input`. */
bool comparison_run(struct comparison *comparison, struct timing_run *run, GError **error);

/* Of the last run. Unless the verdict is TIMING_SAME, these set `place`; g_free() it. */
enum timing_verdict comparison_of_screens(const struct comparison *comparison, char **place);
enum timing_verdict comparison_of_memory(struct comparison *comparison, char **place);

#endif
