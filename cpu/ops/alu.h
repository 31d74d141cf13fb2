/* Addition, subtraction and logic with their flags, for every instruction that uses them. */
#ifndef CPU_OPS_ALU_H
#define CPU_OPS_ALU_H

#include "cpu/exec.h"

/* Both set all flags but CF, which is the bit above the result. */
CPU_INLINE uint64_t alu_sum(struct exec *x, uint32_t a, uint32_t b, bool carry, unsigned width)
{
    uint64_t sum = (uint64_t)a + b + carry;
    set_result(x, sum, width, a ^ b ^ sum);
    set_overflow(x, top_bit((a ^ sum) & (b ^ sum), width));
    return sum;
}

CPU_INLINE uint64_t alu_difference(struct exec *x, uint32_t a, uint32_t b, bool borrow,
                                   unsigned width)
{
    uint64_t difference = (uint64_t)a - b - borrow;
    set_result(x, difference, width, a ^ b ^ difference);
    set_overflow(x, top_bit((a ^ b) & (a ^ difference), width));
    return difference;
}

CPU_INLINE uint32_t alu_add(struct exec *x, uint32_t a, uint32_t b, bool carry, unsigned width)
{
    uint64_t sum = alu_sum(x, a, b, carry, width);
    set_carry(x, sum >> width * 8 & 1);
    return sum & width_mask(width);
}

CPU_INLINE uint32_t alu_subtract(struct exec *x, uint32_t a, uint32_t b, bool borrow,
                                 unsigned width)
{
    uint64_t difference = alu_difference(x, a, b, borrow, width);
    set_carry(x, difference >> 63);
    return difference & width_mask(width);
}

CPU_INLINE uint32_t alu_logic(struct exec *x, uint32_t result, unsigned width)
{
    set_result(x, result, width, 0);
    set_carry(x, false);
    set_overflow(x, false);
    return result;
}

#endif
