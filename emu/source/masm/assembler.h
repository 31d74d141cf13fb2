/* The assemblers of this dialect: which are at hand, and how each is run. */
#ifndef EMU_SOURCE_MASM_ASSEMBLER_H
#define EMU_SOURCE_MASM_ASSEMBLER_H

#include "emu/source/masm/copies.h"

#define ASSEMBLER_OBJECT "EMU13$.OBJ"
#define ASSEMBLER_LISTING "EMU13$.LST"

struct assembler {
    enum assembler_kind kind;
    char *path, *name;
};

/* Returns an array that owns each `struct assembler *`, best first, or fails if there is none. */
GPtrArray *assemblers_find(const struct workspace *workspace, GError **error);

/* Source does not say which switches its author used. These are to be tried in order; each has
 * spaces between its words, and NULL follows the last. */
const char *const *assembler_switches(const struct assembler *assembler);

/* Returns all that it printed; g_free() it. Sets `*succeeded` from its exit code. */
char *assembler_run(const struct assembler *assembler, const char *switches,
                    const struct masm_copies *copies, bool *succeeded, GError **error);

#endif
