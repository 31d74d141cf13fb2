/* Pictures as PNG files. */
#ifndef EMU_BASE_PICTURE_H
#define EMU_BASE_PICTURE_H

#include <stdint.h>

#include "emu/base/output.h"

enum { PICTURE_CHANNELS = 3, PICTURE_MAX_SIDE = 4096 };

struct picture {
    uint32_t *pixels; /* 0xRRGGBB, by rows from the top; g_free() them */
    unsigned width, height;
};

/* zlib's CRC-32 of their red, green and blue bytes. */
uint32_t picture_crc32(const uint32_t *pixels, size_t count);

extern const struct output_kind picture_kind;

/* Writes the PNG and commits the output. */
bool picture_write(struct output *output, const uint32_t *pixels, unsigned width, unsigned height,
                   GError **error);

/* Reads any kind of PNG, with transparency laid over black. On failure `pixels` is NULL. */
struct picture picture_read(const char *path, GError **error);

#endif
