/* What an instruction reads, writes and names, worked out once from its bytes and its line. */
#ifndef EMU_TARGET_MISTAKES_EFFECT_H
#define EMU_TARGET_MISTAKES_EFFECT_H

#include "emu/target/mistakes/layout.h"

/* A lane is one byte of a 16-bit register, or flags. Register r has the lanes 2r and 2r + 1. */
enum {
    LANE_CARRY = 1 << 2 * CPU_REGISTER_COUNT,
    LANE_FLAGS = LANE_CARRY << 1, /* the other arithmetic ones */
    LANES_LOW = 0x5555,
    NO_REGISTER = CPU_REGISTER_COUNT,
};

enum { DOS_EXIT = 0x4C };

static inline uint32_t lanes_of(enum cpu_register which)
{
    return 3U << 2 * which;
}

enum effect_kind {
    EFFECT_OTHER,
    EFFECT_MOVE, /* a copy, byte for byte: MOV, LODS, STOS, MOVS */
    EFFECT_EXCHANGE,
    EFFECT_STEP,  /* INC, DEC, ADD, SUB or LEA, after which a pointer still aims at its variable */
    EFFECT_CLEAN, /* the result does not, or may not, depend on every operand: XOR AX,AX; AND */
    EFFECT_COMPARE, /* CMP, TEST, OR AX,AX */
    EFFECT_PUSH,
    EFFECT_POP,
    EFFECT_PUSH_ALL,
    EFFECT_POP_ALL,
    EFFECT_LOOP,
    EFFECT_BRANCH, /* any other jump or call that depends on a value */
    EFFECT_IN,
    EFFECT_OUT,
    EFFECT_SCALE, /* MUL or IMUL, whose result is no pointer */
    EFFECT_DIVIDE,
};

enum effect_flow { FLOW_ON, FLOW_MAY_JUMP, FLOW_JUMP, FLOW_CALL, FLOW_INT, FLOW_RETURN };

struct effect_memory {
    struct variable *variable; /* that its displacement names, or NULL */
    int16_t displacement;
    uint8_t segment, base, index, size;
    bool reads, writes;
    bool names_address; /* its displacement may be that of a label */
    bool addressed;     /* it has a displacement of 16 bits, or nothing else */
};

struct effect {
    uint16_t opcode;      /* the first two bytes, to tell when other code has taken its place */
    uint16_t opcode_mask; /* those that are its own, and no operand that may be patched */
    uint8_t length, width;
    uint8_t kind;     /* of enum effect_kind */
    uint8_t flow;     /* of enum effect_flow */
    uint8_t to, from; /* the registers of a move, step, push or pop, or NO_REGISTER */
    uint8_t memory_count;
    uint32_t reads, writes; /* lanes; of an operand that is read, only the lowest */
    uint32_t to_lanes, from_lanes, address_lanes;
    uint8_t written_registers, loaded_segments; /* a bit for each */
    int16_t stack_change;                       /* what it adds to SP */
    uint16_t reserves;                          /* bytes of the stack, for locals */
    bool loads_sp, from_bp;
    int8_t direction; /* 1 for STD, -1 for CLD */
    bool string, repeats, immediate, far;
    bool clears;              /* a register, as XOR AX,AX does */
    bool is_number;           /* its immediate, which no label went into */
    uint32_t telling_lanes;   /* it loads them with a value of one use: a screen's segment, or DOS's
                                 exit */
    uint16_t value;           /* of its immediate */
    uint32_t target;          /* of a relative jump or call, or 0 */
    bool unsettles;           /* it changes SP, a segment or DF */
    struct variable *pointer; /* that its immediate names, or NULL */
    bool at_start;            /* of that variable */
    struct effect_memory memory[2];

    /* Its place in the source; see survey.c. */
    struct effect_place {
        uint32_t routine; /* where that starts */
        bool is_jumped_to;
        bool is_entry; /* of a routine that is called, or of the main program */
    } place;

    /* The rest is of the run. */
    struct effect_history {
        bool unseen;           /* it is outside the source's code, and has yet to run */
        bool trampled, surely; /* a write that was not aimed at code has changed it */
        bool run_into;         /* it is an entry, and the line before has led to it */
        bool survived;         /* it was suspected, and the program went on well */
        struct mistake_moment trampler;
        int32_t stack_depth; /* when it last jumped back */
        unsigned drifts;     /* times in a row that this had changed */
        uint32_t reported;   /* a bit for each kind of mistake */
    } history;
};

static inline bool effect_is_pop(const struct effect *effect)
{
    return effect->kind == EFFECT_POP || effect->kind == EFFECT_POP_ALL;
}

/* The memory operand that it writes, or NULL. */
static inline const struct effect_memory *effect_store(const struct effect *effect)
{
    return effect->memory_count && effect->memory[0].writes ? effect->memory : NULL;
}

/* Of the instruction that is in memory now. */
void effect_decode(struct effect *effect, const struct layout *layout, uint32_t address);

#endif
