/* A temporary folder with clean copies of a program's source files, for NASM to read.
 *
 * NASM refuses a byte-order mark, reads on past DOS's end-of-file byte, and minds the letter case
 * of file names, so it never sees the user's own text files. Each copy names its original in a
 * %line directive, and its %include and INCBIN lines point at what we found for them. A name that
 * a macro builds cannot be foreseen: NASM misses it, workspace_supply() adds it, and NASM runs
 * again. While a workspace exists, signals that would leave it behind are held back. */
#ifndef EMU_SOURCE_WORKSPACE_H
#define EMU_SOURCE_WORKSPACE_H

#include "emu/source/internal.h"

/* NASM works a few folders down, so that a built name with "../" stays inside. */
#define WORKSPACE_FOLDER "d/d/d/d/d"
#define WORKSPACE_TOP "../../../../../"

/* A larger count of TIMES reaches NASM as minus this. */
#define WORKSPACE_MOST_TIMES "16777216"

struct workspace;

/* Each file that is copied becomes a document of `source`. */
struct workspace *workspace_new(struct source *source, const char *folder,
                                const struct source_options *options, GError **error);
void workspace_free(struct workspace *workspace);
typedef struct workspace Workspace;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* A signal that has come and is being held back, or 0. */
int workspace_held_signal(const struct workspace *workspace);

/* The whole path of a file at the top. g_free() it. */
char *workspace_path(const struct workspace *workspace, const char *name);

/* Copies the main file, as WORKSPACE_MAIN, and what it includes. */
#define WORKSPACE_MAIN "0.inc"
bool workspace_add_main(struct workspace *workspace, const char *name, GBytes *text,
                        GError **error);

/* Writes text of emu13's own to the top, and copies what it includes. */
bool workspace_write(struct workspace *workspace, const char *name, const char *text,
                     GError **error);

/* Makes a file that NASM missed appear under that name. */
bool workspace_supply(struct workspace *workspace, const char *name, bool binary, GError **error);

#endif
