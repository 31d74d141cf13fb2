#include "emu/front/window/scaler.h"

#include <glib.h>
#include <string.h>

enum { WHOLE = 256, RED_AND_BLUE = 0xFF00FF, GREEN = 0x00FF00 };

/* Where a target pixel lies in the source. */
struct tap {
    unsigned first;
    unsigned share; /* of the pixel after `first`, out of WHOLE */
};

static struct tap tap_at(unsigned index, unsigned from, unsigned to)
{
    /* In units of which a source pixel has `to`, and a target pixel `from`. */
    unsigned start = index * from, first = start / to, edge = (first + 1) * to;
    unsigned beyond = start + from > edge ? start + from - edge : 0;
    return (struct tap){first, beyond * WHOLE / from};
}

static inline uint32_t mix(uint32_t a, uint32_t b, unsigned share)
{
    uint32_t outer = ((a & RED_AND_BLUE) * (WHOLE - share) + (b & RED_AND_BLUE) * share) / WHOLE;
    uint32_t middle = ((a & GREEN) * (WHOLE - share) + (b & GREEN) * share) / WHOLE;
    return (outer & RED_AND_BLUE) | (middle & GREEN);
}

static void stretch_row(const uint32_t *from, const struct tap *taps, uint32_t *to, unsigned width)
{
    for (unsigned x = 0; x < width; x++) {
        const uint32_t *pixel = from + taps[x].first;
        to[x] = taps[x].share ? mix(pixel[0], pixel[1], taps[x].share) : pixel[0];
    }
}

void scaler_stretch(const struct scaler_picture *from, const struct scaler_picture *to)
{
    g_autofree struct tap *taps = g_new(struct tap, to->width);
    for (unsigned x = 0; x < to->width; x++)
        taps[x] = tap_at(x, from->width, to->width);

    /* Rows are mixed before they are stretched, and most then equal the one above. */
    size_t size = from->width * sizeof *from->pixels;
    g_autofree uint32_t *mixed = g_malloc(size);
    g_autofree uint32_t *above = g_malloc(size);
    for (unsigned y = 0; y < to->height; y++) {
        struct tap tap = tap_at(y, from->height, to->height);
        const uint32_t *row = from->pixels + tap.first * from->pitch;
        if (tap.share && memcmp(row, row + from->pitch, size) != 0) {
            for (unsigned x = 0; x < from->width; x++)
                mixed[x] = mix(row[x], row[from->pitch + x], tap.share);
            row = mixed;
        }
        uint32_t *target = to->pixels + y * to->pitch;
        if (y > 0 && memcmp(row, above, size) == 0) {
            memcpy(target, target - to->pitch, to->width * sizeof *target);
        } else {
            stretch_row(row, taps, target, to->width);
            memcpy(above, row, size);
        }
    }
}
