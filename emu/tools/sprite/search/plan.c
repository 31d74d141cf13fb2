#include "emu/tools/sprite/search/plan.h"

enum { LEAST_REPEATS = 2, SLOPE_REPEATS = 8 };

/* Mean costs. Where there are two, they are at an even and an odd address. */
struct tariff {
    int64_t load[2];     /* of a byte, a word */
    int64_t store[2][2]; /* the same */
    int64_t mask[2][2];
    int64_t fill_start, fill_word[2];
    int64_t copy_start, copy_word[2];
};

/* The cheapest way from one cell to the end of its run. */
struct way {
    int64_t cost;
    enum plan_kind kind;
    unsigned size;
    int64_t copying; /* the least cost if a copy is under way here */
    unsigned copy_size;
    unsigned equal_words;
};

static void price_repeat(const struct plan_rules *rules, enum op_mnemonic mnemonic, int64_t *start,
                         int64_t word[2])
{
    for (int odd = 1; odd >= 0; odd--) {
        struct op ops[] = {op_immediate(OP_MOV, CPU_CX, 0), op_bare(mnemonic, true, odd)};
        ops[1].value = SLOPE_REPEATS;
        int64_t few = price_steady(rules->price, ops, 2, rules->byte_weight);
        ops[1].value++;
        word[odd] = price_steady(rules->price, ops, 2, rules->byte_weight) - few;
        *start = few - SLOPE_REPEATS * word[odd];
    }
}

static struct tariff make_tariff(const struct plan_rules *rules)
{
    struct tariff tariff;
    for (int wide = 0; wide < 2; wide++)
        for (int odd = 1; odd >= 0; odd--) {
            unsigned accumulator = wide ? CPU_AX : OP_AL;
            struct op store = op_bare(OP_STOS, wide, odd);
            struct op loaded[] = {op_immediate(OP_MOV, accumulator, 0), store};
            struct op masked[] = {op_make(OP_MOV, accumulator, OP_MEMORY),
                                  op_immediate(OP_AND, accumulator, 0x200),
                                  op_immediate(OP_OR, accumulator, 0x200), store};
            masked[0].odd = odd;
            tariff.store[wide][odd] = price_steady(rules->price, &store, 1, rules->byte_weight);
            tariff.mask[wide][odd] = price_steady(rules->price, masked, 4, rules->byte_weight);
            /* Registers save about a quarter of the loads. */
            tariff.load[wide] = (price_steady(rules->price, loaded, 2, rules->byte_weight) -
                                 tariff.store[wide][odd]) *
                                3 / 4;
        }
    price_repeat(rules, OP_REP_STOS, &tariff.fill_start, tariff.fill_word);
    price_repeat(rules, OP_REP_MOVS, &tariff.copy_start, tariff.copy_word);
    for (int odd = 0; odd < 2; odd++)
        tariff.copy_word[odd] += 2 * rules->byte_weight;
    return tariff;
}

static struct plan_write make_write(const struct layout_cell *cells, bool wide)
{
    struct plan_write write = {.wide = wide,
                               .planes = cells->planes,
                               .offset = cells->offset,
                               .value = cells->value | (wide ? cells[1].value << 8 : 0),
                               .keep = cells->keep | (wide ? cells[1].keep << 8 : 0),
                               .count = 1,
                               .cells = cells};
    write.kind = write.keep ? PLAN_MASK : PLAN_STORE;
    return write;
}

static bool same_store(struct plan_write a, struct plan_write b)
{
    return !a.keep && !b.keep && a.value == b.value;
}

static void offer(struct way *way, enum plan_kind kind, unsigned size, int64_t cost)
{
    cost += way[size].cost;
    if (cost < way->cost) {
        way->cost = cost;
        way->kind = kind;
        way->size = size;
    }
}

static void offer_repeats(struct way *way, const struct tariff *tariff,
                          const struct plan_rules *rules, bool odd)
{
    bool has_counter = rules->free >> CPU_CX & 1 || rules->byte_weight > 1;
    if (has_counter && way->equal_words >= LEAST_REPEATS)
        offer(way, PLAN_FILL, 2 * way->equal_words,
              tariff->load[1] + tariff->fill_start + way->equal_words * tariff->fill_word[odd]);
    if (!has_counter || !rules->tables)
        return;
    bool goes_on = way[2].copying < way[2].cost;
    way->copy_size = 2 + (goes_on ? way[2].copy_size : 0);
    way->copying = tariff->copy_word[odd] + (goes_on ? way[2].copying : way[2].cost);
    offer(way, PLAN_COPY, way->copy_size,
          tariff->copy_start + way->copying - way[way->copy_size].cost);
}

