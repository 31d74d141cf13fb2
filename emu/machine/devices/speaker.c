#include "emu/machine/devices/speaker.h"

#include "emu/machine/devices/timebase.h"

enum {
    AMPLITUDE = 12000,
    FRACTION = 1 << 12, /* of `steady` */
    SETTLING = 256,     /* samples: a high-pass filter at 27 Hz */
};

static void finish_sample(struct speaker *speaker)
{
    int32_t level = (int32_t)((uint64_t)speaker->high * AMPLITUDE * FRACTION / TICK_HZ);
    int32_t swing = level - speaker->steady;
    speaker->steady += swing / SETTLING;
    speaker->samples[speaker->count++] = (int16_t)(swing / FRACTION);
    speaker->filled = speaker->high = 0;
}

static void add(struct speaker *speaker, bool high, uint32_t amount)
{
    speaker->filled += amount;
    if (high)
        speaker->high += amount;
}

bool speaker_hold(struct speaker *speaker, bool high, uint64_t tick)
{
    /* A tick adds SPEAKER_RATE, so the one that ends a sample also begins the next. */
    while (speaker->tick < tick && speaker->count < SPEAKER_BUFFER) {
        uint32_t room = TICK_HZ - speaker->filled;
        uint64_t ticks = (room + SPEAKER_RATE - 1) / SPEAKER_RATE;
        if (ticks > tick - speaker->tick) {
            add(speaker, high, (uint32_t)(tick - speaker->tick) * SPEAKER_RATE);
            speaker->tick = tick;
            break;
        }
        add(speaker, high, room);
        finish_sample(speaker);
        add(speaker, high, (uint32_t)ticks * SPEAKER_RATE - room);
        speaker->tick += ticks;
    }
    return speaker->count == SPEAKER_BUFFER;
}
