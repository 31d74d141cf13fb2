/* Recognises a few patterns of instructions in `size` bytes of 16-bit code. */
#ifndef EMU_INSPECT_PROFILE_IDIOMS_H
#define EMU_INSPECT_PROFILE_IDIOMS_H

#include "emu/inspect/profile/tally.h"

enum { VGA_STATUS_BLANK = 1 << 0, VGA_STATUS_RETRACE = 1 << 3 };

/* For code that begins with a read of the VGA's status. A mask in a register is taken from `cpu`.
 */
struct status_test idiom_status_test(const uint8_t *code, size_t size, const struct cpu *cpu);

/* Whether a loop from the first byte to the jump at `jump_offset` does the same on every turn
 * until memory or a port changes. */
bool idiom_spins(const uint8_t *code, size_t size, size_t jump_offset);

bool idiom_copies_bytes(const uint8_t *code, size_t size); /* MOVSB, with any prefixes */

bool idiom_pops(const uint8_t *code, size_t size);

struct byte_move {
    unsigned length;  /* of the whole pattern; 0 if there is none */
    bool repeated;    /* by a prefix; otherwise by LOOP */
    const char *wide; /* what to use for words, as advice */
};
/* MOVSB or STOSB under REP, or a LOOP over nothing but MOVSB, STOSB, or LODSB and STOSB. */
struct byte_move idiom_byte_move(const uint8_t *code, size_t size);

bool idiom_is_conditional(const uint8_t *code, size_t size); /* a conditional jump or a loop */
/* Whether the bytes are whole instructions, of which the last may go on to the next. */
bool idiom_falls_through(const uint8_t *code, size_t size);

#endif
