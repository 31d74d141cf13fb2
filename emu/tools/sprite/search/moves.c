#include "emu/tools/sprite/search/moves.h"

enum { MAX_LOADS = 48, WORTH_KEEPING = 21 };

/* Single instructions that each put a wanted value into a register. */
struct loads {
    struct op ops[MAX_LOADS];
    unsigned count;
};

static bool has(const struct moves *moves, enum plan_feature feature)
{
    return moves->rules->features & feature;
}

static bool is_free(const struct moves *moves, unsigned operand)
{
    return moves->free >> op_word_of(operand) & 1;
}

static bool is_odd(const struct moves *moves)
{
    return (moves->write->offset + moves->rules->odd) & 1;
}

static void add_load(struct loads *loads, struct op op)
{
    if (loads->count < MAX_LOADS)
        loads->ops[loads->count++] = op;
}

/* A register of that width whose `bits` are those of `value`, or OP_NONE. */
static unsigned find_holder(const struct node *node, bool wide, uint16_t value, uint16_t bits)
{
    unsigned first = wide ? CPU_AX : OP_AL, end = wide ? OP_AL : OP_MEMORY;
    for (unsigned operand = first; operand < end; operand++)
        if (!((node_value(node, operand) ^ value) & bits) && node_knows(node, operand))
            return operand;
    return OP_NONE;
}

static void find_derived(struct loads *loads, const struct node *node, unsigned to, uint16_t value)
{
    uint16_t now = node_value(node, to), bits = op_is_half(to) ? 0xFF : 0xFFFF;
    if (!value && !op_is_half(to))
        add_load(loads, op_make(OP_XOR, to, to));
    if (!node_knows(node, to))
        return;
#pragma GCC unroll 8
    for (enum op_mnemonic mnemonic = OP_INC; mnemonic <= OP_SHR; mnemonic++)
        if ((node_compute(mnemonic, now, 0) & bits) == value) {
            add_load(loads, op_make(mnemonic, to, OP_NONE));
            return;
        }
    unsigned first = op_is_half(to) ? OP_AL : CPU_AX, end = op_is_half(to) ? OP_MEMORY : OP_AL;
    for (unsigned from = first; from < end; from++)
#pragma GCC unroll 8
        for (enum op_mnemonic mnemonic = OP_ADD; mnemonic <= OP_OR; mnemonic++)
            if ((node_compute(mnemonic, now, node_value(node, from)) & bits) == value &&
                node_knows(node, from)) {
                add_load(loads, op_make(mnemonic, to, from));
                return;
            }
}

static void find_half_loads(struct loads *loads, const struct moves *moves, const struct node *node,
                            unsigned to, uint8_t value)
{
    unsigned holder = find_holder(node, false, value, 0xFF);
    if (holder != OP_NONE) {
        add_load(loads, op_make(OP_MOV, to, holder));
        return;
    }
    add_load(loads, op_immediate(OP_MOV, to, value));
    if (has(moves, PLAN_PEEPHOLES))
        find_derived(loads, node, to, value);
}

static void find_word_loads(struct loads *loads, const struct moves *moves, const struct node *node,
                            unsigned to, uint16_t value)
{
    add_load(loads, op_immediate(OP_MOV, to, value));
    if (!has(moves, PLAN_PEEPHOLES))
        return;
    find_derived(loads, node, to, value);
    for (int high = 0; high < 2 && op_has_halves(to); high++)
        if (node_holds(node, op_half(to, !high), value >> 8 * !high & 0xFF))
            find_half_loads(loads, moves, node, op_half(to, high), value >> 8 * high);
    if (to != CPU_AX)
        return;
    if (op_fits_byte(value) && node_holds(node, OP_AL, value & 0xFF))
        add_load(loads, op_bare(OP_CBW, true, false));
    if (node_holds(node, CPU_AX, GUINT16_SWAP_LE_BE(value)))
        add_load(loads, op_make(OP_XCHG, OP_AL, OP_AH));
}

static void find_accumulator_loads(struct loads *loads, const struct moves *moves,
                                   const struct node *node)
{
    const struct plan_write *write = moves->write, *next = moves->next;
    for (unsigned from = CPU_CX; from < CPU_REGISTER_COUNT; from++) {
        uint16_t held = write->wide ? node->value[from] : node->value[from] & 0xFF;
        if (held != write->value || !node_knows(node, from))
            continue;
        add_load(loads, op_make(OP_MOV, CPU_AX, from));
        if (is_free(moves, from) && has(moves, PLAN_PEEPHOLES))
            add_load(loads, op_make(OP_XCHG, CPU_AX, from));
    }
    if (write->wide) {
        find_word_loads(loads, moves, node, CPU_AX, write->value);
        return;
    }
    find_half_loads(loads, moves, node, OP_AL, write->value);
    /* A byte leaves AH to be loaded for the next write. */
    if (next && has(moves, PLAN_PEEPHOLES)) {
        uint16_t high = next->wide ? next->value & 0xFF00 : next->value << 8;
        find_word_loads(loads, moves, node, CPU_AX, high | write->value);
    }
}

