/* The latest frames of a running program, found as the profiler finds them, and how many of each
 * one's clocks went on work rather than on waiting. */
#ifndef EMU_TARGET_FRAMES_METER_H
#define EMU_TARGET_FRAMES_METER_H

#include "emu/target/frames/pacing.h"

struct meter;

enum { METER_FRAMES = 100 };

struct meter *meter_new(struct machine *machine);
void meter_free(struct meter *meter); /* before its machine */
/* Up to METER_FRAMES frames, the oldest first. Unref their `list`. */
struct paced_frames meter_frames(const struct meter *meter);

#endif
