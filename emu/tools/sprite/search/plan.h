/* A plan: the writes that draw some cells, in order, before registers are given out. */
#ifndef EMU_TOOLS_SPRITE_SEARCH_PLAN_H
#define EMU_TOOLS_SPRITE_SEARCH_PLAN_H

#include "emu/tools/sprite/search/layout.h"
#include "emu/tools/sprite/search/price.h"

/* What the search may use. With none of them it gives immediate stores. */
enum plan_feature {
    PLAN_REGISTERS = 1 << 0, /* string stores, and values kept in registers */
    PLAN_PEEPHOLES = 1 << 1, /* aligned words, REP, short steps, halves and derived values */
    PLAN_BREADTH = 1 << 2,   /* many sequences at a time, each with its exact clocks */
    PLAN_ORDER = 1 << 3,     /* runs in any order, and planes written together */
    PLAN_ALL_FEATURES = (1 << 4) - 1,
    PLAN_ALWAYS_MASK = 1 << 4, /* AND and OR on every byte of the rectangle */
};

struct plan_rules {
    struct price *price;
    unsigned features;
    unsigned byte_weight;
    unsigned free; /* a bit for each register that may hold values */
    bool odd;      /* DI is expected to be odd */
    bool tables;   /* REP MOVSW may be used, which takes SI and DS */
    /* A run is pushed if it has this many aligned words for each byte at its ends; 0: none is. */
    unsigned push_ratio;
    enum cpu_register stash; /* taken from the first push on */
};

enum plan_kind {
    PLAN_STORE,
    PLAN_MASK,
    PLAN_FILL, /* `count` words of one value */
    PLAN_COPY, /* `count` words from the table */
    PLAN_PUSH,
};

struct plan_write {
    enum plan_kind kind;
    bool wide;
    uint8_t planes;
    uint16_t offset, value, keep, count;
    const struct layout_cell *cells; /* its first */
};

static inline unsigned plan_write_size(const struct plan_write *write)
{
    return write->count << write->wide;
}

/* Cuts the cells, which must outlive the plan, into writes by their mean costs. Returns an array of
 * struct plan_write: pushes last, and then by planes. */
GArray *plan_make(const GArray *cells, const struct plan_rules *rules);

/* Reorders runs of writes so that neighbours have values in common. Each seed gives another order.
 */
void plan_reorder(GArray *plan, unsigned seed);

#endif
