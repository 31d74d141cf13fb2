/* The 8254 timer, after Intel's data sheet: six modes, BCD, gates, latches and read-back.
 *
 * Nothing ticks. A counter catches up, in constant time, with the tick that it is given. */
#ifndef EMU_MACHINE_DEVICES_PIT_H
#define EMU_MACHINE_DEVICES_PIT_H

#include <stdbool.h>
#include <stdint.h>

enum { PIT_COUNTERS = 3, PIT_CONTROL = 3 };

struct pit_counter {
    uint64_t tick;    /* up to which the rest is right */
    uint64_t elapsed; /* ticks counted since `count` was loaded; within the period if it has one */
    uint32_t count;   /* the one in use, from 1 */
    uint16_t written; /* the count register */
    uint16_t held;    /* what reads give while nothing is loaded */
    uint16_t latch;
    uint8_t control; /* the low six bits of the control word */
    uint8_t low_byte, status;
    bool gate;
    bool has_count;  /* one has been written since the control word */
    bool loading;    /* the next tick loads it */
    bool loaded;     /* `count` and `elapsed` are in use */
    bool null_count; /* `written` has not been loaded yet */
    bool write_high, read_high, count_latched, status_latched;
};

struct pit {
    struct pit_counter counters[PIT_COUNTERS];
};

void pit_init(struct pit *pit);
/* `address` is 0 to 2 for a counter, or PIT_CONTROL. */
uint8_t pit_read(struct pit *pit, unsigned address, uint64_t tick);
void pit_write(struct pit *pit, unsigned address, uint8_t value, uint64_t tick);

void pit_set_gate(struct pit_counter *counter, bool gate, uint64_t tick);
/* OUT at `tick`. */
bool pit_output(struct pit_counter *counter, uint64_t tick);
/* After the counter's own tick: the first at which OUT may change, or TICK_NEVER. */
uint64_t pit_next_change(const struct pit_counter *counter);
/* The same for the first at which it rises. */
uint64_t pit_next_rise(const struct pit_counter *counter);

#endif
