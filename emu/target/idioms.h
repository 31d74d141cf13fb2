/* Recognises a few patterns of instructions in `size` bytes of 16-bit code. */
#ifndef EMU_TARGET_IDIOMS_H
#define EMU_TARGET_IDIOMS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { IDIOM_CODE_SIZE = 16 }; /* enough for any of them */

/* What an instruction can be in a loop that polls a port. */
enum poll_role {
    POLL_STEP_OTHER, /* it stores, counts, calls, or does anything else that a poll does not */
    POLL_STEP_READS,
    POLL_STEP_MOVES,    /* to a register, or does nothing */
    POLL_STEP_TESTS,    /* sets the flags, by logic, a shift or a comparison */
    POLL_STEP_BRANCHES, /* on the flags */
    POLL_STEP_JUMPS,
};

struct poll_step {
    enum poll_role role;
    unsigned length;
    int32_t target; /* of a branch or jump, from its first byte */
    bool masks_all; /* TEST or AND with 0 */
};
struct poll_step idiom_poll_step(const uint8_t *code, size_t size);

/* Whether a loop from the first byte to the jump at `jump_offset` does the same on every turn
 * until memory or a port changes. */
bool idiom_spins(const uint8_t *code, size_t size, size_t jump_offset);

/* Whether such a loop does nothing but count, to pass the time. */
bool idiom_delays(const uint8_t *code, size_t size, size_t jump_offset);

/* Whether the code uses DS before it loads it, as far as it runs straight on. */
bool idiom_relies_on_ds(const uint8_t *code, size_t size);

bool idiom_copies_bytes(const uint8_t *code, size_t size); /* MOVSB, with any prefixes */

bool idiom_pops(const uint8_t *code, size_t size);
/* PUSH 0, or an instruction that clears a register and a PUSH of that register. */
bool idiom_pushes_zero(const uint8_t *code, size_t size);

struct byte_move {
    unsigned length;  /* of the whole pattern; 0 if there is none */
    bool repeated;    /* by a prefix; otherwise by LOOP, or DEC and JNZ */
    const char *wide; /* what to use for words, as advice */
};
/* MOVSB or STOSB under REP, or a counted loop over nothing but MOVSB, STOSB, or LODSB and STOSB. */
struct byte_move idiom_byte_move(const uint8_t *code, size_t size);

bool idiom_is_conditional(const uint8_t *code, size_t size); /* a conditional jump or a loop */
/* Whether the bytes are whole instructions, of which the last may go on to the next. */
bool idiom_falls_through(const uint8_t *code, size_t size);

#endif
