/* Compares the core's bus and queue with a hardware trace, on every clock. */
#ifndef EMU_TOOLS_CONFORM_PINS_H
#define EMU_TOOLS_CONFORM_PINS_H

#include "emu/tools/conform/moo.h"

/* Reads `bus` to its end, into `seen` (of struct moo_clock), as the recorder would have seen it. */
void pins_record(struct bus_clocks *bus, GArray *seen);

/* If a clock differs, adds lines that name the first, and show it among `context` clocks on either
 * side, to `lines`. Returns its number, or -1. */
int64_t pins_compare(struct moo_list trace, const GArray *seen, uint32_t context, GPtrArray *lines);

#endif
