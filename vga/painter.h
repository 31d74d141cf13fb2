/* From a scan line's pixel values to colours: the attribute controller, the DAC and blanking. */
#ifndef VGA_PAINTER_H
#define VGA_PAINTER_H

#include "vga/vga.h"

/* The DAC entry that a stored pixel value shows. */
uint8_t vga_dac_index(const struct vga *vga, uint8_t value);
/* Fills in the colour of each value that the present format can make. */
void vga_derive_colors(const struct vga *vga, uint32_t colors[VGA_COLORS]);
uint32_t vga_border_color(const struct vga *vga);
/* True where the card sends black whatever memory holds. */
bool vga_line_is_blanked(const struct vga *vga, unsigned line);

struct vga_span {
    struct vga_counters counters;
    unsigned line;
    unsigned from, to; /* pixels; not empty, and within the raster's width */
};
/* Paints row[from] up to row[to]. */
void vga_paint(const struct vga *vga, struct vga_span span, const uint32_t *colors, uint32_t *row);

#endif
