/* Under `auto`, a measurement that meets a later instruction is made again on the least machine
 * that has it, so that no report mixes two. */
#ifndef EMU_TARGET_START_OVER_H
#define EMU_TARGET_START_OVER_H

#include "emu/machine/machine.h"

struct start_over {
    struct machine_config *config; /* from which each attempt makes its machines */
    /* The one line for the user, about the machine that sufficed; NULL if the first did.
     * g_free() it. */
    char *reason;
    bool asked;
};

/* For an attempt whose `machine` stopped with MACHINE_STOP_LATER, which should then return true.
 * Takes over `reason`. */
static inline void start_over_ask(struct start_over *over, const struct machine *machine,
                                  char *reason)
{
    g_free(over->reason);
    over->reason = reason;
    over->config->id = machine_needed(machine);
    over->asked = true;
}

typedef bool start_over_attempt(void *context, GError **error);

/* Repeats `attempt` until one fails, or ends without asking to start over. */
static inline bool start_over_repeat(struct start_over *over, start_over_attempt *attempt,
                                     void *context, GError **error)
{
    do {
        over->asked = false;
        if (!attempt(context, error))
            return false;
    } while (over->asked);
    return true;
}

#endif
