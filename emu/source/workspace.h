/* A temporary folder with clean copies of a program's source files, for NASM to read.
 *
 * NASM refuses a byte-order mark, reads on past DOS's end-of-file byte, and minds the letter case
 * of file names, so it gets copies. Each names its original in a %line directive, and differs from
 * it only in the operands of %include and INCBIN. A name that is written out is replaced by what we
 * found for it. Any other goes through a NASM macro, which looks it up in a table of ours. If it is
 * not there the run fails with a request, workspace_supply() adds it, and NASM runs again. */
#ifndef EMU_SOURCE_WORKSPACE_H
#define EMU_SOURCE_WORKSPACE_H

#include "emu/source/internal.h"

#define WORKSPACE_COPY "emu13@copy"     /* and a number: the name of a copy */
#define WORKSPACE_REQUEST "emu13@wants" /* begins a request, wherever in a message it stands */

struct workspace {
    struct source *source; /* each file that is copied becomes a document of it */
    const struct source_options *options;
    char *top;
    struct host_hold *hold;
    GPtrArray *folders; /* searched in order */
    GStringChunk *strings;
    unsigned written; /* documents; the others wait */
    size_t text_size;
    GHashTable *copied; /* from a whole path, or a library file's name, to its copy's name */
    GHashTable *noted;  /* the whole paths of the options' `files_read` */
    GString *table;     /* a %define for each request that was met */
    struct file_finder *finder;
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

bool workspace_supply(struct workspace *workspace, const char *request, GError **error);

#endif
