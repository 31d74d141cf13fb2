/* Counts how often each instruction of a program runs, and how often it jumps. */
#ifndef EMU_TOOLS_CHECK_TALLY_H
#define EMU_TOOLS_CHECK_TALLY_H

#include "emu/target/target.h"

struct tally;

struct tally_count {
    uint64_t runs, jumps;
};

/* Observes from now on. The program has been loaded. */
struct tally *tally_new(const struct target *target);
void tally_free(struct tally *tally); /* before its machine */
typedef struct tally Tally;           /* for g_autoptr(Tally) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Tally, tally_free)

const struct source *tally_source(const struct tally *tally);
/* Of the instruction at an offset in the program, with or without prefixes that stand before it. */
struct tally_count tally_at(const struct tally *tally, uint32_t offset);

#endif
