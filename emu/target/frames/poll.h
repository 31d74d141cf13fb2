/* Finds out what a read of the VGA's status decides. The code after it is rehearsed on a processor
 * of its own, once for each value that the status can have, so any way to write the test will do.
 */
#ifndef EMU_TARGET_FRAMES_POLL_H
#define EMU_TARGET_FRAMES_POLL_H

#include "emu/machine/machine.h"

/* How an instruction that reads the VGA's status goes on to test it. */
struct status_test {
    bool only_blank; /* blanking changes its way, and the retrace does not */
    bool futile;     /* a jump should make a loop, but no status can change its way */
    bool endless;    /* that way is round the loop */
    uint8_t offset;  /* of the instruction to blame, from the read */
    uint8_t length;  /* from the read to the end of the jump */
};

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
