/* The board's devices count ticks of the timer's crystal, whatever the processor's clock rate. */
#ifndef EMU_MACHINE_DEVICES_TIMEBASE_H
#define EMU_MACHINE_DEVICES_TIMEBASE_H

#include <stdint.h>

enum { TICK_HZ = 1193182 }; /* 14.31818 MHz / 12 */

#define TICK_NEVER UINT64_MAX

/* The clock has run at `hz` since it read `clock`, which was at `tick` and `seconds`. */
struct timebase {
    uint64_t clock, tick;
    double seconds;
    uint32_t hz;
};

/* value * times / over, with `round` added before the division, and without overflow. */
static inline uint64_t timebase_scale(uint64_t value, uint32_t times, uint32_t over, uint32_t round)
{
    if (value < UINT64_MAX / 2 / times) /* the usual case takes one division */
        return (value * times + round) / over;
    return value / over * times + (value % over * times + round) / over;
}

static inline uint64_t timebase_tick(const struct timebase *base, uint64_t clock)
{
    uint64_t clocks = clock > base->clock ? clock - base->clock : 0;
    return base->tick + timebase_scale(clocks, TICK_HZ, base->hz, 0);
}

/* The first clock at which `tick` has come. */
static inline uint64_t timebase_clock(const struct timebase *base, uint64_t tick)
{
    if (tick == TICK_NEVER)
        return UINT64_MAX;
    uint64_t ticks = tick > base->tick ? tick - base->tick : 0;
    return base->clock + timebase_scale(ticks, base->hz, TICK_HZ, TICK_HZ - 1);
}

static inline double timebase_seconds(const struct timebase *base, uint64_t clock)
{
    return base->seconds + (double)(clock - base->clock) / base->hz;
}

static inline void timebase_set_rate(struct timebase *base, uint32_t hz, uint64_t clock)
{
    *base = (struct timebase){clock, timebase_tick(base, clock), timebase_seconds(base, clock), hz};
}

#endif
