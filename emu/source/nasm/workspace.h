/* A temporary folder with copies of a program's files, which are all that NASM reads.
 *
 * NASM refuses a byte-order mark, reads on past DOS's end-of-file byte, minds the letter case of
 * file names, and would open any file of the user's. A copy of source names its original in a %line
 * directive, and differs from it as fence.h says. A name that is written out is replaced by that of
 * its copy. Any other goes through a NASM macro, which looks it up in a table of ours. If it is not
 * there the run fails with a request, workspace_supply() adds it, and NASM runs again. */
#ifndef EMU_SOURCE_NASM_WORKSPACE_H
#define EMU_SOURCE_NASM_WORKSPACE_H

#include "emu/source/internal.h"
#include "emu/source/statement.h"

#define WORKSPACE_COPY "emu13@copy" /* and a number: the name of a copy of source */
#define WORKSPACE_DATA "emu13@data" /* and a number: that of a copy for INCBIN */
#define WORKSPACE_NO_DATA WORKSPACE_DATA "0"
#define WORKSPACE_INCLUDER "emu13@include" /* in the name of a macro that includes one copy */
#define WORKSPACE_REQUEST "emu13@wants"    /* begins a request, wherever in a message it stands */

struct workspace {
    struct source *source; /* each file that is copied becomes a document of it */
    const struct source_options *options;
    char *top;
    struct host_hold *hold;
    GPtrArray *folders; /* searched in order */
    GStringChunk *strings;
    unsigned written; /* documents; the others wait */
    size_t text_size, data_size;
    /* From a whole path, or a library file's name, to its copy's name. */
    GHashTable *text_copies, *data_copies;
    GString *table; /* a %define for each request that was met */
    unsigned includers;
    struct file_finder *finder;
    struct project *project;
};

/* Starts with the main file, which goes by the source's path. `folder` is searched first. */
struct workspace *workspace_new(struct source *source, const char *folder, GBytes *text,
                                const struct source_options *options, GError **error);
void workspace_free(struct workspace *workspace);
typedef struct workspace Workspace;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* Writes the copies that are new, and a file `name` for NASM to start with. That includes the main
 * file between the prologue and the epilogue, and ends with `ending`. */
bool workspace_write(struct workspace *workspace, const char *name, const char *ending,
                     GError **error);

/* The name of the copy of the file that copy `from` calls `name`, or NULL. */
const char *workspace_copy(struct workspace *workspace, unsigned from, const char *name,
                           bool binary, GError **error);

bool workspace_supply(struct workspace *workspace, const char *request, GError **error);

#endif