static void find_ways(struct way *ways, const struct layout_cell *cells, unsigned length,
                      const struct tariff *tariff, const struct plan_rules *rules)
{
    ways[length] = (struct way){.copying = INT64_MAX};
    for (unsigned at = length; at-- > 0;) {
        struct way *way = &ways[at];
        bool odd = (cells[at].offset + rules->odd) & 1;
        *way = (struct way){.cost = INT64_MAX, .copying = INT64_MAX};
        for (int wide = at + 1 < length; wide >= 0; wide--) {
            struct plan_write write = make_write(cells + at, wide);
            bool loaded = at >= 2 && same_store(write, make_write(cells + at - 2, wide));
            offer(way, write.kind, 1 + wide,
                  write.keep ? tariff->mask[wide][odd]
                             : tariff->store[wide][odd] + (loaded ? 0 : tariff->load[wide]));
            if (!wide || write.keep)
                continue;
            bool again = at + 3 < length && same_store(write, make_write(cells + at + 2, true));
            way->equal_words = 1 + (again ? way[2].equal_words : 0);
            offer_repeats(way, tariff, rules, odd);
        }
    }
}

static void cut_cheaply(GArray *writes, const struct layout_cell *cells, unsigned length,
                        const struct tariff *tariff, const struct plan_rules *rules)
{
    g_autofree struct way *ways = g_new(struct way, length + 1);
    find_ways(ways, cells, length, tariff, rules);
    for (unsigned at = 0; at < length; at += ways[at].size) {
        struct plan_write write = make_write(cells + at, ways[at].size > 1);
        write.kind = ways[at].kind;
        write.count = ways[at].size >> write.wide;
        g_array_append_val(writes, write);
    }
}

static void cut_in_pairs(GArray *writes, const struct layout_cell *cells, unsigned length)
{
    for (unsigned at = 0; at < length; at += 2) {
        struct plan_write write = make_write(cells + at, at + 1 < length);
        g_array_append_val(writes, write);
    }
}

/* Turns the stretches of word stores among `writes` from `first` on into pushes, where that pays
 * for the steps of DI that the rest of the run then needs. */
static void choose_pushes(GArray *writes, unsigned first, const struct plan_rules *rules)
{
    struct plan_write *all = (struct plan_write *)(void *)writes->data;
    for (unsigned end; first < writes->len; first = end + 1) {
        for (end = first; end < writes->len && all[end].kind == PLAN_STORE && all[end].wide;)
            end++;
        if (end == first)
            continue;
        unsigned edges = (first && all[first - 1].offset + plan_write_size(&all[first - 1]) ==
                                       all[first].offset) +
                         (end < writes->len);
        if (end - first >= edges * rules->push_ratio)
            for (unsigned i = first; i < end; i++)
                all[i].kind = PLAN_PUSH;
    }
}

/* Pushes go from the highest address down. */
static int compare_writes(const void *left, const void *right)
{
    const struct plan_write *a = left, *b = right;
    bool a_pushed = a->kind == PLAN_PUSH, b_pushed = b->kind == PLAN_PUSH;
    if (a_pushed != b_pushed)
        return a_pushed - b_pushed;
    if (a->planes != b->planes)
        return a->planes - b->planes;
    return a_pushed ? b->offset - a->offset : a->offset - b->offset;
}

GArray *plan_make(const GArray *cells, const struct plan_rules *rules)
{
    GArray *plan = g_array_new(FALSE, FALSE, sizeof(struct plan_write));
    struct tariff tariff = make_tariff(rules);
    for (unsigned first = 0, length; first < cells->len; first += length) {
        const struct layout_cell *run = &g_array_index(cells, struct layout_cell, first);
        unsigned first_write = plan->len;
        length = layout_run_length(cells, first);
        if (rules->features & PLAN_PEEPHOLES)
            cut_cheaply(plan, run, length, &tariff, rules);
        else
            cut_in_pairs(plan, run, length);
        if (rules->push_ratio)
            choose_pushes(plan, first_write, rules);
    }
    g_array_sort(plan, compare_writes);
    return plan;
}
