/* How many of each frame's clocks a running program spends on work, rather than on waiting for the
 * beam or in HLT. It tells them apart as the profiler does, and keeps only the latest frames. */
#ifndef EMU_TARGET_FRAMES_METER_H
#define EMU_TARGET_FRAMES_METER_H

#include "emu/target/frames/pacing.h"

struct meter;

enum { METER_FRAMES = 100 };

/* It is the processor's step observer until it is freed. */
struct meter *meter_new(struct machine *machine);
void meter_free(struct meter *meter); /* before its machine */
/* Up to METER_FRAMES frames of the display, the oldest first. Valid until the machine runs. */
const struct paced_frame *meter_frames(const struct meter *meter, unsigned *count);

#endif
