#include "emu/tools/debug/view.h"

#include <string.h>

enum {
    PAGE_WIDTH = 960,
    PAGE_HEIGHT = 720,
    GLYPH_WIDTH = 8,
    GLYPH_HEIGHT = 16,
    GLYPH_STRIDE = 32,
    FONT_PLANE = 2,
    TEXT_MARGIN = 32,
    CELL_WIDTH = PAGE_WIDTH / VIEW_PALETTE_SIDE,
    CELL_HEIGHT = PAGE_HEIGHT / VIEW_PALETTE_SIDE,
    CELL_GAP = 2,
    SHAPE_WIDTH = 8, /* 320 to 200 */
    SHAPE_HEIGHT = 5,
    PADDING_GREY = 0x303030,
    WHITE = 0xFFFFFF,
    LIGHT_GREY = 0xD0D0D0,
};

void view_clear(struct view *view)
{
    g_clear_pointer(&view->pixels, g_free);
    g_clear_pointer(&view->font_source, machine_free);
}

/* The program may have replaced its own card's font, so a spare machine lends the BIOS's. */
static void draw_text(struct view *view, unsigned left, unsigned top, const char *text,
                      uint32_t color)
{
    if (!view->font_source)
        view->font_source = machine_new(&(struct machine_config){0});
    const struct vga *vga = machine_vga(view->font_source);
    for (; *text && left + GLYPH_WIDTH <= PAGE_WIDTH; text++, left += GLYPH_WIDTH) {
        for (unsigned y = 0; y < GLYPH_HEIGHT && top + y < PAGE_HEIGHT; y++) {
            uint8_t bits = vga_plane_byte(vga, FONT_PLANE, *text * GLYPH_STRIDE + y);
            for (unsigned x = 0; x < GLYPH_WIDTH; x++) {
                if (bits & 0x80 >> x)
                    view->pixels[(top + y) * PAGE_WIDTH + left + x] = color;
            }
        }
    }
}

static void draw_report(struct view *view, const struct target *target)
{
    g_autofree char *report = vga_report(target);
    g_auto(GStrv) lines = g_strsplit(report, "\n", -1);
    for (unsigned i = 0; lines[i]; i++)
        draw_text(view, TEXT_MARGIN, TEXT_MARGIN + i * GLYPH_HEIGHT, lines[i], LIGHT_GREY);
}

static bool is_bright(uint32_t color)
{
    return 3 * (color >> 16) + 6 * (color >> 8 & 0xFF) + (color & 0xFF) > 10 * 0x80;
}

static void draw_palette(struct view *view, const struct vga *vga)
{
    for (unsigned index = 0; index < VGA_COLORS; index++) {
        unsigned left = index % VIEW_PALETTE_SIDE * CELL_WIDTH;
        unsigned top = index / VIEW_PALETTE_SIDE * CELL_HEIGHT;
        uint32_t color = vga_dac_color(vga, index);
        for (unsigned y = top; y < top + CELL_HEIGHT - CELL_GAP; y++) {
            for (unsigned x = left; x < left + CELL_WIDTH - CELL_GAP; x++)
                view->pixels[y * PAGE_WIDTH + x] = color;
        }
        char label[sizeof "255"];
        g_snprintf(label, sizeof label, "%u", index);
        draw_text(view, left + CELL_GAP, top + CELL_GAP, label, is_bright(color) ? 0 : WHITE);
    }
}

struct far_address view_address(const struct view *view, unsigned x, unsigned y)
{
    uint32_t offset = view->address.offset + y * view->width + x;
    return (struct far_address){view->address.segment + (offset / TARGET_SEGMENT_SIZE << 12),
                                offset};
}

struct view_size view_padded_size(const struct view *view)
{
    return (struct view_size){
        CLAMP(view->height * SHAPE_WIDTH / SHAPE_HEIGHT, view->width, VGA_MAX_WIDTH),
        CLAMP(view->width * SHAPE_HEIGHT / SHAPE_WIDTH, view->height, VGA_MAX_HEIGHT)};
}

static void draw_memory(struct view *view, const struct machine *machine, struct view_size size)
{
    for (unsigned y = 0; y < size.height; y++) {
        for (unsigned x = 0; x < size.width; x++) {
            uint8_t byte = machine_peek(machine, far_linear(view_address(view, x, y)));
            view->pixels[y * size.width + x] = x < view->width && y < view->height
                                                   ? vga_dac_color(machine_vga(machine), byte)
                                                   : PADDING_GREY;
        }
    }
}

struct vga_frame view_draw(struct view *view, const struct target *target, bool padded)
{
    if (view->kind == VIEW_SCREEN)
        return *machine_still_frame(target->machine);
    if (!view->pixels)
        view->pixels = g_new(uint32_t, VGA_MAX_PIXELS);
    struct view_size size = {PAGE_WIDTH, PAGE_HEIGHT};
    if (view->kind == VIEW_MEMORY)
        size = padded ? view_padded_size(view) : (struct view_size){view->width, view->height};
    memset(view->pixels, 0, sizeof *view->pixels * size.width * size.height);
    if (view->kind == VIEW_MEMORY)
        draw_memory(view, target->machine, size);
    else if (view->kind == VIEW_PALETTE)
        draw_palette(view, machine_vga(target->machine));
    else
        draw_report(view, target);
    return (struct vga_frame){.width = size.width,
                              .height = size.height,
                              .pixels = view->pixels,
                              .scan_lines = size.height,
                              .lines = view->pixels};
}
