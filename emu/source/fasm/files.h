/* Keeps FASM to the files that the project lets it read, and finds them in any letter case.
 *
 * FASM looks for a name beside the file that names it before anywhere else, even if the name is
 * absolute. So the copy of each document lies deep in a nest of folders, and for each name that
 * it uses there is a stand-in at that first place: the data, or a line that includes another copy.
 * No source is rewritten.
 *
 * Macros can build names, so FASM first only preprocesses, until every name in its dump has a
 * stand-in. Until then nothing that it says is used. FILE is not read in those runs. */
#ifndef EMU_SOURCE_FASM_FILES_H
#define EMU_SOURCE_FASM_FILES_H

#include "emu/source/fasm/dump.h"
#include "emu/source/workspace.h"

struct fasm_files *fasm_files_new(struct workspace *workspace);
void fasm_files_free(struct fasm_files *files);
typedef struct fasm_files FasmFiles;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FasmFiles, fasm_files_free)

/* Where the copy of a document is, from the workspace's top. g_free() it. */
char *fasm_files_path(const struct fasm_files *files, unsigned document);
fasm_find_document fasm_files_document; /* its context is the files */

/* Copies the documents that are new, and the includes whose names they spell out. */
bool fasm_files_copy(struct fasm_files *files, GError **error);

/* Supplies what the dump names. Sets `*settled` if it is all that FASM read, so that the run can be
 * trusted. An include that cannot be had is an error among the diagnostics. */
bool fasm_files_supply(struct fasm_files *files, const struct fasm_dump *dump, bool *settled,
                       GError **error);

/* The same error for each FILE that had an empty stand-in, unless it was passed over. */
void fasm_files_check_data(const struct fasm_files *files, const struct fasm_dump *dump);

#endif
