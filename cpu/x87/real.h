/* Numbers in the 80-bit format: their classes, and their passage to and from the host's type. */
#ifndef CPU_X87_REAL_H
#define CPU_X87_REAL_H

#include <float.h>
#include <stddef.h>

#include "cpu/x87/x87.h"

/* For code that must fold into each handler, where its format and operation are constants. */
#define X87_INLINE static inline __attribute__((always_inline))

/* Whether long double is the 80-bit format itself. The tests also build the other case. */
#ifndef X87_NATIVE
#if LDBL_MANT_DIG == 64 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define X87_NATIVE 1
#else
#define X87_NATIVE 0
#endif
#endif

#define X87_INTEGER_BIT (UINT64_C(1) << 63)
#define X87_QUIET_BIT (UINT64_C(1) << 62)

enum { X87_SIGN = 0x8000, X87_EXPONENT_MASK = 0x7FFF, X87_BIAS = 0x3FFF, X87_REAL_BYTES = 10 };

enum x87_class {
    X87_ZERO,
    X87_NORMAL,
    X87_DENORMAL, /* pseudo-denormals too */
    X87_INFINITY,
    X87_QUIET_NAN,
    X87_SIGNALING_NAN,
    X87_UNSUPPORTED, /* unnormals, pseudo-infinities and pseudo-NaNs, which the 287 accepted */
};

X87_INLINE struct x87_real x87_make(bool negative, unsigned biased_exponent, uint64_t significand)
{
    return (struct x87_real){significand, (uint16_t)((negative ? X87_SIGN : 0) | biased_exponent)};
}

X87_INLINE struct x87_real x87_zero(bool negative)
{
    return x87_make(negative, 0, 0);
}

X87_INLINE struct x87_real x87_one(bool negative)
{
    return x87_make(negative, X87_BIAS, X87_INTEGER_BIT);
}

X87_INLINE struct x87_real x87_infinity(bool negative)
{
    return x87_make(negative, X87_EXPONENT_MASK, X87_INTEGER_BIT);
}

/* The masked response to an invalid operation. */
X87_INLINE struct x87_real x87_indefinite(void)
{
    return x87_make(true, X87_EXPONENT_MASK, X87_INTEGER_BIT | X87_QUIET_BIT);
}

X87_INLINE bool x87_is_negative(struct x87_real real)
{
    return real.sign_exponent >> 15;
}

X87_INLINE unsigned x87_biased_exponent(struct x87_real real)
{
    return real.sign_exponent & X87_EXPONENT_MASK;
}

X87_INLINE struct x87_real x87_negate(struct x87_real real)
{
    real.sign_exponent ^= X87_SIGN;
    return real;
}

X87_INLINE enum x87_class x87_classify(struct x87_real real)
{
    unsigned exponent = x87_biased_exponent(real);
    if (exponent == 0)
        return real.significand ? X87_DENORMAL : X87_ZERO;
    if (!(real.significand & X87_INTEGER_BIT))
        return X87_UNSUPPORTED;
    if (exponent != X87_EXPONENT_MASK)
        return X87_NORMAL;
    if (real.significand == X87_INTEGER_BIT)
        return X87_INFINITY;
    return real.significand & X87_QUIET_BIT ? X87_QUIET_NAN : X87_SIGNALING_NAN;
}

/* Finite or infinite. */
X87_INLINE bool x87_is_number(struct x87_real real)
{
    return x87_classify(real) <= X87_INFINITY;
}

X87_INLINE bool x87_is_zero(struct x87_real real)
{
    return (x87_biased_exponent(real) | real.significand) == 0;
}

X87_INLINE bool x87_is_infinite(struct x87_real real)
{
    return x87_classify(real) == X87_INFINITY;
}

/* Zero, or so far inside the range that no sum, product or quotient of two such can leave it. */
X87_INLINE bool x87_is_ordinary(struct x87_real real)
{
    enum { REACH = 8000 };
    bool moderate = x87_biased_exponent(real) - (X87_BIAS - REACH) < 2 * REACH;
    return __builtin_expect(moderate && (real.significand & X87_INTEGER_BIT), 1) ||
           x87_is_zero(real);
}

X87_INLINE struct x87_real x87_from_magnitude(bool negative, uint64_t magnitude)
{
    if (magnitude == 0)
        return x87_zero(negative);
    int shift = __builtin_clzll(magnitude);
    return x87_make(negative, X87_BIAS + 63 - shift, magnitude << shift);
}

X87_INLINE struct x87_real x87_from_integer(int64_t value)
{
    return x87_from_magnitude(value < 0, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

/* For hosts whose long double is another format. They keep no NaN's payload. */
long double x87_convert_to_host(struct x87_real real);
struct x87_real x87_convert_from_host(long double value);

X87_INLINE long double x87_to_host(struct x87_real real)
{
#if X87_NATIVE
    union {
        struct x87_real real;
        long double host;
    } both;
    both.real.significand = real.significand;
    both.real.sign_exponent = real.sign_exponent;
    return both.host;
#else
    return x87_convert_to_host(real);
#endif
}

X87_INLINE struct x87_real x87_from_host(long double value)
{
#if X87_NATIVE
    union {
        long double host;
        struct x87_real real;
    } both;
    both.host = value;
    const volatile struct x87_real *stored = &both.real; /* see x87_set_host_value() */
    return (struct x87_real){stored->significand, stored->sign_exponent};
#else
    return x87_convert_from_host(value);
#endif
}

/* A finite number that is not zero, before rounding: significand.extra times 2^(exponent - 63),
 * with the significand's top bit set. The lowest bit of `extra` stands for all below it. */
struct x87_wide {
    uint64_t significand, extra;
    int32_t exponent;
    bool negative;
};

X87_INLINE struct x87_wide x87_unpack(struct x87_real real)
{
    struct x87_wide wide = {real.significand, 0, (int)x87_biased_exponent(real) - X87_BIAS,
                            x87_is_negative(real)};
    if (x87_biased_exponent(real) == 0) {
        int shift = __builtin_clzll(real.significand);
        wide.significand <<= shift;
        wide.exponent += 1 - shift;
    }
    return wide;
}

/* The host's value of `wide` with another exponent. Working near 1 keeps the host in range. */
X87_INLINE long double x87_rescaled(struct x87_wide wide, int exponent)
{
    return x87_to_host(x87_make(wide.negative, X87_BIAS + exponent, wide.significand));
}

/* For any host, with bits beyond 64 in `extra`. `value` is finite and not zero. */
struct x87_wide x87_wide_from_host(long double value);

#endif
