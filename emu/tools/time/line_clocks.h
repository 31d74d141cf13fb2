/* Watches one run: adds its clocks up by instruction, and notices a jump into nothing. */
#ifndef EMU_TOOLS_TIME_LINE_CLOCKS_H
#define EMU_TOOLS_TIME_LINE_CLOCKS_H

#include "emu/tools/time/routine.h"

struct line_clocks {
    const struct routine *routine;
    const struct target *target;
    uint32_t base;             /* the linear address of the image */
    struct timing_line *costs; /* by offset in the source */
    uint32_t last;             /* the offset of the program's instruction that ran last */
    unsigned copy;             /* the furthest that has been reached */
    bool lost;                 /* control has left the program, for `lost_at` */
    uint32_t lost_at;
    struct machine_hooks hooks;
    /* Of the present copy or call, and then of those that have ended. Work leaves out the waits for
     * the queue, the bus and refresh, which vary even where each does the same. */
    uint64_t clocks, work;
    unsigned ended;
    uint64_t least_work, most_work;
    struct timing_repeats repeats;
};

/* Observes the machine's processor until it is freed. */
struct line_clocks *line_clocks_new(const struct routine *routine, const struct target *target,
                                    uint32_t entry);
void line_clocks_free(struct line_clocks *counted);
typedef struct line_clocks LineClocks;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(LineClocks, line_clocks_free)

/* Sets `lost` if there is no code at the address. Returns false once it is set. */
bool line_clocks_check_place(struct line_clocks *counted, uint32_t address);

/* Call it after each call. It sees for itself where all but the last of a row of copies end. */
void line_clocks_end_repeat(struct line_clocks *counted);

/* Fills in `lines`, `line_count` and `repeats`. */
void line_clocks_report(const struct line_clocks *counted, struct timing_result *result,
                        GStringChunk *strings);

#endif
