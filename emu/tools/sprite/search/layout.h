/* A frame as the bytes that it changes: surface = (surface AND keep) OR value. */
#ifndef EMU_TOOLS_SPRITE_SEARCH_LAYOUT_H
#define EMU_TOOLS_SPRITE_SEARCH_LAYOUT_H

#include "emu/tools/sprite/surface.h"

struct layout_cell {
    uint16_t offset; /* from DI */
    uint8_t keep, value;
    uint8_t planes; /* the VGA's Map Mask; 0 without ports */
};

/* Which whole bytes go to several planes in one write, where the planes get the same value. */
enum layout_merge { LAYOUT_MERGE_NONE, LAYOUT_MERGE_ALL, LAYOUT_MERGE_ANY, LAYOUT_MERGES };

struct layout {
    const struct sprite_options *options;
    const struct art_frame *frame;
    unsigned phase;
    bool erase;   /* every pixel has the background's colour */
    bool plain;   /* the background is known, so no byte needs a mask */
    bool pad;     /* with `plain`: complete each aligned word, within the frame's rectangle */
    bool blanket; /* every byte of the rectangle has a cell, even if it stays as it is */
    bool odd;     /* DI is expected to be odd */
    enum layout_merge merge;
};

/* An array of struct layout_cell, in order of planes and then of offset. */
GArray *layout_cells(const struct layout *layout);

/* How many cells from `first` on are at consecutive addresses of the same planes. */
unsigned layout_run_length(const GArray *cells, unsigned first);

#endif
