#include "emu/tools/sprite/search/layout.h"

/* One byte of the surface. Both fields have a bit for each of its bits. */
struct slot {
    uint8_t drawn, value;
    uint8_t inside; /* within the frame's rectangle */
    uint8_t background;
};

struct grid {
    const struct layout *layout;
    unsigned planes, extent;
    struct slot *slots;
};

static struct slot *slot_at(const struct grid *grid, unsigned plane, unsigned offset)
{
    return &grid->slots[plane * grid->extent + offset];
}

static void paint(struct slot *slot, uint8_t bits, bool opaque, uint8_t value, uint8_t background)
{
    slot->inside |= bits;
    slot->background = background;
    if (opaque) {
        slot->drawn |= bits;
        slot->value |= value & bits;
    }
}

static void paint_pixel(const struct grid *grid, unsigned x, unsigned y)
{
    const struct layout *layout = grid->layout;
    const struct sprite_options *options = layout->options;
    int pixel = layout->frame->pixels[y * layout->frame->width + x];
    bool opaque = pixel != ART_HOLE;
    unsigned color = layout->erase ? options->background : (unsigned)pixel;
    unsigned column = x + layout->phase, across = surface_pixels_per_address(options);
    unsigned offset = y * options->stride + column / across;
    if (options->target != SPRITE_PLANAR) {
        paint(slot_at(grid, column % across, offset), 0xFF, opaque, color, options->background);
        return;
    }
    for (unsigned plane = 0; plane < options->planes; plane++)
        paint(slot_at(grid, plane % grid->planes, offset + plane * options->plane_size),
              0x80 >> column % 8, opaque, color >> plane & 1 ? 0xFF : 0,
              options->background >> plane & 1 ? 0xFF : 0);
}

static bool has_cell(const struct grid *grid, unsigned plane, unsigned offset)
{
    const struct layout *layout = grid->layout;
    const struct slot *slot = slot_at(grid, plane, offset);
    if (slot->drawn || !slot->inside)
        return slot->drawn;
    unsigned partner = ((offset + layout->odd) ^ 1) - layout->odd;
    return layout->blanket ||
           (layout->pad && partner < grid->extent && slot_at(grid, plane, partner)->drawn);
}

static struct layout_cell make_cell(const struct grid *grid, unsigned plane, unsigned offset)
{
    const struct slot *slot = slot_at(grid, plane, offset);
    struct layout_cell cell = {offset, ~slot->drawn, slot->value,
                               surface_has_ports(grid->layout->options) ? 1 << plane : 0};
    if (grid->layout->plain) {
        cell.value |= slot->background & cell.keep;
        cell.keep = 0;
    }
    return cell;
}

/* Adds the cells of one address to the lists, which are by Map Mask. */
static void add_address(const struct grid *grid, unsigned offset, GArray **lists)
{
    struct layout_cell cells[SPRITE_MAX_PLANES];
    unsigned count = 0, done = 0;
    for (unsigned plane = 0; plane < grid->planes; plane++)
        if (has_cell(grid, plane, offset))
            cells[count++] = make_cell(grid, plane, offset);
    for (unsigned i = 0; i < count; i++) {
        struct layout_cell cell = cells[i];
        unsigned alike = 0;
        if (cell.planes & done)
            continue;
        for (unsigned j = i; j < count; j++)
            if (!cell.keep && !cells[j].keep && cells[j].value == cell.value)
                alike |= cells[j].planes;
        if (grid->layout->merge == LAYOUT_MERGE_ANY ||
            (grid->layout->merge == LAYOUT_MERGE_ALL && alike == (1U << grid->planes) - 1))
            cell.planes |= alike;
        done |= cell.planes;
        g_array_append_val(lists[cell.planes], cell);
    }
}

GArray *layout_cells(const struct layout *layout)
{
    const struct sprite_options *options = layout->options;
    struct grid grid = {layout, surface_has_ports(options) ? options->planes : 1,
                        surface_extent(options, layout->frame), NULL};
    grid.slots = g_new0(struct slot, grid.planes * grid.extent);
    for (unsigned y = 0; y < layout->frame->height; y++)
        for (unsigned x = 0; x < layout->frame->width; x++)
            paint_pixel(&grid, x, y);

    GArray *lists[SURFACE_ALL_PLANES + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        lists[i] = g_array_new(FALSE, FALSE, sizeof(struct layout_cell));
    for (unsigned offset = 0; offset < grid.extent; offset++)
        if (grid.planes > 1 || grid.slots[offset].inside)
            add_address(&grid, offset, lists);
    for (size_t i = 1; i < G_N_ELEMENTS(lists); i++) {
        g_array_append_vals(lists[0], lists[i]->data, lists[i]->len);
        g_array_unref(lists[i]);
    }
    g_free(grid.slots);
    return lists[0];
}

unsigned layout_run_length(const GArray *cells, unsigned first)
{
    const struct layout_cell *run = &g_array_index(cells, struct layout_cell, first);
    unsigned length = 1;
    while (first + length < cells->len && run[length].planes == run->planes &&
           run[length].offset == run->offset + length)
        length++;
    return length;
}
