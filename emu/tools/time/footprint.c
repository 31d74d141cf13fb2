#include "emu/tools/time/footprint.h"

#include <stdlib.h>

#include "emu/machine/bda.h"

enum {
    STACK_WATCHED = 0x600, /* leaves room for a buffer of 64,000 bytes at offset 0 */
    /* SP may drop this far at once for a frame. Further off, it is taken to point at a buffer. */
    LARGEST_FRAME = 256,
    WORD = 2,
    PSP_SAVED_STACK = 0x2E, /* SS:SP at the last call of DOS */
};

/* ---- Pieces ---- */

static void add_slots(struct footprint *footprint)
{
    const struct routine *routine = footprint->stopwatch->routine;
    for (size_t i = 0; i < routine->settings.count; i++) {
        const struct setting *setting = &routine->settings.all[i];
        g_autofree char *name = setting_name(setting);
        uint32_t address = target_linear(&footprint->stopwatch->target, setting->offset);
        struct piece piece = {{address, SETTING_SLOT_SIZE},
                              .data = true,
                              .label = source_find_symbol(routine->source, name, NULL),
                              .label_address = address};
        if (setting->created && piece.label)
            g_array_append_val(footprint->pieces, piece);
    }
}

static void add_image(struct footprint *footprint)
{
    const struct routine *routine = footprint->stopwatch->routine;
    uint32_t base = target_linear(&footprint->stopwatch->target, 0);
    struct piece *last = NULL;
    unsigned unlabelled = 0;
    uint32_t first = routine->is_exe ? source_header_size(routine->source) : 0;
    for (uint32_t offset = first; offset < routine->image->len; offset++) {
        const struct source_span *span = source_span_at(routine->source, offset);
        struct piece piece = {{base + offset, 1},
                              .data = span && span->data,
                              .label =
                                  source_label_before(routine->source, offset, SOURCE_LOCAL_LABEL)};
        bool same_label = last && last->label == piece.label;
        if (same_label && last->data == piece.data) {
            last->extent.size++;
            continue;
        }
        piece.label_address = piece.label ? base + piece.label->offset : 0;
        piece.number = !piece.label ? unlabelled++ : same_label ? last->number + 1 : 0;
        g_array_append_val(footprint->pieces, piece);
        last = &g_array_index(footprint->pieces, struct piece, footprint->pieces->len - 1);
    }
}

static int locate(const void *key, const void *item)
{
    uint32_t address = *(const uint32_t *)key;
    struct extent extent = ((const struct piece *)item)->extent;
    return address < extent.start ? -1 : !extent_has(extent, address);
}

static int by_address(const void *one, const void *other)
{
    return locate(&((const struct piece *)one)->extent.start, other);
}

struct piece *footprint_piece_at(const struct footprint *footprint, uint32_t address)
{
    const GArray *pieces = footprint->pieces;
    return pieces->len ? bsearch(&address, pieces->data, pieces->len, sizeof(struct piece), locate)
                       : NULL;
}

char *footprint_name(const struct footprint *footprint, uint32_t address)
{
    const struct piece *piece = footprint_piece_at(footprint, address);
    if (piece && piece->label && !g_str_has_prefix(piece->label->name, ROUTINE_END_LABEL)) {
        uint32_t offset = address - piece->label_address;
        return offset ? g_strdup_printf("%s+%u", piece->label->name, offset)
                      : g_strdup(piece->label->name);
    }
    uint32_t offset = address - machine_linear(DOS_PSP_SEGMENT, 0);
    if (offset < TARGET_SEGMENT_SIZE && !footprint->stopwatch->routine->is_exe)
        return g_strdup_printf("CS:%04X", offset);
    return g_strdup_printf("%04X:%04X", address / TARGET_SEGMENT_SIZE << 12,
                           address % TARGET_SEGMENT_SIZE);
}

/* ---- Writes ---- */

static void note(struct footprint *footprint, uint32_t address, enum footprint_write kind)
{
    if (address >= MACHINE_RAM_SIZE)
        return;
    if (footprint->writes[address] == FOOTPRINT_UNWRITTEN)
        g_array_append_val(footprint->addresses, address);
    footprint->writes[address] = kind;
}

static uint32_t stack_top(const struct footprint *footprint)
{
    const struct cpu *cpu = machine_cpu(footprint->stopwatch->target.machine);
    uint16_t sp = (uint16_t)cpu_register(cpu, CPU_SP);
    return machine_linear(cpu_segment(cpu, CPU_SS), 0) + (sp ? sp : TARGET_SEGMENT_SIZE);
}

