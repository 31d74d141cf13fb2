/* Finds out what a read of the VGA's status decides. The code after it is rehearsed on a processor
 * of its own, once for each value that the status can have, so any way to write the test will do.
 */
#ifndef EMU_INSPECT_PROFILE_POLL_H
#define EMU_INSPECT_PROFILE_POLL_H

#include "emu/inspect/profile/tally.h"

enum { VGA_STATUS_BLANK = 1 << 0, VGA_STATUS_RETRACE = 1 << 3 };

/* All zero, apart from `machine`, is ready for use. It must not move. */
struct poll_rehearsal {
    const struct machine *machine;
    struct cpu *cpu;
    uint8_t status;
};

/* Call it while the machine makes the read at `address`. Changes nothing in the machine. */
struct status_test poll_rehearse(struct poll_rehearsal *rehearsal, uint32_t address);
void poll_rehearsal_clear(struct poll_rehearsal *rehearsal);

#endif
