/* What the string instructions offer to the fast path's handling of REP. */
#ifndef CPU_OPS_STRING_H
#define CPU_OPS_STRING_H

#include "cpu/ops/forms.h"

/* How a run of repetitions ended. */
enum repeat_end { REPEAT_PAUSED, REPEAT_COUNTED_OUT, REPEAT_FLAGGED_OUT };

static inline bool string_reads_source(unsigned operation)
{
    return operation == STRING_MOVS || operation == STRING_CMPS || operation == STRING_LODS ||
           operation == STRING_OUTS;
}

static inline bool string_uses_destination(unsigned operation)
{
    return operation != STRING_LODS && operation != STRING_OUTS;
}

static inline bool string_compares(unsigned operation)
{
    return operation == STRING_CMPS || operation == STRING_SCAS;
}

/* Runs up to `*count` untimed repetitions whose accesses all have the same variants, and leaves
 * those in `cpu->signature`. `*count` becomes the number that ran. */
enum repeat_end string_repeat_untimed(struct cpu *cpu, const struct instruction *in,
                                      unsigned *count);
/* Spends the clocks of such a run, in a replay. */
void string_replay(struct cpu *cpu, const struct instruction *in, bool resumed, unsigned count,
                   enum repeat_end end);

#endif
