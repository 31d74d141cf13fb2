/* Rounding, in integers: the host's rounding mode is never switched. */
#ifndef CPU_X87_ROUND_H
#define CPU_X87_ROUND_H

#include "cpu/x87/stack.h"

enum x87_rounding { X87_NEAREST, X87_DOWN, X87_UP, X87_CHOP };

X87_INLINE enum x87_rounding x87_rounding(const struct x87 *x87)
{
    return (enum x87_rounding)(x87->control >> X87_ROUNDING_SHIFT & 3);
}

struct x87_rounded {
    uint64_t magnitude;
    bool inexact;
    bool raised; /* away from zero */
};

/* Drops the low `count` bits of the significand. If all 64 stay, a carry wraps it to zero. */
X87_INLINE struct x87_rounded x87_round_off(struct x87_wide wide, unsigned count,
                                            enum x87_rounding rounding)
{
    uint64_t kept = 0, fraction = 1;
    if (count - 1 < 63) {
        kept = wide.significand >> count;
        fraction = wide.significand << (64 - count) | (wide.extra != 0);
    } else if (count == 0) {
        kept = wide.significand;
        fraction = wide.extra;
    } else if (count == 64) {
        fraction = wide.significand | (wide.extra != 0);
    }
    const uint64_t half = UINT64_C(1) << 63;
    bool raised = rounding == X87_NEAREST
                      ? fraction > half - (kept & 1)
                      : fraction != 0 && rounding == (wide.negative ? X87_DOWN : X87_UP);
    return (struct x87_rounded){kept + raised, fraction != 0, raised};
}

X87_INLINE void x87_note_rounding(struct x87 *x87, struct x87_rounded rounded)
{
    x87_raise(x87, rounded.inexact ? X87_PE : 0);
    x87_set_c1(x87, rounded.raised);
}

/* Rounds to an integer. Fails for what is not finite, and from 2^64 up. */
X87_INLINE bool x87_round_to_integer(struct x87_real real, enum x87_rounding rounding,
                                     struct x87_rounded *rounded)
{
    if (x87_biased_exponent(real) > X87_BIAS + 63 || x87_classify(real) == X87_UNSUPPORTED)
        return false;
    *rounded = (struct x87_rounded){0};
    if (real.significand != 0) {
        struct x87_wide wide = x87_unpack(real);
        *rounded = x87_round_off(wide, 63 - wide.exponent, rounding);
    }
    return true;
}

/* The significand's bits below a precision of 1 to 64. */
X87_INLINE unsigned x87_spare_bits(unsigned precision)
{
    return (64 - precision) & 63;
}

/* x87_round_to_range() for any exponent. */
struct x87_real x87_round_near_limits(struct x87 *x87, struct x87_wide wide, unsigned precision,
                                      int bias);

/* Rounds to `precision` bits and the range of a format with this exponent `bias`, and sets C1,
 * PE, UE and OE. The result's exponent has that bias too: 0 for zeros and denormals. */
X87_INLINE struct x87_real x87_round_to_range(struct x87 *x87, struct x87_wide wide,
                                              unsigned precision, int bias)
{
    int exponent = wide.exponent + bias;
    if (__builtin_expect(exponent < 1 || exponent >= 2 * bias, 0))
        return x87_round_near_limits(x87, wide, precision, bias);
    unsigned spare_bits = x87_spare_bits(precision);
    struct x87_rounded rounded = x87_round_off(wide, spare_bits, x87_rounding(x87));
    x87_note_rounding(x87, rounded);
    uint64_t significand = rounded.magnitude << spare_bits;
    return x87_make(wide.negative, exponent + (significand == 0), significand | X87_INTEGER_BIT);
}

/* For a register, at the full 64 bits. */
X87_INLINE struct x87_real x87_round_extended(struct x87 *x87, struct x87_wide wide)
{
    return x87_round_to_range(x87, wide, 64, X87_BIAS);
}

/* For a register, at the control word's precision. Its second setting is reserved. */
X87_INLINE struct x87_real x87_round_controlled(struct x87 *x87, struct x87_wide wide)
{
    static const uint8_t precisions[] = {24, 64, 53, 64};
    return x87_round_to_range(x87, wide, precisions[x87->control >> X87_PRECISION_SHIFT & 3],
                              X87_BIAS);
}

#endif
