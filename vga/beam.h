/* The beam's place in time. Its public half is in vga.h. */
#ifndef VGA_BEAM_H
#define VGA_BEAM_H

#include "vga/vga.h"

/* Input Status 1. */
uint8_t vga_beam_status(struct vga *vga, uint64_t time);
uint64_t vga_beam_status_until(const struct vga *vga, uint8_t mask, uint64_t time);
/* The first clock at which the beam has reached a dot of this frame that lies ahead of it. */
uint64_t vga_beam_arrival(const struct vga *vga, uint32_t dot);
/* Follows a change of the registers. The beam keeps its line and dot where they still exist. */
void vga_beam_retime(struct vga *vga);

#endif
