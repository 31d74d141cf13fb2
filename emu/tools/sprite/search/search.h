/* The search for the code of one frame, in one phase and at one parity of DI. It tries layouts,
 * plans and orders with a narrow beam, and the best of them with a wide one. */
#ifndef EMU_TOOLS_SPRITE_SEARCH_SEARCH_H
#define EMU_TOOLS_SPRITE_SEARCH_SEARCH_H

#include "emu/tools/sprite/search/beam.h"

struct search {
    const struct sprite_options *options;
    struct price *price;
    unsigned features; /* of enum plan_feature */
    unsigned byte_weight;
    bool plain;  /* rely on the background's colour */
    bool pushes; /* use PUSH */
};

/* `layout` gives the frame, the phase, `erase` and `odd`. */
struct beam_code search_code(const struct search *search, struct layout layout);

/* The register that holds the caller's SS while code pushes. DI holds the caller's SP. */
enum cpu_register search_stash(const struct sprite_options *options);

/* Renumbers the colours of planar art, and its palette, for the fastest code. */
void search_permute(const struct search *search, struct art *art);

#endif
