/* The copies of a program's files in the workspace, which are all that NASM reads.
 *
 * NASM refuses a byte-order mark, reads on past DOS's end-of-file byte, minds the letter case of
 * file names, and would open any file of the user's. A copy of source names its original in a %line
 * directive, and differs from it as fence.h says. A name that is written out is replaced by that of
 * its copy. Any other goes through a NASM macro, which looks it up in a table of ours. If it is not
 * there the run fails with a request, copies_supply() adds it, and NASM runs again. */
#ifndef EMU_SOURCE_NASM_COPIES_H
#define EMU_SOURCE_NASM_COPIES_H

#include "emu/source/statement.h"
#include "emu/source/workspace.h"

#define COPIES_TEXT "emu13@copy" /* and a number: the name of a copy of source */
#define COPIES_DATA "emu13@data" /* and a number: that of a copy for INCBIN */
#define COPIES_NO_DATA COPIES_DATA "0"
#define COPIES_INCLUDER "emu13@include" /* in the name of a macro that includes one copy */
#define COPIES_REQUEST "emu13@wants"    /* begins a request, wherever in a message it stands */

struct copies {
    struct workspace *workspace;
    unsigned written; /* documents; the others wait */
    /* From the whole path of data, or a library file's name, to its copy's name. */
    GHashTable *names;
    GString *table; /* a %define for each request that was met */
    unsigned includers;
};

struct copies *copies_new(struct workspace *workspace);
void copies_free(struct copies *copies);
typedef struct copies Copies;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Copies, copies_free)

/* Writes the copies that are new, and a file `name` for NASM to start with. That includes the main
 * file between the prologue and the epilogue, and ends with `ending`. */
bool copies_write(struct copies *copies, const char *name, const char *ending, GError **error);

/* The name of the copy of the file that copy `from` calls `name`, or NULL. */
const char *copies_name(struct copies *copies, unsigned from, const char *name, bool binary,
                        GError **error);

bool copies_supply(struct copies *copies, const char *request, GError **error);

#endif
