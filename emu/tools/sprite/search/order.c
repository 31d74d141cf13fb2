/* The order of runs, as a travelling salesman's path. Any step of a pointer is one ADD, so what
 * sets two runs near each other is mostly the values that they share. */
#include <string.h>

#include "emu/tools/sprite/search/plan.h"

enum {
    GROUP_SIZE = 96,  /* runs are ordered this many at a time, which keeps the time linear */
    NEAR_WRITES = 16, /* a value in a register seldom outlives this many others */
    LONGEST_MOVE = 3,
    MOST_PASSES = 8,
    NOISE = PRICE_CLOCK / 4,
    OUTSIDE = GROUP_SIZE, /* before the first run and after the last */
};

/* Writes that follow each other with no step of the pointer. */
struct run {
    const struct plan_write *first;
    unsigned count;
};

struct tour {
    unsigned count;
    uint8_t path[GROUP_SIZE + 2]; /* begins and ends OUTSIDE */
    int gain[GROUP_SIZE + 1][GROUP_SIZE + 1];
};

static int step_between(const struct plan_write *last, const struct plan_write *next)
{
    return next->kind == PLAN_PUSH ? next->offset + 2 - last->offset
                                   : next->offset - last->offset - (int)plan_write_size(last);
}

static int step_gain(uint16_t step)
{
    return step == 1 ? 2 * PRICE_CLOCK : op_fits_byte(step) ? PRICE_CLOCK / 2 : 0;
}

/* What is saved because AX still holds the last run's last value. */
static int accumulator_gain(const struct plan_write *last, const struct plan_write *next)
{
    bool low = (uint8_t)last->value == (uint8_t)next->value;
    bool high = last->wide && next->wide && last->value >> 8 == next->value >> 8;
    if (last->kind == PLAN_MASK || next->kind == PLAN_MASK)
        return 0;
    if (!next->wide)
        return low ? 3 * PRICE_CLOCK : 0;
    return low && high ? 4 * PRICE_CLOCK : low || high ? 3 * PRICE_CLOCK / 2 : 0;
}

/* What is saved on a word that one of the last `count` writes had too, whole or by halves. */
static int register_gain(const struct plan_write *last, unsigned count, unsigned distance,
                         const struct plan_write *write)
{
    int best = 0;
    for (unsigned back = 0; back < count && back + distance < NEAR_WRITES; back++) {
        uint16_t differs = (last - back)->value ^ write->value;
        int gain = !differs ? 4 : !(differs & 0xFF) || !(differs >> 8) ? 1 : 0;
        best = MAX(best, gain * PRICE_CLOCK * (int)(NEAR_WRITES - back - distance) / NEAR_WRITES);
    }
    return write->kind == PLAN_PUSH ? best : best / 4;
}

static int link_gain(struct run from, struct run to)
{
    const struct plan_write *last = from.first + from.count - 1, *next = to.first;
    int gain = step_gain(step_between(last, next)) +
               (next->kind == PLAN_PUSH ? 0 : accumulator_gain(last, next));
    for (unsigned i = 0; i < to.count && i < NEAR_WRITES; i++)
        if (next[i].wide)
            gain += register_gain(last, from.count, i, &next[i]);
    return gain;
}

/* Moves the `length` runs at `at` to where they gain most. Returns whether they moved. */
static bool move_stretch(struct tour *tour, unsigned at, unsigned length)
{
    uint8_t *path = tour->path, stretch[LONGEST_MOVE];
    unsigned head = path[at], tail = path[at + length - 1], place = at - 1;
    int best = tour->gain[path[at - 1]][head] + tour->gain[tail][path[at + length]] -
               tour->gain[path[at - 1]][path[at + length]];
    for (unsigned after = 0; after <= tour->count; after++) {
        int gain = tour->gain[path[after]][head] + tour->gain[tail][path[after + 1]] -
                   tour->gain[path[after]][path[after + 1]];
        if ((after + 1 < at || after >= at + length) && gain > best) {
            best = gain;
            place = after;
        }
    }
    if (place == at - 1)
        return false;
    memcpy(stretch, path + at, length);
    if (place < at)
        memmove(path + place + 1 + length, path + place + 1, at - place - 1);
    else
        memmove(path + at, path + at + length, place + 1 - at - length);
    memcpy(path + place + 1 - (place < at ? 0 : length), stretch, length);
    return true;
}

static void start_greedily(struct tour *tour, unsigned first)
{
    uint8_t *path = tour->path;
    path[0] = path[tour->count + 1] = OUTSIDE;
    for (unsigned i = 0; i < tour->count; i++)
        path[i + 1] = (first + i) % tour->count;
    for (unsigned at = 2; at < tour->count; at++)
        for (unsigned other = at + 1; other <= tour->count; other++)
            if (tour->gain[path[at - 1]][path[other]] > tour->gain[path[at - 1]][path[at]]) {
                uint8_t run = path[at];
                path[at] = path[other];
                path[other] = run;
            }
}

/* Appends the runs to `plan`, in the best order that it finds. */
static void order_group(GArray *plan, const struct run *runs, unsigned count, GRand *chance)
{
    g_autofree struct tour *tour = g_new0(struct tour, 1);
    tour->count = count;
    for (unsigned from = 0; from < count; from++)
        for (unsigned to = 0; to < count; to++)
            tour->gain[from][to] =
                link_gain(runs[from], runs[to]) + (int)(g_rand_int(chance) % NOISE);
    start_greedily(tour, g_rand_int(chance) % count);
    bool moved = true;
    for (unsigned pass = 0; moved && pass < MOST_PASSES; pass++) {
        moved = false;
        for (unsigned length = 1; length <= LONGEST_MOVE; length++)
            for (unsigned at = 1; at + length <= count + 1; at++)
                moved |= move_stretch(tour, at, length);
    }
    for (unsigned i = 1; i <= count; i++)
        g_array_append_vals(plan, runs[tour->path[i]].first, runs[tour->path[i]].count);
}

static bool same_group(const struct plan_write *a, const struct plan_write *b)
{
    return a->planes == b->planes && (a->kind == PLAN_PUSH) == (b->kind == PLAN_PUSH);
}

void plan_reorder(GArray *plan, unsigned seed)
{
    g_autoptr(GRand) chance = g_rand_new_with_seed(seed);
    size_t length;
    g_autofree struct plan_write *writes = g_array_steal(plan, &length);
    struct run runs[GROUP_SIZE];
    unsigned count = 0;
    for (size_t first = 0, i = 0; i < length; i++) {
        bool group_ends = i + 1 == length || !same_group(&writes[i], &writes[i + 1]);
        if (!group_ends && step_between(&writes[i], &writes[i + 1]) == 0)
            continue;
        runs[count++] = (struct run){writes + first, i + 1 - first};
        first = i + 1;
        if (group_ends || count == GROUP_SIZE) {
            order_group(plan, runs, count, chance);
            count = 0;
        }
    }
}
