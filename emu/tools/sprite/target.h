/* What follows from the target that settled options name. */
#ifndef EMU_TOOLS_SPRITE_TARGET_H
#define EMU_TOOLS_SPRITE_TARGET_H

#include "emu/tools/sprite/sprite.h"

enum {
    TARGET_SEQUENCER = 0x3C4,
    TARGET_MAP_MASK = 2,
    TARGET_GRAPHICS = 0x3CE,
    TARGET_READ_MAP = 4,
    TARGET_ALL_PLANES = 0x0F,
};

/* The pixels that share an address. A sprite's phase is the place of its left edge among them. */
static inline unsigned target_pixels_per_address(const struct sprite_options *options)
{
    return options->target == SPRITE_LINEAR ? 1 : options->target == SPRITE_MODEX ? 4 : 8;
}

/* The phase of one of the `shifts` routines. */
static inline unsigned target_phase(const struct sprite_options *options, unsigned shift)
{
    return shift * target_pixels_per_address(options) / options->shifts;
}

/* The addresses that one row of a frame covers. */
static inline unsigned target_row_bytes(const struct sprite_options *options,
                                        const struct art_frame *frame, unsigned phase)
{
    return (phase + frame->width - 1) / target_pixels_per_address(options) + 1;
}

/* Whether planes are chosen through the VGA's ports. */
static inline bool target_has_ports(const struct sprite_options *options)
{
    return options->target != SPRITE_LINEAR && options->surface == SPRITE_SCREEN;
}

static inline bool target_makes(const struct sprite_options *options, enum sprite_routine routine)
{
    return !options->no_code &&
           (routine == SPRITE_DRAW || (routine == SPRITE_ERASE ? options->erase : options->save));
}

/* The bytes from a frame's first address to its last, in any phase. */
uint64_t target_extent(const struct sprite_options *options, const struct art_frame *frame);

/* Refuses a frame that does not fit on the surface. */
bool target_check_frame(const struct sprite_options *options, const struct art_frame *frame,
                        GError **error);

#endif
