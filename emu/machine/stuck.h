/* Finding out that a run leads nowhere, by proof rather than by patience.
 *
 * Now and then the machine goes step by step for a while. If it comes round to the same registers
 * and memory without having touched anything that changes with time, and no input or interrupt can
 * make a difference, it will go round for ever. */
#ifndef EMU_MACHINE_STUCK_H
#define EMU_MACHINE_STUCK_H

#include "cpu/x87/x87.h"
#include "emu/machine/machine.h"

struct stuck_registers {
    uint32_t general[CPU_REGISTER_COUNT];
    uint32_t flags;
    uint16_t segments[CPU_SEGMENT_COUNT];
    uint32_t ip;
};

struct stuck_search {
    enum {
        STUCK_IDLE,
        STUCK_LOOKING,   /* for `registers` to come round */
        STUCK_COMPARING, /* they did: will memory too, next time? */
    } phase;
    double next_seconds; /* of the next search */
    unsigned steps;
    bool activity;    /* the program used a device, the time or the host */
    bool wants_input; /* it looked at the keyboard or the mouse */
    struct stuck_registers registers;
    struct x87 x87;
    struct machine_snapshot *before;
};

static inline void stuck_note_activity(struct stuck_search *search)
{
    search->activity = true;
}

static inline void stuck_note_keyboard(struct stuck_search *search)
{
    search->wants_input = true;
}

/* While the phase is STUCK_COMPARING, reads of the BIOS data area must come here. */
void stuck_note_read(struct machine *machine, uint32_t address, uint32_t size);

/* At HOST_KEY_WAIT: true, with the stop's notice set, if no key can come. */
bool stuck_waiting_for_key(struct machine *machine);
/* True, with the stop's notice set, if the processor has halted and nothing can wake it. */
bool stuck_halted(struct machine *machine);
/* Before each stretch of a run, which must be one step while the phase is not STUCK_IDLE.
 * `stepped` says that the last was a whole step. True, with `stop` and its notice, if stuck. */
bool stuck_search(struct machine *machine, bool stepped, enum machine_stop *stop);
void stuck_give_up(struct machine *machine);

#endif
