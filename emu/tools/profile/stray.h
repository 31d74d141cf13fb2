/* Tells when a program has left its code for memory that holds none. */
#ifndef EMU_TOOLS_PROFILE_STRAY_H
#define EMU_TOOLS_PROFILE_STRAY_H

#include "emu/tools/profile/analysis.h"

/* Whether the site lies outside the program's file, in memory that is all 00h or all FFh. */
bool stray_is_void(const struct profile_recorder *recorder, const struct site *site);

/* Traces the way into the recorder's `void_cell` back to the program. */
struct profile_stray stray_trace(const struct analysis *analysis);

#endif
