/* What ran at each moment of one frame of the display. Frames are sampled throughout the run, and
 * the last one with work in it is kept. */
#ifndef EMU_TOOLS_PROFILE_TIMELINE_H
#define EMU_TOOLS_PROFILE_TIMELINE_H

#include "emu/tools/profile/cells.h"

struct moment {
    uint64_t time;
    const struct cell *cell; /* runs from `time` on */
    bool waiting;
};

struct timeline_frame {
    uint64_t number, start, end, work;
    struct vga_geometry geometry;
    uint32_t first_dot; /* at `start`, counted from the start of vertical blanking */
    GArray *moments;    /* of struct moment */
};

struct timeline {
    const struct machine *machine;
    bool wanted, sampling;
    uint64_t grain; /* moments lie at least this many clocks apart */
    uint64_t next_time;
    struct timeline_frame current, kept;
};

void timeline_init(struct timeline *timeline, const struct machine *machine, bool wanted);
void timeline_clear(struct timeline *timeline);
/* Only while `sampling`. */
void timeline_add(struct timeline *timeline, struct moment moment, uint64_t clocks);
void timeline_frame_end(struct timeline *timeline, uint64_t time);
/* The frame that was kept or, in a run too short for one, the first so far. NULL if not wanted. */
const struct timeline_frame *timeline_finish(struct timeline *timeline, uint64_t time);

#endif
