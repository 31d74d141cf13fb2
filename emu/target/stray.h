/* Tells when a program has left its code, by a wild jump or a wrong RET, and says so. */
#ifndef EMU_TARGET_STRAY_H
#define EMU_TARGET_STRAY_H

#include "emu/target/target.h"

/* Whether there is no code to run at a linear address. Code that a program builds in memory is
 * fine, but memory that nobody wrote is not. */
bool stray_is_nothing(const struct target *target, uint32_t address);

/* Call it after a RET, with whether a routine is still waiting to return. A wrong word on the stack
 * is most often 0, which leads to the PSP's INT 20h and looks like a clean exit. This tells the two
 * apart. Outside every routine that takes source, since size-coded programs do it on purpose. */
bool stray_is_false_exit(const struct target *target, bool in_routine);

/* Sets `error` to "PLACE: WHO goes on at 5000:0000, where there is no code; ...", and returns
 * false. */
bool stray_fail(const char *place, const char *who, struct far_address to, GError **error);

#endif
