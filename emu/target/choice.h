/* `auto`: chooses a whole program's machine before the run, by rehearsing its first moments. Only
 * emulated time and counts limit a rehearsal, so the same launch always gets the same machine. */
#ifndef EMU_TARGET_CHOICE_H
#define EMU_TARGET_CHOICE_H

#include "emu/target/rehearsal.h"

enum choice_aim {
    CHOICE_NONE,  /* it starts as an 8086, and only meeting an opcode changes that */
    CHOICE_LEAST, /* the least machine that has its instructions, and that it does not refuse */
    CHOICE_FLUID, /* the slowest such machine that also keeps up with it */
};

struct choice {
    enum machine_id id;
    enum machine_id least;       /* that has the instructions seen */
    enum machine_id least_later; /* as in struct machine_config */
    char *reason;                /* which and why, in a line; NULL for the 8086. g_free() it. */
};

/* Fails only if the program cannot be loaded. */
bool choice_make(const struct launch *launch, enum choice_aim aim, struct choice *choice,
                 GError **error);

/* The line for a stop at a later opcode, which `need` describes. g_free() it. */
char *choice_starting_over(const char *need, enum machine_id id);

/* The next faster or slower machine that has the instructions of `least`, or else `id`. */
enum machine_id choice_neighbour(enum machine_id id, enum machine_id least, bool faster);

#endif
