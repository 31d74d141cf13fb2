#include "emu/tools/sprite/search/node.h"

static inline void set(struct node *node, unsigned operand, uint16_t value, bool known)
{
    uint16_t *word = &node->value[op_word_of(operand)];
    if (!op_is_half(operand))
        *word = value;
    else if ((operand - OP_AL) % 2)
        *word = (*word & 0x00FF) | value << 8;
    else
        *word = (*word & 0xFF00) | (value & 0xFF);
    node->known = known ? node->known | node_bits(operand) : node->known & ~node_bits(operand);
}

static void compute(struct node *node, struct op op)
{
    bool from_register = op.from < OP_MEMORY;
    uint16_t to = node_value(node, op.to);
    uint16_t from = from_register ? node_value(node, op.from) : op.value;
    bool to_known = node_knows(node, op.to);
    bool from_known = from_register ? node_knows(node, op.from) : op.from != OP_MEMORY;
    bool replaces = op.mnemonic == OP_MOV || op.mnemonic == OP_XCHG;
    bool clears = op.mnemonic == OP_XOR && op.to == op.from;
    set(node, op.to, node_compute(op.mnemonic, to, from),
        clears || (from_known && (replaces || to_known)));
    if (op.mnemonic == OP_XCHG)
        set(node, op.from, to, to_known);
}

void node_add(struct node *node, struct op op, const struct plan_rules *rules)
{
    node->ops[node->op_count++] = op;
    node->cost += price_cost(rules->price, &node->bus, op, rules->byte_weight);
    if (op.mnemonic == OP_PUSH) {
        node->value[CPU_SP] -= 2;
    } else if (op.mnemonic == OP_CBW) {
        set(node, OP_AH, node->value[CPU_AX] & 0x80 ? 0xFF : 0, node_knows(node, OP_AL));
    } else if (op_repeats(op)) {
        node->value[CPU_DI] += op.value << op.wide;
        set(node, CPU_CX, 0, true);
    } else if (op.mnemonic == OP_STOS) {
        node->value[CPU_DI] += 1 << op.wide;
    } else if (op.to < OP_MEMORY) {
        compute(node, op);
    }
}
