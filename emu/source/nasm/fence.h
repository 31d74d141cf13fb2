/* Keeps NASM to the files of its workspace.
 *
 * NASM opens whatever it is told to, and macros can paste any word together, so searching the
 * source for names proves nothing. Source has three ways to a file, and each is closed where it
 * ends:
 *
 * - %include and %require act only as the first word of a line. So each line that NASM gets begins
 *   with a word that is written out, and after these two stands the name of a copy, written out.
 *   A name that macros build merely chooses among such lines.
 * - INCBIN may come out of any macro, but source cannot look at its bytes. They reach only the
 *   output, and that is dropped unless the listing shows that they all came from copies.
 * - [map] writes the first file that it is given, and ours comes first. */
#ifndef EMU_SOURCE_NASM_FENCE_H
#define EMU_SOURCE_NASM_FENCE_H

#include "emu/source/nasm/copies.h"

/* What NASM must read first. */
extern const char fence_opening[];

/* Appends the text of copy `from`, with each file that it names pointed at what we found. */
void fence_append(struct copies *copies, GString *out, unsigned from, const char *text);

/* Whether every INCBIN in the listing read a copy. */
bool fence_held(const char *listing);

#endif
