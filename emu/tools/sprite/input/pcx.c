/* PCX: rows of run-length coded bytes, a plane after another. SDL2_image 2.6 will not do: it
 * refuses versions before 5 and packed pixels, and drops the last width % 8 pixels of a plane. */
#include "emu/tools/sprite/input/bitmap.h"

/* Offsets in the header. */
enum {
    CODED = 2,
    DEPTH = 3,
    LEFT = 4,
    TOP = 6,
    RIGHT = 8,
    BOTTOM = 10,
    SMALL_PALETTE = 16,
    PLANES = 65,
    ROW_BYTES = 66,
    HEADER_SIZE = 128
};
enum { RUN_MARK = 0xC0, PALETTE_MARK = 0x0C, PALETTE_SIZE = 3 * ART_MAX_COLORS };

/* Some programs let a run go on into the next row, so all rows are unpacked as one. */
static bool unpack(struct bitmap_file *file, GByteArray *rows, size_t size)
{
    for (uint8_t byte; rows->len < size && bitmap_take(file, &byte, 1);) {
        bool run = file->data[CODED] && byte >= RUN_MARK;
        int count = run ? byte - RUN_MARK : 1;
        if (run && !bitmap_take(file, &byte, 1))
            break;
        while (count-- > 0)
            g_byte_array_append(rows, &byte, 1);
    }
    return rows->len >= size;
}

/* That of 256 colours follows the rows. Not every program puts the mark before it. */
static const uint8_t *large_palette(const struct bitmap_file *file)
{
    size_t left = file->size - file->at;
    if (left < PALETTE_SIZE)
        return NULL;
    const uint8_t *mark = memchr(file->data + file->at, PALETTE_MARK, left - PALETTE_SIZE);
    return mark ? mark + 1 : file->data + file->size - PALETTE_SIZE;
}

const char *bitmap_decode_pcx(struct bitmap_file *file)
{
    uint16_t width = load_little(file->data + RIGHT, 2) - load_little(file->data + LEFT, 2) + 1;
    uint16_t height = load_little(file->data + BOTTOM, 2) - load_little(file->data + TOP, 2) + 1;
    struct bitmap *bitmap = file->size > HEADER_SIZE ? bitmap_start(file, width, height, 1) : NULL;
    if (!bitmap)
        return NULL;
    unsigned depth = file->data[DEPTH], planes = file->data[PLANES], bits = depth * planes;
    size_t row_bytes = load_little(file->data + ROW_BYTES, 2);
    bool known = depth == 8 ? planes == 1 || planes == 3 : bits && bits <= 4 && 8 % depth == 0;
    if (!known || row_bytes * 8 < width * depth || row_bytes * height > 4 * ART_MAX_PIXELS)
        return "an unknown kind of PCX";
    g_autoptr(GByteArray) rows = g_byte_array_new();
    file->at = HEADER_SIZE;
    bool whole = unpack(file, rows, row_bytes * planes * height);
    const uint8_t *colors = bits == 8 ? large_palette(file) : file->data + SMALL_PALETTE;
    if (!whole || !colors)
        return "it is cut short";
    for (; bits <= 8 && bitmap->palette.count < 1U << bits; colors += 3)
        bitmap->palette.rgb[bitmap->palette.count++] = bitmap_rgb(colors[0], colors[1], colors[2]);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        size_t bit = i % width * depth;
        const uint8_t *byte = rows->data + i / width * planes * row_bytes + bit / 8;
        uint32_t value = 0; /* the first plane is an index's lowest bit, or else red */
        for (unsigned plane = 0; plane < planes; plane++, byte += row_bytes)
            value |= ((uint8_t)(*byte << bit % 8) >> (8 - depth))
                     << depth * (bits > 8 ? 2 - plane : plane);
        bitmap->pixels[i] = (struct bitmap_pixel){bits > 8 ? value : bitmap->palette.rgb[value],
                                                  BITMAP_OPAQUE, value};
    }
    return NULL;
}
