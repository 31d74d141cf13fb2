/* What every assembler works in: a temporary folder, with copies of the files that the project lets
 * the source read, and caps on its time, memory and output. */
#ifndef EMU_SOURCE_WORKSPACE_H
#define EMU_SOURCE_WORKSPACE_H

#include "emu/host/process.h"
#include "emu/source/internal.h"

struct workspace {
    struct source *source; /* each text that is read becomes a document of it */
    const struct source_options *options;
    char *top; /* the temporary folder */
    struct host_hold *hold;
    GPtrArray *folders;    /* searched in order */
    GHashTable *documents; /* by their whole paths */
    GStringChunk *strings;
    size_t text_size, data_size;
    struct file_finder *finder;
    struct project *project;
};

/* `text` becomes the first document, by the source's path. `folder` is searched first. */
struct workspace *workspace_new(struct source *source, const char *folder, GBytes *text,
                                const struct source_options *options, GError **error);
void workspace_free(struct workspace *workspace); /* removes the folder and all below it */
typedef struct workspace Workspace;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Workspace, workspace_free)

/* ---- The user's files ---- */

/* The path of the file that document `from` calls `name`, in any letter case and with either
 * slash, or NULL. It refuses what is not the project's. g_free() it. */
char *workspace_find(struct workspace *workspace, unsigned from, const char *name, GError **error);

/* These read a file that was found, within the limits, and note that the program depends on it.
 * Text is read once, so a file gives the same document however its path is spelt. A document stays
 * in the finished source only if it is marked as `listed`. */
struct source_document *workspace_read_text(struct workspace *workspace, const char *path,
                                            GError **error);
GBytes *workspace_read_data(struct workspace *workspace, const char *path, GError **error);

/* A document from text that is not on the disk. */
struct source_document *workspace_add_text(struct workspace *workspace, const char *name,
                                           GBytes *contents, GError **error);

/* ---- The temporary folder; each `name` is the caller's own, and never the source's ---- */

/* Makes the folders on the way. */
bool workspace_write(const struct workspace *workspace, const char *name, const void *bytes,
                     size_t size, GError **error);
GBytes *workspace_result(const struct workspace *workspace, const char *name, GError **error);

/* The whole path of what --assembler names, or else of `usual` on the PATH. `usual` is also the
 * name of Debian's package. g_free() it. */
char *workspace_find_assembler(const struct workspace *workspace, const char *usual,
                               GError **error);

extern const struct host_limits workspace_limits;

/* Runs `command` in the folder under those limits, with an empty environment unless it has one.
 * The ending is HOST_SUCCEEDED, HOST_FAILED or HOST_KILLED: to meet a cap is an error. `tool` is
 * the assembler's name in messages. */
bool workspace_run(const struct workspace *workspace, const char *tool, struct host_command command,
                   enum host_ending *ending, GError **error);

/* Refuses a program that has come out empty or too large. */
bool workspace_check_size(const struct workspace *workspace, GError **error);

/* Fails with "FILE takes TOOL past the limit of AMOUNT UNIT". */
bool workspace_fail_runaway(const struct workspace *workspace, const char *tool, size_t amount,
                            const char *unit, GError **error);

#endif
