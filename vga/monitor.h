/* Scan-out: draws up to the beam before anything changes that the beam has already shown. All of
 * it may be called while drawing is off. */
#ifndef VGA_MONITOR_H
#define VGA_MONITOR_H

#include "vga/vga.h"

void vga_monitor_begin_frame(struct vga *vga);
void vga_monitor_draw_to(struct vga *vga, uint32_t dot);
void vga_monitor_end_frame(struct vga *vga);

/* Call before changing a register that the picture or the beam depends on. */
void vga_monitor_prepare_change(struct vga *vga, uint64_t time);
/* Call before a write to memory that the guard does not let pass. Renews the guard. */
void vga_monitor_prepare_write(struct vga *vga, uint16_t offset, uint32_t planes, uint64_t time);

static inline bool guard_covers(const struct vga_guard *guard, uint16_t offset, uint32_t planes)
{
    return (uint16_t)(offset - guard->first) < guard->count || (planes & guard->planes);
}

#endif
