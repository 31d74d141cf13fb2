/* A point in the search: what the code so far has cost, and what it has left behind. */
#ifndef EMU_TOOLS_SPRITE_SEARCH_NODE_H
#define EMU_TOOLS_SPRITE_SEARCH_NODE_H

#include "emu/tools/sprite/search/plan.h"

enum { NODE_MAX_OPS = 7 };

struct node {
    /* While DI and SP are pointers they are not known, and count from the DI of the call. */
    uint16_t value[CPU_REGISTER_COUNT];
    uint16_t known; /* a bit for each byte of `value` */
    uint16_t bus;   /* a state of the prices */
    int64_t cost;
    uint32_t trail; /* the code before `ops` */
    uint8_t op_count;
    struct op ops[NODE_MAX_OPS];
};

static inline unsigned node_bits(unsigned operand)
{
    return op_is_half(operand) ? 1U << (operand - OP_AL) % OP_AL : 3U << 2 * (operand % OP_AL);
}

static inline bool node_knows(const struct node *node, unsigned operand)
{
    return (node->known & node_bits(operand)) == node_bits(operand);
}

static inline uint16_t node_value(const struct node *node, unsigned operand)
{
    uint16_t word = node->value[op_word_of(operand)];
    return !op_is_half(operand) ? word : (operand - OP_AL) % 2 ? word >> 8 : word & 0xFF;
}

static inline bool node_holds(const struct node *node, unsigned operand, uint16_t value)
{
    return node_value(node, operand) == value && node_knows(node, operand);
}

/* What an instruction with a register as `to` leaves there. */
static inline uint16_t node_compute(enum op_mnemonic mnemonic, uint16_t to, uint16_t from)
{
    switch (mnemonic) {
    case OP_ADD:
        return to + from;
    case OP_SUB:
        return to - from;
    case OP_XOR:
        return to ^ from;
    case OP_AND:
        return to & from;
    case OP_OR:
        return to | from;
    case OP_INC:
        return to + 1;
    case OP_DEC:
        return to - 1;
    case OP_NOT:
        return ~to;
    case OP_NEG:
        return -to;
    case OP_SHL:
        return to << 1;
    case OP_SHR:
        return to >> 1;
    default:
        return from;
    }
}

/* Appends an instruction, and takes on its cost and its effects. */
void node_add(struct node *node, struct op op, const struct plan_rules *rules);

#endif
