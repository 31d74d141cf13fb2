/* Turns a plan into instructions. After each write it keeps the few nodes whose cost, less the
 * worth of their registers, is lowest, so its time is the width times the number of writes. */
#ifndef EMU_TOOLS_SPRITE_SEARCH_BEAM_H
#define EMU_TOOLS_SPRITE_SEARCH_BEAM_H

#include "emu/tools/sprite/search/plan.h"

/* Straight-line code. It expects DS:SI at its table if it has one. If it pushes, the stack is to be
 * moved to the surface just before its MOV SP, DI. */
struct beam_code {
    GArray *ops;   /* of struct op */
    GArray *table; /* of bytes */
    int64_t cost;
    bool odd; /* it is tuned for an odd DI */
};

struct beam_code beam_search(const GArray *plan, const struct plan_rules *rules, unsigned width);
void beam_code_clear(struct beam_code *code);
typedef struct beam_code BeamCode;
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(BeamCode, beam_code_clear)

#endif
