/* Whether two routines did the same. Each has its own code, stack and addresses for variables, so
 * those are left out of memory, and variables are compared by name. */
#include <string.h>

#include "emu/tools/time/stopwatch.h"

enum {
    SCREEN_WIDTH = 320,
    SCREEN_SIZE = 64000,
    VECTORS_SIZE = 0x400,
    SEGMENT_SIZE = 0x10000,
    BLOCK = 4096,
    BYTE_BITS = 8,
    STACK_DEPTH_IGNORED = SEGMENT_SIZE - SCREEN_SIZE, /* leaves room for a buffer at offset 0 */
};

static char *find_pixel(const struct stopwatch *a, const struct stopwatch *b)
{
    for (unsigned offset = 0; offset < SCREEN_SIZE; offset++)
        if (machine_peek(a->target.machine, MACHINE_VIDEO_START + offset) !=
            machine_peek(b->target.machine, MACHINE_VIDEO_START + offset))
            return g_strdup_printf("pixel %u,%u", offset % SCREEN_WIDTH, offset / SCREEN_WIDTH);
    return NULL;
}

char *stopwatch_compare_screens(const struct stopwatch *a, const struct stopwatch *b)
{
    const struct vga *first = machine_vga(a->target.machine);
    const struct vga *second = machine_vga(b->target.machine);
    if (memcmp(first->registers[VGA_CRTC], second->registers[VGA_CRTC], VGA_GROUP_SIZE) != 0)
        return g_strdup("the CRT controller");
    if (memcmp(first->memory, second->memory, sizeof first->memory) != 0) {
        char *pixel = first->access.linear && second->access.linear ? find_pixel(a, b) : NULL;
        return pixel ? pixel : g_strdup("video memory");
    }
    for (unsigned color = 0; color < VGA_COLORS; color++)
        if (vga_dac_color(first, (uint8_t)color) != vga_dac_color(second, (uint8_t)color))
            return g_strdup_printf("colour %u of the palette", color);
    return NULL;
}

static bool is_private(const struct stopwatch *stopwatch, uint32_t address)
{
    uint32_t offset = address - machine_linear(DOS_PSP_SEGMENT, 0);
    return address - target_linear(&stopwatch->target, 0) < stopwatch->routine->image->len ||
           offset - stopwatch->routine->slots < SETTING_SLOTS_SIZE ||
           offset - (SEGMENT_SIZE - STACK_DEPTH_IGNORED) < STACK_DEPTH_IGNORED;
}

static char *compare_range(const struct stopwatch *a, const struct stopwatch *b, uint32_t start,
                           uint32_t end)
{
    const uint8_t *first = machine_ram(a->target.machine);
    const uint8_t *second = machine_ram(b->target.machine);
    for (uint32_t block = start; block < end; block += BLOCK) {
        uint32_t size = MIN(BLOCK, end - block);
        if (memcmp(first + block, second + block, size) == 0)
            continue;
        for (uint32_t address = block; address < block + size; address++) {
            if (first[address] == second[address] || is_private(a, address) ||
                is_private(b, address))
                continue;
            uint32_t offset = address - machine_linear(DOS_PSP_SEGMENT, 0);
            if (offset < SEGMENT_SIZE)
                return g_strdup_printf("CS:%04X", offset);
            return g_strdup_printf("%04X:%04X", address / SEGMENT_SIZE << 12,
                                   address % SEGMENT_SIZE);
        }
    }
    return NULL;
}

static const uint8_t *in_segment(const struct stopwatch *stopwatch, uint32_t address)
{
    return machine_ram(stopwatch->target.machine) +
           machine_linear(DOS_PSP_SEGMENT, (uint16_t)address);
}

static char *compare_settings(const struct stopwatch *a, const struct stopwatch *b)
{
    for (size_t i = 0; i < a->routine->settings.count; i++) {
        const struct setting *first = &a->routine->settings.all[i];
        const struct setting *second = &b->routine->settings.all[i];
        if (!first->which && !second->which && !first->label &&
            memcmp(in_segment(a, first->address), in_segment(b, second->address),
                   MIN(first->bits, second->bits) / BYTE_BITS) != 0)
            return setting_name(first);
    }
    return NULL;
}

/* The bytes of data from a label up to the next label or instruction. */
static uint32_t variable_size(const struct routine *routine, const struct source_symbol *label)
{
    uint32_t end = label->offset;
    for (const struct source_span *span;
         (span = source_span_at(routine->source, end)) && span->data;
         end = span->offset + span->size)
        if (source_label_before(routine->source, end, SOURCE_LABEL)->offset != label->offset)
            break;
    return MIN(end, MAX(routine->image->len, label->offset)) - label->offset;
}

struct pair {
    const char *name;
    uint32_t first, second; /* offsets */
    uint32_t size;
};

GArray *stopwatch_pair_variables(const struct stopwatch *a, const struct stopwatch *b)
{
    GArray *pairs = g_array_new(false, false, sizeof(struct pair));
    size_t count = 0;
    const struct source_symbol *labels = source_symbols(a->routine->source, &count);
    for (size_t i = 0; i < count; i++) {
        const struct source_symbol *first = &labels[i];
        uint32_t size = first->kind == SOURCE_LABEL ? variable_size(a->routine, first) : 0;
        const struct source_symbol *second =
            size ? source_find_symbol(b->routine->source, first->name, NULL) : NULL;
        if (!second || second->kind != SOURCE_LABEL)
            continue;
        struct pair pair = {first->name, first->offset, second->offset,
                            MIN(size, variable_size(b->routine, second))};
        if (pair.size > 0)
            g_array_append_val(pairs, pair);
    }
    return pairs;
}

/* Data that neither routine changed is no result, though a table of addresses would differ. */
static char *compare_variables(const struct stopwatch *a, const struct stopwatch *b,
                               const GArray *pairs)
{
    for (unsigned i = 0; i < pairs->len; i++) {
        const struct pair *pair = &g_array_index(pairs, struct pair, i);
        const uint8_t *first =
            machine_ram(a->target.machine) + target_linear(&a->target, 0) + pair->first;
        const uint8_t *second =
            machine_ram(b->target.machine) + target_linear(&b->target, 0) + pair->second;
        if (memcmp(first, second, pair->size) != 0 &&
            (memcmp(first, a->routine->image->data + pair->first, pair->size) != 0 ||
             memcmp(second, b->routine->image->data + pair->second, pair->size) != 0))
            return g_strdup(pair->name);
    }
    return NULL;
}

char *stopwatch_compare_memory(const struct stopwatch *a, const struct stopwatch *b,
                               const GArray *pairs)
{
    char *difference = compare_settings(a, b);
    if (!difference)
        difference = compare_variables(a, b, pairs);
    if (!difference)
        difference = compare_range(a, b, 0, VECTORS_SIZE);
    if (!difference)
        difference = compare_range(a, b, machine_linear(DOS_PSP_SEGMENT, 0), MACHINE_RAM_SIZE);
    return difference;
}
