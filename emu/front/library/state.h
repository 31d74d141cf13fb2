/* What the library's files share. */
#ifndef EMU_FRONT_LIBRARY_STATE_H
#define EMU_FRONT_LIBRARY_STATE_H

#include "emu13.h"

#include "emu/tools/profile/profile.h"

struct emu13 {
    struct machine_config config;
    struct target target; /* both its parts are owned here */
    struct machine_snapshot *saved;
    struct emu13_hooks hooks;
    struct machine_hooks wiring;
    struct machine_hooks breakpoints; /* only owns them, so that new `wiring` leaves them */
    uint32_t *pixels;                 /* of the last frame */
    char *error;

    struct profile_recorder *recorder;
    struct profile *profile; /* once the recorder has stopped */
    struct emu13_profile result;
};

void library_drop_profile(struct emu13 *pc);
/* After a jump or a reset that was not the program's own. */
void library_moved(struct emu13 *pc, bool called);

#endif
