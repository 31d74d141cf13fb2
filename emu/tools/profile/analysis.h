/* The stages that turn a recording into a profile, in their order. */
#ifndef EMU_TOOLS_PROFILE_ANALYSIS_H
#define EMU_TOOLS_PROFILE_ANALYSIS_H

#include "emu/tools/profile/recorder.h"

struct analysis {
    struct profile *profile;
    const struct profile_recorder *recorder;
    const struct cell_graph *graph;
    struct profile_instruction **instruction_of; /* by a cell's index */
};

struct profile_cost analysis_cell_cost(const struct cell *cell);

/* Makes the routines and their instructions. */
void analysis_find_routines(struct analysis *analysis);
/* Makes the branches and calls, and counts each routine's calls and total clocks. */
void analysis_find_calls(struct analysis *analysis);
void analysis_find_lines(struct analysis *analysis);
void analysis_find_faults(struct analysis *analysis, bool meant_for_8086);

/* Returns -1, 0 or 1. */
static inline int analysis_order(uint64_t a, uint64_t b)
{
    return (a > b) - (a < b);
}

#endif
