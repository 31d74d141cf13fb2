/* Addition, subtraction and logic with their flags, for every instruction that uses them. */
#ifndef CPU_OPS_ALU_H
#define CPU_OPS_ALU_H

#include "cpu/exec.h"

/* Each bit of a ^ b ^ result is the carry or borrow into that place. */
CPU_INLINE uint32_t alu_finish(struct exec *x, uint32_t a, uint32_t b, uint64_t result,
                               unsigned width, bool sets_carry)
{
    uint64_t carries = (a ^ b) ^ result;
    set_result(x, result, width, carries);
    if (!x->declined) {
        flags(x)->overflow = carries >> (width * 8 - 1);
        if (sets_carry)
            flags(x)->carry = carries >> (width * 8 - 1);
    }
    return result & width_mask(width);
}

CPU_INLINE uint32_t alu_add(struct exec *x, uint32_t a, uint32_t b, bool carry, unsigned width)
{
    return alu_finish(x, a, b, (uint64_t)a + b + carry, width, true);
}

CPU_INLINE uint32_t alu_subtract(struct exec *x, uint32_t a, uint32_t b, bool borrow,
                                 unsigned width)
{
    return alu_finish(x, a, b, (uint64_t)a - b - borrow, width, true);
}

/* INC or DEC, which leave CF alone. */
CPU_INLINE uint32_t alu_count(struct exec *x, uint32_t a, bool down, unsigned width)
{
    return alu_finish(x, a, 1, down ? (uint64_t)a - 1 : (uint64_t)a + 1, width, false);
}

CPU_INLINE uint32_t alu_logic(struct exec *x, uint32_t result, unsigned width)
{
    set_result(x, result, width, 0);
    set_carry(x, false);
    set_overflow(x, false);
    return result;
}

#endif
