/* A frame at its native size, as a PNG file or a checksum. */
#ifndef EMU_CAPTURE_SCREENSHOT_H
#define EMU_CAPTURE_SCREENSHOT_H

#include "emu/base/output.h"
#include "vga/vga.h"

/* Commits the output. */
bool screenshot_write(struct output *output, const struct vga_frame *frame, GError **error);
/* zlib's CRC-32 of the red, green and blue bytes that the screenshot holds. */
uint32_t screenshot_crc32(const struct vga_frame *frame);

#endif
