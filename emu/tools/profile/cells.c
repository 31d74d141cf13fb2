#include "emu/tools/profile/cells.h"

#include "emu/target/idioms.h"

static guint hash_pair(const void *first, uintptr_t second)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return (guint)((((uintptr_t)first * golden_ratio + second) * golden_ratio) >> 32);
}

static guint hash_context(const void *key)
{
    const struct context *context = key;
    return hash_pair(context->base, (uintptr_t)context->site) + context->target + context->function;
}

static gboolean same_context(const void *one, const void *other)
{
    const struct context *a = one, *b = other;
    return a->base == b->base && a->site == b->site && a->target == b->target &&
           a->function == b->function && a->kind == b->kind && a->vector == b->vector;
}

static guint hash_cell(const void *key)
{
    const struct cell *cell = key;
    return hash_pair(cell->context, cell->address);
}

static gboolean same_cell(const void *one, const void *other)
{
    const struct cell *a = one, *b = other;
    return a->context == b->context && a->address == b->address;
}

static guint hash_edge(const void *key)
{
    const struct edge *edge = key;
    return hash_pair(edge->from, (uintptr_t)edge->to);
}

static gboolean same_edge(const void *one, const void *other)
{
    const struct edge *a = one, *b = other;
    return a->from == b->from && a->to == b->to && a->call == b->call;
}

void tally_init(struct tally *tally, const struct machine *machine)
{
    *tally = (struct tally){
        .machine = machine,
        .site_at = g_new0(struct site *, CPU_ADDRESS_SPACE),
        .sites = g_ptr_array_new_with_free_func(g_free),
        .cells = g_ptr_array_new_with_free_func(g_free),
        .edges = g_ptr_array_new_with_free_func(g_free),
        .context_set = g_hash_table_new_full(hash_context, same_context, g_free, NULL),
        .cell_set = g_hash_table_new(hash_cell, same_cell),
        .edge_set = g_hash_table_new(hash_edge, same_edge),
        .program = {.target = UINT32_MAX},
        .overflow = {.target = UINT32_MAX},
        .no_cell = {.address = UINT32_MAX},
        .no_edge = {.to = &tally->no_cell},
    };
}

void tally_clear(struct tally *tally)
{
    g_hash_table_unref(tally->context_set);
    g_hash_table_unref(tally->cell_set);
    g_hash_table_unref(tally->edge_set);
    g_ptr_array_unref(tally->sites);
    g_ptr_array_unref(tally->cells);
    g_ptr_array_unref(tally->edges);
    g_free(tally->site_at);
}

struct site *tally_new_site(struct tally *tally, uint32_t address)
{
    struct site *site = g_new0(struct site, 1);
    site->address = site->reader.address = address;
    site->cs = cpu_segment(machine_cpu(tally->machine), CPU_CS);
    if (address - machine_linear(site->cs, 0) > UINT16_MAX)
        site->cs = (uint16_t)MIN(address >> 4, UINT16_MAX);
    machine_read(tally->machine, address, site->code, sizeof site->code);
    site->copies_bytes = idiom_copies_bytes(site->code, sizeof site->code);
    g_ptr_array_add(tally->sites, site);
    return tally->site_at[address] = site;
}

static bool is_full(struct tally *tally)
{
    tally->overflowed |= tally->cells->len >= TALLY_MAX_CELLS;
    return tally->overflowed;
}

struct cell *tally_cell(struct tally *tally, const struct context *context, uint32_t address,
                        const struct cell *from)
{
    struct cell key = {.context = context, .address = address};
    struct cell *cell = g_hash_table_lookup(tally->cell_set, &key);
    if (!cell && is_full(tally)) {
        key.context = &tally->overflow;
        cell = g_hash_table_lookup(tally->cell_set, &key);
    }
    if (cell)
        return cell;
    key.next = &tally->no_cell;
    key.edge = &tally->no_edge;
    key.site = tally_site(tally, address);
    key.from = from && from->context == key.context ? from : NULL;
    key.index = tally->cells->len;
    cell = g_memdup2(&key, sizeof key);
    g_ptr_array_add(tally->cells, cell);
    g_hash_table_add(tally->cell_set, cell);
    return cell;
}

static void note_jump(const struct site *from, struct site *to)
{
    to->jumped_to = true;
    to->jumped_to_always |= !idiom_is_conditional(from->code, sizeof from->code);
    uint32_t *bound = from->address < to->address ? &to->jump_below : &to->jump_above;
    *bound = MAX(*bound, from->address);
}

struct edge *tally_edge(struct tally *tally, const struct cell *from, struct cell *to, bool call)
{
    struct edge key = {.from = from, .to = to, .call = call};
    struct edge *edge = g_hash_table_lookup(tally->edge_set, &key);
    if (edge)
        return edge;
    if (tally->edges->len >= TALLY_MAX_EDGES) {
        tally->overflowed = true;
        tally->spare_edge = key;
        return &tally->spare_edge;
    }
    if (!call)
        note_jump(from->site, to->site);
    key.spins = !call && to->address <= from->address &&
                idiom_spins(to->site->code, SITE_CODE_SIZE, from->address - to->address);
    edge = g_memdup2(&key, sizeof key);
    g_ptr_array_add(tally->edges, edge);
    g_hash_table_add(tally->edge_set, edge);
    return edge;
}

static bool is_running(const struct context *context, uint32_t target)
{
    while (context && context->target != target)
        context = context->base;
    return context != NULL;
}

/* Recursive calls hang from the last context that was not recursive. That bounds their number, and
 * the same routines lie above each of them however deep it is, which keeps total clocks exact. */
const struct context *tally_context(struct tally *tally, const struct context *current,
                                    const struct cell *caller, const struct call_frame *frame,
                                    int function)
{
    struct context key = {.target = frame->target,
                          .function = (int16_t)function,
                          .kind = frame->kind,
                          .vector = frame->vector,
                          .in_interrupt = true};
    if (frame->kind != CALL_KIND_HARDWARE) {
        key.recursive = is_running(current, frame->target);
        key.base = key.recursive && current->recursive ? current->base : current;
        key.site = caller->site;
        key.caller = caller;
        key.in_interrupt = current->in_interrupt;
    }
    struct context *context = g_hash_table_lookup(tally->context_set, &key);
    if (context)
        return context;
    if (is_full(tally))
        return &tally->overflow;
    context = g_memdup2(&key, sizeof key);
    g_hash_table_add(tally->context_set, context);
    return context;
}
