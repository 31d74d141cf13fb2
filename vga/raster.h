/* The shape of the raster, worked out from the registers. */
#ifndef VGA_RASTER_H
#define VGA_RASTER_H

#include "vga/vga.h"

/* No size in the result is zero, and at least the last line is not visible. */
struct vga_raster vga_derive_raster(const struct vga *vga);

static inline uint32_t frame_dots(const struct vga_raster *raster)
{
    return raster->total_lines * raster->total_dots;
}

/* The dot at which a frame counts as ended. */
static inline uint32_t picture_end_dot(const struct vga_raster *raster)
{
    return raster->visible_lines * raster->total_dots;
}

#endif
