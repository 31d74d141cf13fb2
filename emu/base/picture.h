/* RGB pictures as PNG files: three bytes a pixel, rows from the top, no padding. */
#ifndef EMU_BASE_PICTURE_H
#define EMU_BASE_PICTURE_H

#include <stdint.h>

#include "emu/base/output.h"

enum { PICTURE_CHANNELS = 3, PICTURE_MAX_SIDE = 4096 };

/* Writes the PNG and commits the output. */
bool picture_write(struct output *output, const uint8_t *rgb, unsigned width, unsigned height,
                   GError **error);

/* Reads any kind of PNG as RGB, with transparency laid over black. g_free() the pixels. */
uint8_t *picture_read(const char *path, unsigned *width, unsigned *height, GError **error);

#endif
