#include "emu/tools/sprite/search/search.h"

enum {
    USUAL_CELLS = 1024, /* larger frames get a narrower beam and fewer orders */
    LEAST_WIDTH = 2,
    TRIAL_WIDTH = 4,
};

/* A way to lay the frame out and cut it into writes. */
struct attempt {
    struct layout layout;
    struct plan_rules rules;
    unsigned order; /* a seed; 0 is from the top down */
    int64_t cost;
};

enum cpu_register search_stash(const struct sprite_options *options)
{
    return options->keep >> CPU_BP & 1 ? CPU_SI : CPU_BP;
}

static struct plan_rules make_rules(const struct search *search, bool odd)
{
    const struct sprite_options *options = search->options;
    unsigned taken = (options->keep & ~(1U << CPU_AX)) | 1U << CPU_SP;
    if (surface_has_ports(options))
        taken |= 1U << CPU_DX;
    return (struct plan_rules){.price = search->price,
                               .features = search->features,
                               .byte_weight = search->byte_weight,
                               .free = ((1U << CPU_REGISTER_COUNT) - 1) & ~taken,
                               .odd = odd,
                               .stash = search_stash(options),
                               .tables = !search->pushes &&
                                         (!(taken >> CPU_SI & 1) || search->byte_weight > 1),
                               .push_ratio = search->pushes ? 2 : 0};
}

static struct beam_code run(const struct attempt *attempt, unsigned width)
{
    g_autoptr(GArray) cells = layout_cells(&attempt->layout);
    g_autoptr(GArray) plan = plan_make(cells, &attempt->rules);
    if (attempt->order)
        plan_reorder(plan, attempt->order);
    return beam_search(plan, &attempt->rules, width);
}

/* Puts `other` in the place of `best` if a narrow beam finds it cheaper. */
static void try_attempt(struct attempt *best, struct attempt other, unsigned width)
{
    g_auto(BeamCode) code = run(&other, width);
    other.cost = code.cost;
    if (other.cost < best->cost)
        *best = other;
}

static void try_layouts(const struct search *search, struct attempt *best, unsigned width)
{
    bool merges = surface_has_ports(search->options) && search->features & PLAN_ORDER;
    struct attempt other = *best;
    for (int pad = 0; pad <= (search->plain && search->features & PLAN_PEEPHOLES); pad++)
        for (enum layout_merge merge = 0; merge < (merges ? LAYOUT_MERGES : 1); merge++) {
            other.layout.pad = pad;
            other.layout.merge = merge;
            try_attempt(best, other, width);
        }
}

static void try_orders(const struct search *search, struct attempt *best, unsigned count,
                       unsigned width)
{
    for (unsigned order = 1; order <= count; order++) {
        struct attempt other = *best;
        other.order = order;
        if (search->pushes && order > 1)
            other.rules.push_ratio = 2 + order % 2;
        try_attempt(best, other, width);
    }
}

struct beam_code search_code(const struct search *search, struct layout layout)
{
    const struct sprite_options *options = search->options;
    layout.options = options;
    layout.plain = search->plain;
    layout.blanket = search->features & PLAN_ALWAYS_MASK;
    struct attempt best = {layout, make_rules(search, layout.odd), 0, INT64_MAX};
    if (!(search->features & (PLAN_BREADTH | PLAN_ORDER)))
        return run(&best, 1);

    /* The phases of a frame share the effort. */
    g_autoptr(GArray) cells = layout_cells(&layout);
    unsigned size = MAX(cells->len * MAX(options->shifts / 2, 1), USUAL_CELLS);
    unsigned width = MAX((8U << options->effort) * USUAL_CELLS / size, LEAST_WIDTH);
    unsigned orders = MAX(options->effort * options->effort * USUAL_CELLS / size, 1);
    try_layouts(search, &best, MIN(width, TRIAL_WIDTH));
    if (search->features & PLAN_ORDER)
        try_orders(search, &best, orders << search->pushes, MIN(width, TRIAL_WIDTH));
    return run(&best, search->features & PLAN_BREADTH ? width : 1);
}
