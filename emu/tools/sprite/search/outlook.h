/* What the values in registers are worth to the writes that are to come: the sooner and the more
 * often a value is next used, the more. This is what allocates registers. */
#ifndef EMU_TOOLS_SPRITE_SEARCH_OUTLOOK_H
#define EMU_TOOLS_SPRITE_SEARCH_OUTLOOK_H

#include "emu/tools/sprite/search/node.h"

enum { OUTLOOK_WRITES = 64 };

/* Worths are costs on a machine where a load takes four clocks. Start from all zero. */
struct outlook {
    uint16_t word[1 << 16];
    uint16_t byte[1 << 8];    /* in any half */
    uint16_t half[2][1 << 8]; /* in a low half, in a high half */
    uint16_t words[2 * OUTLOOK_WRITES];
    unsigned word_count;
    bool accumulator_lasts; /* the next write need not go through AX */
};

/* Looks at the `count` writes that follow `last`. */
void outlook_update(struct outlook *outlook, const struct plan_write *last, size_t count);

/* Also gives a hash that is equal for nodes whose futures are as good as equal. */
unsigned outlook_worth(const struct outlook *outlook, const struct node *node, uint32_t *hash);

#endif
