/* The map of opcodes D8h to DFh. Clocks are the middles of the 387's ranges; forms that it lacks
 * take those of their nearest relatives. */
#include <stddef.h>

#include "cpu/x87/handlers.h"

enum trait {
    LOAD = X87_OPERAND_LOAD,
    STORE = X87_OPERAND_STORE,
    TO_AX = X87_OPERAND_STORE_AX,
    TO_FLAGS = X87_OPERAND_WRITE_FLAGS,
    FROM_FLAGS = X87_OPERAND_READ_FLAGS,
    OPERAND_MASK = 7,
    CONTROL = 1 << 3,
    LATER = 1 << 4,       /* the 686 only */
    ENVIRONMENT = 1 << 5, /* its seven fields are twice as wide under a 32-bit operand size */
    POPS = 1 << 6,        /* times 1 or 2, for a handler that is told so in its index */
};

struct entry {
    x87_handler *handler;
    uint16_t clocks;
    uint8_t traits;
    uint8_t size;
};

/* The opcodes' low three bits. */
enum { D8, D9, DA, DB, DC, DD, DE, DF };

/* By opcode and reg field. The even opcodes are the eight operations. */
static const struct entry memory_forms[8][8] = {
    [D9][0] = {x87_fld_single, 20, LOAD, 4},
    [D9][2] = {x87_fst_single, 44, STORE, 4},
    [D9][3] = {x87_fstp_single, 44, STORE, 4},
    [D9][4] = {x87_fldenv, 71, LOAD | CONTROL | ENVIRONMENT, 14},
    [D9][5] = {x87_fldcw, 19, LOAD | CONTROL, 2},
    [D9][6] = {x87_fstenv, 104, STORE | CONTROL | ENVIRONMENT, 14},
    [D9][7] = {x87_fstcw, 15, STORE | CONTROL, 2},
    [DB][0] = {x87_fild_32, 49, LOAD, 4},
    [DB][1] = {x87_fisttp_32, 86, STORE | LATER, 4},
    [DB][2] = {x87_fist_32, 86, STORE, 4},
    [DB][3] = {x87_fistp_32, 86, STORE, 4},
    [DB][5] = {x87_fld_extended, 44, LOAD, 10},
    [DB][7] = {x87_fstp_extended, 53, STORE, 10},
    [DD][0] = {x87_fld_double, 25, LOAD, 8},
    [DD][1] = {x87_fisttp_64, 89, STORE | LATER, 8},
    [DD][2] = {x87_fst_double, 45, STORE, 8},
    [DD][3] = {x87_fstp_double, 45, STORE, 8},
    [DD][4] = {x87_frstor, 308, LOAD | CONTROL | ENVIRONMENT, 94},
    [DD][6] = {x87_fsave, 376, STORE | CONTROL | ENVIRONMENT, 94},
    [DD][7] = {x87_fstsw, 15, STORE | CONTROL, 2},
    [DF][0] = {x87_fild_16, 63, LOAD, 2},
    [DF][1] = {x87_fisttp_16, 89, STORE | LATER, 2},
    [DF][2] = {x87_fist_16, 89, STORE, 2},
    [DF][3] = {x87_fistp_16, 89, STORE, 2},
    [DF][4] = {x87_fbld, 271, LOAD, 10},
    [DF][5] = {x87_fild_64, 62, LOAD, 8},
    [DF][6] = {x87_fbstp, 523, STORE, 10},
    [DF][7] = {x87_fistp_64, 89, STORE, 8},
};

