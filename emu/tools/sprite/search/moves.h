/* The ways to go on from a node. */
#ifndef EMU_TOOLS_SPRITE_SEARCH_MOVES_H
#define EMU_TOOLS_SPRITE_SEARCH_MOVES_H

#include "emu/tools/sprite/search/outlook.h"

struct moves {
    const struct plan_rules *rules;
    const struct outlook *outlook;
    const struct plan_write *write;
    const struct plan_write *next; /* or NULL */
    unsigned free;                 /* the registers that may be loaded now */
    void (*offer)(void *context, const struct node *node);
    void *context;
};

/* Offers each way to do the write. */
void moves_write(const struct moves *moves, const struct node *node);

/* Offers the node itself, and each promising way to keep what AX holds for later. */
void moves_keep(const struct moves *moves, const struct node *node);

/* Selects planes for writing, for reading, or both; 0 leaves one as it is. Takes AX and DX. */
void moves_select(struct node *node, unsigned written, unsigned read,
                  const struct plan_rules *rules);

/* Moves a pointer to `offset`. */
void moves_step(struct node *node, unsigned pointer, uint16_t offset,
                const struct plan_rules *rules);

/* Loads a register that has halves in the shortest plain way, if it has another value. */
void moves_load(struct node *node, unsigned word, uint16_t value, const struct plan_rules *rules);

#endif