void moves_step(struct node *node, unsigned pointer, uint16_t offset,
                const struct plan_rules *rules)
{
    int16_t step = offset - node->value[pointer];
    if (ABS(step) <= 2 && rules->features & PLAN_PEEPHOLES)
        for (int i = 0; i < ABS(step); i++)
            node_add(node, op_make(step > 0 ? OP_INC : OP_DEC, pointer, OP_NONE), rules);
    else if (step)
        node_add(node, op_immediate(OP_ADD, pointer, step), rules);
}

void moves_load(struct node *node, unsigned word, uint16_t value, const struct plan_rules *rules)
{
    if (node_holds(node, word, value))
        return;
    if (node_holds(node, op_half(word, true), value >> 8))
        node_add(node, op_immediate(OP_MOV, op_half(word, false), value & 0xFF), rules);
    else
        node_add(node, op_immediate(OP_MOV, word, value), rules);
}

static void write_port(struct node *node, uint16_t port, uint8_t index, uint8_t value,
                       const struct plan_rules *rules)
{
    moves_load(node, CPU_DX, port, rules);
    moves_load(node, CPU_AX, value << 8 | index, rules);
    node_add(node, op_bare(OP_OUT, true, false), rules);
}

void moves_select(struct node *node, unsigned written, unsigned read,
                  const struct plan_rules *rules)
{
    if (read)
        write_port(node, PORT_GRAPHICS_INDEX, GR_READ_MAP, g_bit_nth_lsf(read, -1), rules);
    if (written)
        write_port(node, PORT_SEQUENCER_INDEX, SR_MAP_MASK, written, rules);
}

/* Offers the step of the pointer, the load if there is one, and the write itself. The first two can
 * go in either order, which changes what the queue holds. */
static void offer_through_pointer(const struct moves *moves, const struct node *node,
                                  const struct op *load, struct op last)
{
    const struct plan_rules *rules = moves->rules;
    bool pushed = last.mnemonic == OP_PUSH;
    unsigned pointer = pushed ? CPU_SP : CPU_DI;
    uint16_t offset = moves->write->offset + (pushed ? 2 : 0);
    int orders = load && node->value[pointer] != offset && has(moves, PLAN_BREADTH) ? 2 : 1;
    last.odd = is_odd(moves);
    for (int load_first = 0; load_first < orders; load_first++) {
        struct node after = *node;
        if (load_first)
            node_add(&after, *load, rules);
        moves_step(&after, pointer, offset, rules);
        if (load && !load_first)
            node_add(&after, *load, rules);
        if (op_repeats(last))
            moves_load(&after, CPU_CX, last.value, rules);
        node_add(&after, last, rules);
        moves->offer(moves->context, &after);
    }
}

static void offer_string(const struct moves *moves, const struct node *node, struct op string)
{
    const struct plan_write *write = moves->write;
    struct loads loads;
    loads.count = 0;
    if (write->kind == PLAN_COPY || node_holds(node, write->wide ? CPU_AX : OP_AL, write->value))
        offer_through_pointer(moves, node, NULL, string);
    else
        find_accumulator_loads(&loads, moves, node);
    for (unsigned i = 0; i < loads.count; i++)
        offer_through_pointer(moves, node, &loads.ops[i], string);
}

static void offer_pushes(const struct moves *moves, const struct node *node)
{
    unsigned holder = find_holder(node, true, moves->write->value, 0xFFFF);
    if (holder != OP_NONE) {
        offer_through_pointer(moves, node, NULL, op_make(OP_PUSH, holder, OP_NONE));
        return;
    }
    for (unsigned to = CPU_AX; to < CPU_REGISTER_COUNT; to++) {
        struct loads loads;
        loads.count = 0;
        if (is_free(moves, to))
            find_word_loads(&loads, moves, node, to, moves->write->value);
        for (unsigned i = 0; i < loads.count; i++)
            offer_through_pointer(moves, node, &loads.ops[i], op_make(OP_PUSH, to, OP_NONE));
    }
}

/* Adds an instruction whose source has the `bits` of `value`: a register if one will do. */
static void add_with_value(const struct moves *moves, struct node *node, enum op_mnemonic mnemonic,
                           unsigned to, uint16_t value, uint16_t bits)
{
    const struct plan_write *write = moves->write;
    unsigned holder = find_holder(node, write->wide, value, bits);
    struct op op =
        holder == OP_NONE ? op_immediate(mnemonic, to, value) : op_make(mnemonic, to, holder);
    op.wide = write->wide;
    if (to == OP_MEMORY) {
        op.displacement = write->offset - node->value[CPU_DI];
        op.odd = is_odd(moves);
    }
    node_add(node, op, moves->rules);
}

/* The mask cases. Bits that the OR sets may have any value in the mask, so a widened one serves
 * too, and a mask that can be widened to all ones is not needed. */
