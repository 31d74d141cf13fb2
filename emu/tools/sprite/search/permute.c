/* The search over the numbering of colours. Up to three colours besides 0 it tries every
 * permutation; with more it keeps each exchange of two that helps, for as long as the effort lasts.
 */
#include "emu/tools/sprite/search/search.h"

enum {
    MOST_COLORS = 1 << SPRITE_MAX_PLANES,
    PIXELS_PER_EFFORT = 1 << 16, /* how many are compiled on trial */
    MOST_FRAMES = 8,             /* an even sample stands for the rest */
};

struct numbering {
    const struct search *search;
    struct art *art;
    unsigned movable[MOST_COLORS], count;
    int64_t pixels_left;
};

static void exchange(struct art *art, unsigned a, unsigned b)
{
    uint32_t rgb = art->palette.rgb[a];
    art->palette.rgb[a] = art->palette.rgb[b];
    art->palette.rgb[b] = rgb;
    for (unsigned i = 0; i < art->frames->len; i++) {
        const struct art_frame *frame = art_frame(art, i);
        for (int16_t *at = frame->pixels; at < frame->pixels + frame->width * frame->height; at++)
            *at = *at == (int)a ? (int)b : *at == (int)b ? (int)a : *at;
    }
}

static int64_t estimate(struct numbering *numbering)
{
    const struct sprite_options *options = numbering->search->options;
    unsigned frames = numbering->art->frames->len;
    int64_t cost = 0;
    for (unsigned i = 0; i < frames; i += (frames + MOST_FRAMES - 1) / MOST_FRAMES)
        for (unsigned shift = 0; shift < options->shifts; shift += options->shifts / 2 + 1) {
            struct layout layout = {.frame = art_frame(numbering->art, i),
                                    .phase = surface_phase(options, shift)};
            g_auto(BeamCode) code = search_code(numbering->search, layout);
            cost += code.cost;
            numbering->pixels_left -= MAX(layout.frame->width * layout.frame->height, 256);
        }
    return cost;
}

/* Exchanging the first two and the last two by turns goes through all six orders of three. */
static void try_every_order(struct numbering *numbering)
{
    enum { ORDERS = 6 };
    const unsigned *colors = numbering->movable;
    int64_t least = INT64_MAX;
    unsigned best = 0;
    for (unsigned turn = 0; turn < ORDERS; turn++) {
        int64_t cost = estimate(numbering);
        best = cost < least ? turn : best;
        least = MIN(least, cost);
        exchange(numbering->art, colors[turn % 2], colors[turn % 2 + 1]);
    }
    for (unsigned turn = 0; turn < best; turn++)
        exchange(numbering->art, colors[turn % 2], colors[turn % 2 + 1]);
}

static void try_exchanges(struct numbering *numbering)
{
    const unsigned *colors = numbering->movable;
    int64_t least = estimate(numbering), before;
    do {
        before = least;
        for (unsigned gap = numbering->count; gap-- > 1;)
            for (unsigned i = 0; i + gap < numbering->count && numbering->pixels_left > 0; i++) {
                exchange(numbering->art, colors[i], colors[i + gap]);
                int64_t cost = estimate(numbering);
                if (cost >= least)
                    exchange(numbering->art, colors[i], colors[i + gap]);
                least = MIN(least, cost);
            }
    } while (least < before);
}

void search_permute(const struct search *search, struct art *art)
{
    const struct sprite_options *options = search->options;
    struct search quick = *search;
    quick.features = PLAN_REGISTERS | PLAN_PEEPHOLES;
    struct numbering numbering = {&quick, art, .pixels_left = options->effort * PIXELS_PER_EFFORT};
    art->palette.count = 1U << options->planes;
    for (unsigned color = 1; color < art->palette.count; color++)
        if (color != options->background)
            numbering.movable[numbering.count++] = color;
    if (numbering.count == 3)
        try_every_order(&numbering);
    else
        try_exchanges(&numbering);
}
