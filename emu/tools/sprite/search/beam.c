#include "emu/tools/sprite/search/beam.h"

#include "emu/tools/sprite/search/moves.h"

enum {
    OFFERS_PER_NODE = 32,         /* room for the mean node; what does not fit is dropped */
    USUAL_LOAD = 4 * PRICE_CLOCK, /* what the outlook takes a load to cost */
    REACH = 2,                    /* nodes more loads than this behind the best are dropped */
    NO_TRAIL = 0,
};

/* One instruction, and the index of the one before it. */
struct link {
    struct op op;
    uint32_t before;
};

struct rank {
    int64_t score;
    uint32_t hash;
};

struct beam {
    const struct plan_rules *rules;
    unsigned width;
    int64_t load_cost;
    struct outlook outlook;
    GArray *links;
    struct node *nodes;
    unsigned node_count;
    /* The next generation */
    struct node *offers;
    struct rank *ranks;
    unsigned offer_count, offer_room;
    int64_t best;
    uint32_t *slots; /* by hash: 1 + the index of an offer */
    unsigned slot_bits;
};

static void take_offer(void *context, const struct node *node)
{
    struct beam *beam = context;
    struct rank rank;
    rank.score =
        node->cost - outlook_worth(&beam->outlook, node, &rank.hash) * beam->load_cost / USUAL_LOAD;
    if (rank.score - beam->load_cost * REACH > beam->best)
        return;
    beam->best = MIN(beam->best, rank.score);
    uint32_t *slot = &beam->slots[rank.hash >> (32 - beam->slot_bits)];
    if (!*slot || beam->ranks[*slot - 1].hash != rank.hash) {
        if (beam->offer_count == beam->offer_room)
            return;
        *slot = ++beam->offer_count;
    } else if (beam->ranks[*slot - 1].score <= rank.score) {
        return;
    }
    beam->offers[*slot - 1] = *node;
    beam->ranks[*slot - 1] = rank;
}

static unsigned count_below(const struct beam *beam, int64_t score)
{
    unsigned count = 0;
    for (unsigned i = 0; i < beam->offer_count; i++)
        count += beam->ranks[i].score < score;
    return count;
}

/* Moves a node's own instructions to its trail. */
static void commit(struct beam *beam, struct node *node)
{
    unsigned first = beam->links->len;
    if (node->op_count)
        g_array_set_size(beam->links, first + node->op_count);
    for (unsigned i = 0; i < node->op_count; i++) {
        g_array_index(beam->links, struct link, first + i) =
            (struct link){node->ops[i], node->trail};
        node->trail = first + i;
    }
    node->op_count = 0;
}

static void keep_best(struct beam *beam)
{
    /* The highest score that has fewer than `width` offers below it. */
    int64_t low = beam->best, high = beam->best + beam->load_cost * REACH;
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (count_below(beam, middle) < beam->width)
            low = middle;
        else
            high = middle - 1;
    }
    unsigned ties = beam->width - count_below(beam, low);
    beam->node_count = 0;
    for (unsigned i = 0; i < beam->offer_count; i++) {
        int64_t score = beam->ranks[i].score;
        beam->slots[beam->ranks[i].hash >> (32 - beam->slot_bits)] = 0;
        if (score > low || (score == low && !ties))
            continue;
        ties -= score == low;
        beam->nodes[beam->node_count] = beam->offers[i];
        commit(beam, &beam->nodes[beam->node_count++]);
    }
}

static void advance(struct beam *beam, const struct moves *moves,
                    void (*expand)(const struct moves *, const struct node *))
{
    beam->offer_count = 0;
    beam->best = INT64_MAX;
    for (unsigned i = 0; i < beam->node_count; i++)
        expand(moves, &beam->nodes[i]);
    keep_best(beam);
}

static void select_planes(struct beam *beam, unsigned written, unsigned read)
{
    for (unsigned i = 0; i < beam->node_count; i++) {
        moves_select(&beam->nodes[i], written, read, beam->rules);
        commit(beam, &beam->nodes[i]);
    }
}

/* Selects the planes of the first write, for reading too if any of their writes has a mask. */
static void begin_planes(struct beam *beam, const struct plan_write *writes, size_t count)
{
    bool reads = beam->rules->features & PLAN_ALWAYS_MASK;
    for (size_t i = 0; i < count && writes[i].planes == writes->planes; i++)
        reads |= writes[i].kind == PLAN_MASK;
    select_planes(beam, writes->planes, reads ? writes->planes : 0);
}

/* Moving the stack takes AX and the stash. MOV SP, DI stands for the instructions that do it, and
 * leaves the code's parity as they do: that decides which later pushes wait for a fetch. */
