/* Works out which file each row of a listing came from.
 *
 * A row has a line number and a depth, but no file. An included file announces itself. A line of a
 * macro or %rep was listed once before, where it was defined, and is known again by its number and
 * its text. */
#ifndef EMU_SOURCE_NASM_NESTING_H
#define EMU_SOURCE_NASM_NESTING_H

#include "emu/source/internal.h"
#include "emu/source/nasm/row.h"
#include "emu/source/statement.h"

/* The first line of a workspace's file: this, then its index among the documents. */
#define NESTING_FILE_MARK ";emu13 file "

struct nesting;

/* With a `main_name`, documents are made from the rows. Without, they exist and are marked. */
struct nesting *nesting_new(struct source *source, const char *main_name);
void nesting_free(struct nesting *nesting);

/* Takes the next row of source text, which must outlive the nesting. Returns false if the row is
 * part of a definition, and so has no effect where it stands. */
bool nesting_follow(struct nesting *nesting, const struct row *row,
                    const struct statement *statement);

/* Sets `at` and `body` for the last row. `at.file` is NULL outside every document. */
void nesting_locate(const struct nesting *nesting, struct source_span *span);

#endif