static void add_masking(const struct moves *moves, struct node *node, unsigned to)
{
    const struct plan_write *write = moves->write;
    uint16_t all = write->wide ? 0xFFFF : 0xFF;
    bool always = has(moves, PLAN_ALWAYS_MASK);
    if (always || (write->keep | write->value) != all)
        add_with_value(moves, node, OP_AND, to, write->keep, all & ~write->value);
    if (always || write->value)
        add_with_value(moves, node, OP_OR, to, write->value, all);
}

/* Writes at a displacement from DI, which is first moved there if `step` is set. */
static void offer_in_place(const struct moves *moves, const struct node *node, bool step)
{
    const struct plan_write *write = moves->write;
    struct node after = *node;
    if (step)
        moves_step(&after, CPU_DI, write->offset, moves->rules);
    if (write->keep || has(moves, PLAN_ALWAYS_MASK))
        add_masking(moves, &after, OP_MEMORY);
    else
        add_with_value(moves, &after, OP_MOV, OP_MEMORY, write->value, 0xFFFF);
    moves->offer(moves->context, &after);
}

/* Reads the surface only once. */
static void offer_masking_in_accumulator(const struct moves *moves, const struct node *node)
{
    const struct plan_write *write = moves->write;
    struct op load = op_make(OP_MOV, write->wide ? CPU_AX : OP_AL, OP_MEMORY);
    struct node after = *node;
    load.odd = is_odd(moves);
    moves_step(&after, CPU_DI, write->offset, moves->rules);
    node_add(&after, load, moves->rules);
    add_masking(moves, &after, load.to);
    node_add(&after, op_bare(OP_STOS, write->wide, load.odd), moves->rules);
    moves->offer(moves->context, &after);
}

void moves_write(const struct moves *moves, const struct node *node)
{
    const struct plan_write *write = moves->write;
    bool away = node->value[CPU_DI] != write->offset;
    bool alone = !moves->next || moves->next->offset != write->offset + plan_write_size(write);
    if (!has(moves, PLAN_REGISTERS)) {
        offer_in_place(moves, node, false);
    } else if (write->kind == PLAN_PUSH) {
        offer_pushes(moves, node);
    } else if (write->kind == PLAN_MASK) {
        offer_masking_in_accumulator(moves, node);
        offer_in_place(moves, node, false);
        if (away && !alone)
            offer_in_place(moves, node, true);
    } else if (write->kind == PLAN_STORE) {
        offer_string(moves, node, op_bare(OP_STOS, write->wide, false));
        if (alone && has(moves, PLAN_PEEPHOLES))
            offer_in_place(moves, node, false);
    } else {
        struct op repeat = op_bare(write->kind == PLAN_FILL ? OP_REP_STOS : OP_REP_MOVS, true, 0);
        repeat.value = write->count;
        offer_string(moves, node, repeat);
    }
}

static void offer_in_each(const struct moves *moves, const struct node *node, struct op op)
{
    for (op.to = op.wide ? CPU_CX : op_half(CPU_CX, false); op.to < (op.wide ? OP_AL : OP_MEMORY);
         op.to++) {
        unsigned value = node_value(node, op.to),
                 wanted = op.from == OP_IMMEDIATE ? op.value : node_value(node, op.from);
        const uint16_t *worth = op.wide ? moves->outlook->word : moves->outlook->byte;
        if (!is_free(moves, op.to) || (node_knows(node, op.to) && worth[value] >= worth[wanted]))
            continue;
        struct node after = *node;
        node_add(&after, op, moves->rules);
        moves->offer(moves->context, &after);
    }
}

static bool held_elsewhere(const struct node *node, bool wide, uint16_t value)
{
    struct node others = *node;
    others.known &= ~node_bits(CPU_AX);
    return find_holder(&others, wide, value, 0xFFFF) != OP_NONE;
}

/* Offers to keep a value, which is in `from` or else is loaded. */
static void offer_keeping(const struct moves *moves, const struct node *node, bool wide,
                          unsigned from, uint16_t value)
{
    unsigned worth = wide ? moves->outlook->word[value] : moves->outlook->byte[value];
    if (worth >= WORTH_KEEPING && !held_elsewhere(node, wide, value))
        offer_in_each(moves, node,
                      (struct op){.mnemonic = OP_MOV, .from = from, .wide = wide, .value = value});
}

void moves_keep(const struct moves *moves, const struct node *node)
{
    static const uint8_t parts[] = {CPU_AX, OP_AL, OP_AH};
    moves->offer(moves->context, node);
    for (size_t i = 0; i < (has(moves, PLAN_PEEPHOLES) ? G_N_ELEMENTS(parts) : 1); i++)
        if (node_knows(node, parts[i]))
            offer_keeping(moves, node, parts[i] == CPU_AX, parts[i], node_value(node, parts[i]));
    if (moves->write->kind == PLAN_MASK)
        offer_keeping(moves, node, moves->write->wide, OP_IMMEDIATE, moves->write->keep);
}
