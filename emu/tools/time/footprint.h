/* The memory that is a routine's own, and what a run stores there.
 *
 * Two routines keep their variables and code at different addresses, so those are known by label.
 * Their stacks, and the ROM's variables, hold leftovers that are no result. */
#ifndef EMU_TOOLS_TIME_FOOTPRINT_H
#define EMU_TOOLS_TIME_FOOTPRINT_H

#include "emu/tools/time/stopwatch.h"

/* Linear addresses. */
struct extent {
    uint32_t start, size;
};

static inline bool extent_has(struct extent extent, uint32_t address)
{
    return address - extent.start < extent.size;
}

/* A variable that a setting created, or a part of the image that is all data or all code and has no
 * label inside. */
struct piece {
    struct extent extent;
    bool data;
    const struct source_symbol *label; /* the nearest before it, or NULL */
    uint32_t label_address;            /* 0 without one */
    unsigned number;                   /* among the pieces after that label */
    struct piece *twin;                /* the other routine's, or NULL */
};

enum footprint_write {
    FOOTPRINT_UNWRITTEN,
    FOOTPRINT_LEFTOVER, /* by a push, in a frame on the stack, or by the ROM for itself */
    FOOTPRINT_STORED,
};

enum { FOOTPRINT_SCRATCH_AREAS = 5 };

struct footprint {
    struct stopwatch *stopwatch;
    GArray *pieces; /* of struct piece, by address */
    /* Where leftovers can be: the stack, and then the ROM's variables. */
    struct extent scratch[FOOTPRINT_SCRATCH_AREAS];

    uint8_t *writes;   /* the last enum footprint_write of each watched address */
    GArray *addresses; /* of uint32_t: those that were written */

    /* The rest is private. */
    struct machine_hooks hooks;
    uint32_t stack_low;                  /* the deepest that the stack has been */
    uint32_t pusher, push_top, push_low; /* the last instruction that pushed, its SP and reach */
};

/* Call it with the stopwatch at the start of a run. The footprint must not move. */
void footprint_init(struct footprint *footprint, struct stopwatch *stopwatch);
void footprint_clear(struct footprint *footprint);

void footprint_watch(struct footprint *footprint, struct extent extent);
void footprint_unwatch(struct footprint *footprint, struct extent extent);
/* Before and after each run. */
void footprint_begin(struct footprint *footprint);
void footprint_end(struct footprint *footprint);

struct piece *footprint_piece_at(const struct footprint *footprint, uint32_t address); /* or NULL */
/* "draw.count", "table+3", "CS:8000" or "9000:0000". g_free() it. */
char *footprint_name(const struct footprint *footprint, uint32_t address);

#endif
