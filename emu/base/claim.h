/* Keeps this process from replacing a file that it reads.
 *
 * Outputs are opened before the work, and inputs turn up during it, deep in includes and
 * assertions. So both are noted here, and whichever comes second is refused. */
#ifndef EMU_BASE_CLAIM_H
#define EMU_BASE_CLAIM_H

#include "emu/base/error.h"

/* The file counts as an input from now on, even if this fails. */
bool claim_input(const char *path, GError **error);

/* Claiming again checks again. */
bool claim_output(const char *path, GError **error);
void claim_release_output(const char *path);

#endif