static void begin_pushes(struct beam *beam)
{
    for (unsigned i = 0; i < beam->node_count; i++) {
        beam->nodes[i].known &= ~(node_bits(CPU_AX) | node_bits(beam->rules->stash));
        node_add(&beam->nodes[i], op_make(OP_MOV, CPU_SP, CPU_DI), beam->rules);
        commit(beam, &beam->nodes[i]);
    }
}

static void search(struct beam *beam, const struct plan_write *writes, size_t count, unsigned free)
{
    struct moves moves = {beam->rules, &beam->outlook, .offer = take_offer, .context = beam};
    unsigned planes = 0;
    moves.free = free & ~(1U << CPU_DI);
    for (size_t i = 0; i < count; i++) {
        if (writes[i].kind == PLAN_PUSH && (!i || writes[i - 1].kind != PLAN_PUSH)) {
            begin_pushes(beam);
            moves.free &= ~(1U << beam->rules->stash);
        }
        if (writes[i].planes != planes)
            begin_planes(beam, writes + i, count - i);
        planes = writes[i].planes;
        moves.write = &writes[i];
        moves.next = i + 1 < count ? &writes[i + 1] : NULL;
        if (beam->rules->features & PLAN_REGISTERS)
            outlook_update(&beam->outlook, &writes[i], count - i - 1);
        advance(beam, &moves, moves_write);
        if (writes[i].kind != PLAN_PUSH)
            advance(beam, &moves, moves_keep);
    }
    if (planes && planes != SURFACE_ALL_PLANES)
        select_planes(beam, SURFACE_ALL_PLANES, 0);
}

static void trace_best(const struct beam *beam, struct beam_code *code)
{
    const struct link *links = &g_array_index(beam->links, struct link, 0);
    const struct node *best = beam->nodes;
    unsigned count = 0;
    for (unsigned i = 1; i < beam->node_count; i++)
        best = beam->nodes[i].cost < best->cost ? &beam->nodes[i] : best;
    for (uint32_t at = best->trail; at != NO_TRAIL; at = links[at].before)
        count++;
    g_array_set_size(code->ops, count);
    for (uint32_t at = best->trail; at != NO_TRAIL; at = links[at].before)
        g_array_index(code->ops, struct op, --count) = links[at].op;
    code->cost = best->cost + (int64_t)code->table->len * beam->rules->byte_weight;
}

static int64_t load_cost(const struct plan_rules *rules)
{
    const struct op ops[] = {op_immediate(OP_MOV, CPU_AX, 0), op_bare(OP_STOS, true, false)};
    return price_steady(rules->price, ops, 2, rules->byte_weight) -
           price_steady(rules->price, ops + 1, 1, rules->byte_weight);
}

struct beam_code beam_search(const GArray *plan, const struct plan_rules *rules, unsigned width)
{
    struct beam_code code = {g_array_new(FALSE, FALSE, sizeof(struct op)),
                             g_array_new(FALSE, FALSE, 1), 0, rules->odd};
    const struct plan_write *writes = (const void *)plan->data;
    for (size_t i = 0; i < plan->len; i++)
        for (unsigned at = 0; writes[i].kind == PLAN_COPY && at < plan_write_size(&writes[i]); at++)
            g_array_append_vals(code.table, &writes[i].cells[at].value, 1);

    unsigned room = width * OFFERS_PER_NODE, slot_bits = g_bit_storage(room) + 1;
    g_autoptr(GArray) links =
        g_array_set_size(g_array_new(FALSE, FALSE, sizeof(struct link)), NO_TRAIL + 1);
    g_autofree struct node *nodes = g_new0(struct node, width), *offers = g_new(struct node, room);
    g_autofree struct rank *ranks = g_new(struct rank, room);
    g_autofree uint32_t *slots = g_new0(uint32_t, 1U << slot_bits);
    struct beam beam = {.rules = rules,
                        .width = width,
                        .load_cost = load_cost(rules),
                        .links = links,
                        .nodes = nodes,
                        .node_count = 1,
                        .offers = offers,
                        .ranks = ranks,
                        .offer_room = room,
                        .slots = slots,
                        .slot_bits = slot_bits};
    search(&beam, writes, plan->len, code.table->len ? rules->free & ~(1U << CPU_SI) : rules->free);
    trace_best(&beam, &code);
    return code;
}

void beam_code_clear(struct beam_code *code)
{
    g_clear_pointer(&code->ops, g_array_unref);
    g_clear_pointer(&code->table, g_array_unref);
}
