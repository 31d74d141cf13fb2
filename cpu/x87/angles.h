/* A quick route to sines and arctangents, which intros take for every pixel: a table entry and a
 * short series, in fixed point. It is several times as quick as libm's long double functions.
 *
 * The error is a few times 2^-70. That is too much for a result below 2^-5, so each function may
 * decline, as all do where the compiler has no 128-bit integers. */
#ifndef CPU_X87_ANGLES_H
#define CPU_X87_ANGLES_H

#include "cpu/x87/real.h"

#if X87_NATIVE && defined(__SIZEOF_INT128__)

#include "cpu/x87/angle_tables.h"

enum { X87_FIXED_BITS = 70 }; /* after the point, unless a value is said to be a fraction of 2^64 */

X87_INLINE uint64_t x87_times(uint64_t value, uint64_t fraction)
{
    return (uint64_t)((__uint128_t)value * fraction >> 64);
}

X87_INLINE __uint128_t x87_table_entry(const struct x87_table *table, unsigned index)
{
    return (__uint128_t)table->high[index] << (X87_FIXED_BITS - 64) | table->low[index];
}

/* 1/a - z/b + z^2/c - z^3/d, as a fraction of 2^64 like z. */
X87_INLINE uint64_t x87_series(uint64_t z, unsigned a, unsigned b, unsigned c, unsigned d)
{
    return UINT64_MAX / a - x87_times(z, UINT64_MAX / b) +
           x87_times(x87_times(z, z), UINT64_MAX / c - x87_times(z, UINT64_MAX / d));
}

X87_INLINE bool x87_from_fixed(__uint128_t value, bool negative, struct x87_real *result)
{
    uint64_t high = (uint64_t)(value >> 64);
    if (high < 2 || high >> 63) /* small, or below zero by its error */
        return false;
    int excess = 64 - __builtin_clzll(high);
    uint64_t significand =
        (high << (64 - excess) | (uint64_t)value >> excess) + ((uint64_t)value >> (excess - 1) & 1);
    int exponent = 63 + excess - X87_FIXED_BITS + (significand == 0);
    *result = x87_make(negative, X87_BIAS + exponent, significand | X87_INTEGER_BIT);
    return true;
}

/* The sine, or with `cosine` the cosine. Two inlined calls share all but their last lines. */
X87_INLINE bool x87_quick_sine(struct x87_real angle, bool cosine, struct x87_real *result)
{
    /* 2/pi times 2^128, for the chip's pi of 66 bits, and pi/4 times 2^64. */
    const uint64_t per_radian_high = 0xA2F9836E4E44152A, per_radian_low = 0x00062BC40DA276BE;
    const uint64_t step_size = 0xC90FDAA22168C235;
    unsigned shift = X87_BIAS + 56 - x87_biased_exponent(angle);
    if (shift < 4 || shift > 127)
        return false;
    __uint128_t steps = ((__uint128_t)angle.significand * per_radian_high +
                         x87_times(angle.significand, per_radian_low)) >>
                        shift;
    uint64_t rest = x87_times((uint64_t)steps, step_size);
    uint64_t square = x87_times(rest, rest), z = square >> 12; /* 76 bits after the point, and 64 */
    uint64_t versine = x87_times(square, x87_series(z, 2, 24, 720, 40320)) >> 6;
    uint64_t sine = rest - x87_times(x87_times(rest, z), x87_series(z, 6, 120, 5040, 362880));

    unsigned whole = (unsigned)(steps >> 64), quarter = whole / X87_STEPS + cosine;
    bool falling = quarter & 1;
    unsigned index = falling ? X87_STEPS - whole % X87_STEPS : whole % X87_STEPS;
    __uint128_t value =
        x87_table_entry(&X87_SINES, index) - x87_times(versine, X87_SINES.high[index]);
    uint64_t change = x87_times(sine, X87_SINES.high[X87_STEPS - index]);
    bool negative = (quarter >> 1 & 1) != (!cosine && x87_is_negative(angle));
    return x87_from_fixed(falling ? value - change : value + change, negative, result);
}

/* That of the table's next ratio below, plus that of the tangent of the difference. */
X87_INLINE __uint128_t x87_octant_arctangent(struct x87_real lesser, struct x87_real greater)
{
    unsigned gap = x87_biased_exponent(greater) - x87_biased_exponent(lesser);
    __uint128_t rise = gap < 128 ? (__uint128_t)lesser.significand << 62 >> gap : 0;
    __uint128_t run = (__uint128_t)greater.significand << 62;
    unsigned index = (uint32_t)(rise >> 95) / ((uint32_t)(run >> 102) + 1);
    uint64_t divisor = (uint64_t)((run + rise / X87_STEPS * index) >> 63);
    uint64_t tangent = (uint64_t)((rise * X87_STEPS - run * index) / divisor);
    uint64_t z = x87_times(tangent, tangent) >> 12;
    return x87_table_entry(&X87_ARCTANGENTS, index) + tangent -
           x87_times(x87_times(tangent, z), x87_series(z, 3, 5, 7, 9));
}

/* atan2() of two ordinary numbers. */
X87_INLINE bool x87_quick_arctangent(struct x87_real y, struct x87_real x, struct x87_real *result)
{
    const __uint128_t half_pi = 2 * x87_table_entry(&X87_ARCTANGENTS, X87_STEPS);
    bool steep = x87_biased_exponent(y) != x87_biased_exponent(x)
                     ? x87_biased_exponent(y) > x87_biased_exponent(x)
                     : y.significand > x.significand;
    if ((y.significand | x.significand) == 0)
        return false;
    __uint128_t angle = x87_octant_arctangent(steep ? x : y, steep ? y : x);
    if (steep)
        angle = half_pi - angle;
    return x87_from_fixed(x87_is_negative(x) ? 2 * half_pi - angle : angle, x87_is_negative(y),
                          result);
}

#else

#define x87_quick_sine(angle, cosine, result) false
#define x87_quick_arctangent(y, x, result) false

#endif
#endif