/* Forms with ST(i), by opcode and reg field. */
static const struct entry register_forms[8][8] = {
    [D9][0] = {x87_fld_st, 14, 0, 0},
    [D9][1] = {x87_fxch, 18, 0, 0},
    [D9][3] = {x87_fstp_st_unchecked, 12, 0, 0}, /* undocumented */
    [DA][0] = {x87_fcmov, 14, FROM_FLAGS | LATER, 1},
    [DA][1] = {x87_fcmov, 14, FROM_FLAGS | LATER, 1},
    [DA][2] = {x87_fcmov, 14, FROM_FLAGS | LATER, 1},
    [DA][3] = {x87_fcmov, 14, FROM_FLAGS | LATER, 1},
    [DB][0] = {x87_fcmov, 14, FROM_FLAGS | LATER, 1},
    [DB][1] = {x87_fcmov, 14, FROM_FLAGS | LATER, 1},
    [DB][2] = {x87_fcmov, 14, FROM_FLAGS | LATER, 1},
    [DB][3] = {x87_fcmov, 14, FROM_FLAGS | LATER, 1},
    [DB][5] = {x87_fucomi, 24, TO_FLAGS | LATER, 1},
    [DB][6] = {x87_fcomi, 24, TO_FLAGS | LATER, 1},
    [DD][0] = {x87_ffree, 18, 0, 0},
    [DD][1] = {x87_fxch, 18, 0, 0}, /* undocumented */
    [DD][2] = {x87_fst_st, 11, 0, 0},
    [DD][3] = {x87_fstp_st, 12, 0, 0},
    [DD][4] = {x87_fucom, 24, 0, 0},
    [DD][5] = {x87_fucom, 26, POPS, 0},
    [DF][0] = {x87_ffree, 18, POPS, 0}, /* undocumented, like the next three */
    [DF][1] = {x87_fxch, 18, 0, 0},
    [DF][2] = {x87_fstp_st, 12, 0, 0},
    [DF][3] = {x87_fstp_st, 12, 0, 0},
    [DF][5] = {x87_fucomi, 26, TO_FLAGS | LATER | POPS, 1},
    [DF][6] = {x87_fcomi, 26, TO_FLAGS | LATER | POPS, 1},
};

/* Forms that take the whole ModR/M byte. */
static const struct fixed_form {
    uint16_t code;
    struct entry entry;
} fixed_forms[] = {
    {0xD9D0, {x87_fnop, 12, 0, 0}},
    {0xD9E0, {x87_fchs, 25, 0, 0}},
    {0xD9E1, {x87_fabs, 22, 0, 0}},
    {0xD9E4, {x87_ftst, 28, 0, 0}},
    {0xD9E5, {x87_fxam, 34, 0, 0}},
    {0xD9E8, {x87_fld_constant, 24, 0, 0}},
    {0xD9E9, {x87_fld_constant, 40, 0, 0}},
    {0xD9EA, {x87_fld_constant, 40, 0, 0}},
    {0xD9EB, {x87_fld_constant, 40, 0, 0}},
    {0xD9EC, {x87_fld_constant, 41, 0, 0}},
    {0xD9ED, {x87_fld_constant, 41, 0, 0}},
    {0xD9EE, {x87_fld_constant, 20, 0, 0}},
    {0xD9F0, {x87_f2xm1, 344, 0, 0}},
    {0xD9F1, {x87_fyl2x, 329, 0, 0}},
    {0xD9F2, {x87_fptan, 344, 0, 0}},
    {0xD9F3, {x87_fpatan, 401, 0, 0}},
    {0xD9F4, {x87_fxtract, 73, 0, 0}},
    {0xD9F5, {x87_fprem1, 140, 0, 0}},
    {0xD9F6, {x87_fdecstp, 22, 0, 0}},
    {0xD9F7, {x87_fincstp, 21, 0, 0}},
    {0xD9F8, {x87_fprem, 115, 0, 0}},
    {0xD9F9, {x87_fyl2xp1, 402, 0, 0}},
    {0xD9FA, {x87_fsqrt, 126, 0, 0}},
    {0xD9FB, {x87_fsincos, 502, 0, 0}},
    {0xD9FC, {x87_frndint, 73, 0, 0}},
    {0xD9FD, {x87_fscale, 77, 0, 0}},
    {0xD9FE, {x87_fsin, 447, 0, 0}},
    {0xD9FF, {x87_fcos, 448, 0, 0}},
    {0xDAE9, {x87_fucom, 26, 2 * POPS, 0}},
    {0xDBE0, {x87_fnop, 12, CONTROL, 0}}, /* the 8087's FENI */
    {0xDBE1, {x87_fnop, 12, CONTROL, 0}}, /* the 8087's FDISI */
    {0xDBE2, {x87_fclex, 11, CONTROL, 0}},
    {0xDBE3, {x87_finit, 33, CONTROL, 0}},
    {0xDBE4, {x87_fnop, 12, CONTROL, 0}}, /* the 287's FSETPM */
    {0xDED9, {x87_fcom_st, 26, 2 * POPS, 0}},
    {0xDFE0, {x87_fstsw, 13, TO_AX | CONTROL, 2}},
};

