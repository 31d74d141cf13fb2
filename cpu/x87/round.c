#include "cpu/x87/round.h"

static struct x87_real overflow(struct x87 *x87, bool negative, unsigned spare_bits, int bias)
{
    enum x87_rounding rounding = x87_rounding(x87);
    bool infinite = rounding == X87_NEAREST || rounding == (negative ? X87_DOWN : X87_UP);
    x87_raise(x87, X87_OE | X87_PE);
    x87_set_c1(x87, infinite);
    if (infinite)
        return x87_make(negative, 2 * bias + 1, X87_INTEGER_BIT);
    return x87_make(negative, 2 * bias, UINT64_MAX << spare_bits);
}

/* A result is tiny if it stays below the least normal number even when rounded at full precision,
 * and a masked underflow is reported only with a loss of accuracy. */
static struct x87_real denormalize(struct x87 *x87, struct x87_wide wide, unsigned spare_bits,
                                   unsigned shift, bool tiny)
{
    struct x87_rounded rounded = x87_round_off(wide, spare_bits + shift, x87_rounding(x87));
    x87_note_rounding(x87, rounded);
    if (tiny && rounded.inexact)
        x87_raise(x87, X87_UE);
    uint64_t significand = rounded.magnitude << spare_bits;
    return x87_make(wide.negative, significand >> 63, significand);
}

struct x87_real x87_round_near_limits(struct x87 *x87, struct x87_wide wide, unsigned precision,
                                      int bias)
{
    unsigned spare_bits = x87_spare_bits(precision);
    struct x87_rounded rounded = x87_round_off(wide, spare_bits, x87_rounding(x87));
    uint64_t significand = rounded.magnitude << spare_bits;
    int carry = significand == 0;
    int exponent = wide.exponent + bias;
    if (exponent < 1)
        return denormalize(x87, wide, spare_bits, 1 - exponent, exponent + carry < 1);
    if (exponent + carry > 2 * bias)
        return overflow(x87, wide.negative, spare_bits, bias);
    x87_note_rounding(x87, rounded);
    return x87_make(wide.negative, exponent + carry, significand | X87_INTEGER_BIT);
}
