/* What the assemblers print, as diagnostics. */
#ifndef EMU_SOURCE_MASM_MESSAGES_H
#define EMU_SOURCE_MASM_MESSAGES_H

#include "emu/source/masm/copies.h"

/* Adds to `diagnostics`. If an error is of a file that could not be opened, the last diagnostic is
 * that one, and this returns the file's name, to g_free(). */
char *masm_read_messages(const struct masm_copies *copies, const char *printed,
                         GPtrArray *diagnostics);

#endif
