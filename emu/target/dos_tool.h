/* Running a DOS program for its results, such as the user's own TASM.EXE. */
#ifndef EMU_TARGET_DOS_TOOL_H
#define EMU_TARGET_DOS_TOOL_H

#include "emu/host/process.h"

/* Runs the command's `words` on the fastest machine, with no keys and for a limited time. Its
 * `folder` is drive C:, and all that the program can read or change. Returns what it printed, to
 * g_free(), or NULL if it did not come to its end. */
char *dos_tool_run(const struct host_command *command, bool *succeeded, GError **error);

#endif
