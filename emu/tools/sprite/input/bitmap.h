/* PNG, GIF, BMP and PCX files as pixels, by SDL2_image and giflib. */
#ifndef EMU_TOOLS_SPRITE_INPUT_BITMAP_H
#define EMU_TOOLS_SPRITE_INPUT_BITMAP_H

#include "emu/tools/sprite/art.h"

enum { BITMAP_MAX_FILE_SIZE = 64 << 20 };

struct bitmap_pixel {
    uint32_t rgb : 24, alpha : 8;
    uint8_t index;
};

struct bitmap {
    const char *path;
    unsigned width, height;
    unsigned pages;             /* of an animation; they lie one below another in `height` */
    struct art_palette palette; /* empty unless it is indexed */
    struct bitmap_pixel pixels[];
};

/* Refuses more than `room` pixels before it decodes any. g_free() it. */
struct bitmap *bitmap_read(const char *path, uint64_t room, GError **error);

/* Fills in the pixels and the palette of a bitmap that has its size. Pages that differ in their
 * palettes leave it with none. Returns a fault, or NULL. */
const char *bitmap_decode_gif(struct bitmap *bitmap, const GByteArray *file);

/* Gives each bitmap's pixels their `index`, and the art its palette. */
bool bitmap_assign_indices(GPtrArray *bitmaps, const struct art_options *options, struct art *art,
                           GError **error);

#endif
