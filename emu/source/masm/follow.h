/* Which line of the source a row of the listing stands for.
 *
 * No listing says so. But each repeats the source in the order of assembly, so this reads along in
 * the documents, into included files and macros, and takes a line only if its text is the row's. */
#ifndef EMU_SOURCE_MASM_FOLLOW_H
#define EMU_SOURCE_MASM_FOLLOW_H

#include "emu/source/masm/row.h"

/* It marks the documents that it enters as listed. */
struct follower *follower_new(const struct masm_copies *copies);
void follower_free(struct follower *follower);

struct followed {
    enum {
        FOLLOWED_LINE,     /* the row is line `at` */
        FOLLOWED_EXPANDED, /* it comes of line `at`, through a macro or the assembler */
        FOLLOWED_REST,     /* it goes on with the row before, or is no part of the source */
    } kind;
    struct source_location at, body; /* as in struct source_span */
};

/* `told` is the line that the object gives for the row's bytes; its `line` is 0 if there is none,
 * and its `file` is NULL if that is not known. */
struct followed follower_take(struct follower *follower, const struct masm_row *row,
                              struct source_location told);

#endif