static struct entry operation_entry(unsigned reg, enum x87_operands operands)
{
    enum { ADD, MULTIPLY, COMPARE, COMPARE_AND_POP, SUBTRACT, DIVIDE = 6 };
    static const uint16_t clocks[8][X87_OPERANDS_COUNT] = {
        [ADD] = {28, 65, 33, 78, 27, 30, 30},      [MULTIPLY] = {31, 72, 45, 82, 50, 43, 43},
        [COMPARE] = {26, 60, 31, 73, 24, 24, 26},  [COMPARE_AND_POP] = {26, 60, 31, 73, 26, 26},
        [SUBTRACT] = {28, 70, 32, 77, 30, 33, 33}, [DIVIDE] = {89, 124, 94, 138, 88, 91, 91},
    };
    static const uint8_t sizes[X87_OPERANDS_COUNT] = {4, 4, 8, 2};
    x87_handler *handler = x87_arithmetic[reg][operands];
    unsigned pops = 0;
    if (reg == COMPARE || reg == COMPARE_AND_POP) {
        /* DC D0, DC D8 and DE D0 are undocumented aliases. Of DE D8, only FCOMPP is valid. */
        pops = (reg == COMPARE_AND_POP) + (operands == X87_INTO_ST_POPPED);
        if (pops < 2)
            handler = x87_comparisons[pops][operands < X87_WITH_ST ? operands : X87_WITH_ST];
    }
    return (struct entry){handler, clocks[reg < SUBTRACT ? reg : reg & ~1U][operands],
                          sizes[operands] ? LOAD : pops * POPS, sizes[operands]};
}

static struct entry find_entry(uint8_t opcode, uint8_t modrm)
{
    unsigned escape = opcode & 7, reg = modrm >> 3 & 7;
    if (modrm < 0xC0)
        return escape % 2 ? memory_forms[escape][reg] : operation_entry(reg, escape / 2);
    if (register_forms[escape][reg].handler)
        return register_forms[escape][reg];
    if (escape == D8 || escape == DC || escape == DE) {
        struct entry entry = operation_entry(reg, escape == D8   ? X87_WITH_ST
                                                  : escape == DC ? X87_INTO_ST
                                                                 : X87_INTO_ST_POPPED);
        if (entry.handler)
            return entry;
    }
    for (size_t i = 0; i < sizeof fixed_forms / sizeof *fixed_forms; i++) {
        if (fixed_forms[i].code == (opcode << 8 | modrm))
            return fixed_forms[i].entry;
    }
    return (struct entry){0};
}

struct x87_form x87_decode(uint8_t opcode, uint8_t modrm, bool operand32)
{
    struct entry entry = find_entry(opcode, modrm);
    unsigned index = (modrm & 7) + entry.traits / POPS * X87_POP;
    if (entry.traits & ENVIRONMENT) {
        index = operand32 ? 4 : 2;
        entry.size += 7 * (index - 2);
    } else if (entry.handler == x87_fcmov) {
        index = (modrm & 0x1F) | ((opcode & 7) == DB ? X87_FCMOV_NEGATED : 0);
    }
    return (struct x87_form){entry.handler,       entry.clocks, entry.traits & OPERAND_MASK,
                             entry.size,          index,        entry.traits & CONTROL,
                             entry.traits & LATER};
}
