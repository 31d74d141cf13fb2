/* The speaker's signal as samples. Each is the mean level over its time, so pulse-width sound
 * plays, less the steady part, which a cone does not hold. All arithmetic is in integers. */
#ifndef EMU_MACHINE_DEVICES_SPEAKER_H
#define EMU_MACHINE_DEVICES_SPEAKER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SPEAKER_RATE = 44100, SPEAKER_BUFFER = 1024 };

/* All zero but `tick` starts in silence. */
struct speaker {
    uint64_t tick;   /* up to which samples have been made */
    uint32_t filled; /* of the sample under way, which is whole at TICK_HZ */
    uint32_t high;   /* the part of that with the signal high */
    int32_t steady;
    size_t count;
    int16_t samples[SPEAKER_BUFFER];
};

/* Holds a level until `tick`, or stops earlier when `samples` is full, and returns true:
 * take the samples and zero `count`. */
bool speaker_hold(struct speaker *speaker, bool high, uint64_t tick);

#endif