/* SP moves after an instruction's pushes, each of which lands just below the one before. */
static bool is_on_stack(struct footprint *footprint, const struct machine_access *access)
{
    const struct machine *machine = footprint->stopwatch->target.machine;
    uint32_t top = stack_top(footprint);
    if (!extent_has(footprint->scratch[0], access->address) ||
        top + LARGEST_FRAME < footprint->stack_low)
        return false;
    bool goes_on = access->instruction == footprint->pusher && top == footprint->push_top;
    uint32_t low = goes_on ? footprint->push_low : top;
    unsigned widest = machine_current_type(machine)->cpu.model >= CPU_386 ? 2 * WORD : WORD;
    if (access->address + widest < low || access->address + LARGEST_FRAME < footprint->stack_low)
        return false;
    footprint->pusher = access->instruction;
    footprint->push_top = top;
    footprint->push_low = MIN(low, access->address);
    footprint->stack_low = MIN(footprint->stack_low, footprint->push_low);
    return true;
}

static bool is_rom_variable(const struct footprint *footprint, uint32_t address)
{
    for (size_t i = 1; i < FOOTPRINT_SCRATCH_AREAS; i++)
        if (extent_has(footprint->scratch[i], address))
            return true;
    return false;
}

static void take_write(void *context, const struct machine_access *access)
{
    struct footprint *footprint = context;
    bool leftover = is_on_stack(footprint, access) || (machine_in_rom(access->instruction) &&
                                                       is_rom_variable(footprint, access->address));
    note(footprint, access->address, leftover ? FOOTPRINT_LEFTOVER : FOOTPRINT_STORED);
}

/* DOS returns its flags and registers by writing them into its frame on the stack. */
static void take_dos_write(void *context, uint32_t address, G_GNUC_UNUSED const uint8_t *bytes,
                           size_t size)
{
    struct footprint *footprint = context;
    uint32_t top = stack_top(footprint);
    for (uint32_t at = address; at < address + size; at++) {
        bool in_frame = at >= top && extent_has(footprint->scratch[0], at) &&
                        footprint->writes[at] == FOOTPRINT_LEFTOVER;
        if (!in_frame)
            note(footprint, at,
                 is_rom_variable(footprint, at) ? FOOTPRINT_LEFTOVER : FOOTPRINT_STORED);
    }
}

void footprint_begin(struct footprint *footprint)
{
    for (unsigned i = 0; i < footprint->addresses->len; i++)
        footprint->writes[g_array_index(footprint->addresses, uint32_t, i)] = FOOTPRINT_UNWRITTEN;
    g_array_set_size(footprint->addresses, 0);
    footprint->stack_low = footprint->scratch[0].start + footprint->scratch[0].size;
    footprint->push_top = 0;
}

/* What is still on the stack is a result, unless the run ended inside DOS. */
void footprint_end(struct footprint *footprint)
{
    if (machine_exit_code(footprint->stopwatch->target.machine) >= 0)
        return;
    for (uint32_t at = stack_top(footprint); extent_has(footprint->scratch[0], at); at++)
        if (footprint->writes[at] == FOOTPRINT_LEFTOVER)
            footprint->writes[at] = FOOTPRINT_STORED;
}

void footprint_watch(struct footprint *footprint, struct extent extent)
{
    machine_mark(footprint->stopwatch->target.machine, &footprint->hooks, extent.start, extent.size,
                 MACHINE_WATCH_WRITE);
}

void footprint_unwatch(struct footprint *footprint, struct extent extent)
{
    machine_unmark(footprint->stopwatch->target.machine, &footprint->hooks, extent.start,
                   extent.size);
}

/* ---- Life ---- */

void footprint_init(struct footprint *footprint, struct stopwatch *stopwatch)
{
    *footprint = (struct footprint){
        .stopwatch = stopwatch,
        .pieces = g_array_new(false, false, sizeof(struct piece)),
        .scratch = {[1] = {BDA_MOTOR_COUNT, 1},
                    {BDA_TICKS, BDA_MIDNIGHT + 1 - BDA_TICKS},
                    {machine_linear(DOS_PSP_SEGMENT, PSP_SAVED_STACK), 2 * WORD},
                    {BDA_END, machine_linear(DOS_PSP_SEGMENT, 0) - BDA_END}},
        .writes = g_malloc0(MACHINE_RAM_SIZE),
        .addresses = g_array_new(false, false, sizeof(uint32_t)),
        .hooks = {.context = footprint, .watched = take_write, .dos_write = take_dos_write},
    };
    uint32_t top = MIN(stack_top(footprint), MACHINE_RAM_SIZE), size = MIN(top, STACK_WATCHED);
    footprint->scratch[0] = (struct extent){top - size, size};
    add_slots(footprint);
    add_image(footprint);
    g_array_sort(footprint->pieces, by_address);
    machine_add_hooks(stopwatch->target.machine, &footprint->hooks);
}

void footprint_clear(struct footprint *footprint)
{
    machine_remove_hooks(footprint->stopwatch->target.machine, &footprint->hooks);
    g_array_unref(footprint->pieces);
    g_array_unref(footprint->addresses);
    g_free(footprint->writes);
}
