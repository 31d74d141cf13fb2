/* Operations on a number's parts: its sign, integer part, exponent and remainder. */
#include "cpu/x87/compute.h"
#include "cpu/x87/handlers.h"
#include "cpu/x87/round.h"

X87_HANDLER(x87_fchs)
{
    struct x87_real top = x87_fetch(x87, 0);
    x87_put(x87, 0, x87_is_empty(x87, 0) ? top : x87_negate(top));
}

X87_HANDLER(x87_fabs)
{
    struct x87_real top = x87_fetch(x87, 0);
    if (!x87_is_empty(x87, 0))
        top.sign_exponent &= X87_EXPONENT_MASK;
    x87_put(x87, 0, top);
}

X87_HANDLER(x87_frndint)
{
    struct x87_real top;
    struct x87_rounded rounded;
    if (x87_fetch_number(x87, &top) && x87_round_to_integer(top, x87_rounding(x87), &rounded)) {
        x87_note_denormals(x87, top, top);
        x87_note_rounding(x87, rounded);
        top = x87_from_magnitude(x87_is_negative(top), rounded.magnitude);
    }
    x87_put(x87, 0, top);
}

static struct x87_real scale(struct x87 *x87, struct x87_real value, struct x87_real power)
{
    enum { BEYOND_ANY_RANGE = 1 << 16 };
    bool negative = x87_is_negative(value), shrinks = x87_is_negative(power);
    if (x87_is_infinite(power) && (shrinks ? x87_is_infinite(value) : x87_is_zero(value)))
        return x87_invalid(x87);
    x87_note_denormals(x87, value, power);
    if (x87_is_zero(value) || x87_is_infinite(value))
        return value;
    if (x87_is_infinite(power))
        return shrinks ? x87_zero(negative) : x87_infinity(negative);
    struct x87_rounded steps;
    if (!x87_round_to_integer(power, X87_CHOP, &steps) || steps.magnitude > BEYOND_ANY_RANGE)
        steps.magnitude = BEYOND_ANY_RANGE;
    struct x87_wide wide = x87_unpack(value);
    wide.exponent += shrinks ? -(int)steps.magnitude : (int)steps.magnitude;
    return x87_round_extended(x87, wide);
}

X87_HANDLER(x87_fscale)
{
    struct x87_real top, power;
    x87_put(x87, 0, x87_fetch_numbers(x87, 1, &top, &power) ? scale(x87, top, power) : top);
}

X87_HANDLER(x87_fxtract)
{
    struct x87_real top;
    if (!x87_fetch_number_and_room(x87, &top)) {
        x87_put_and_push(x87, top, top);
    } else if (x87_is_zero(top) || x87_is_infinite(top)) {
        x87_raise(x87, x87_is_zero(top) ? X87_ZE : 0);
        x87_put_and_push(x87, x87_infinity(x87_is_zero(top)), top);
    } else {
        x87_note_denormals(x87, top, top);
        struct x87_wide wide = x87_unpack(top);
        x87_put_and_push(x87, x87_from_integer(wide.exponent),
                         x87_make(wide.negative, X87_BIAS, wide.significand));
    }
}

/* Divides `rest` times 2^`shift` by `divisor`, whose top bit is set. Leaves the remainder. The
 * quotient's low bits are wanted too, which fmodl() does not give. */
static uint64_t divide_shifted(uint64_t *rest, unsigned shift, uint64_t divisor)
{
#if X87_NATIVE && defined(__SIZEOF_INT128__)
    uint64_t quotient = (uint64_t)(((__uint128_t)*rest << shift) / divisor);
    *rest = (*rest << shift) - quotient * divisor;
#else
    uint64_t quotient = *rest / divisor;
    for (*rest %= divisor; shift > 0; shift--) {
        bool fits = *rest >= divisor - *rest;
        *rest = 2 * *rest - (fits ? divisor : 0);
        quotient = 2 * quotient + fits;
    }
#endif
    return quotient;
}

static void report_quotient(struct x87 *x87, unsigned quotient)
{
    x87_set_condition(x87, (quotient & 4 ? X87_C0 : 0) | (quotient & 2 ? X87_C3 : 0));
    x87_set_c1(x87, quotient & 1);
}

/* The remainder is exact. It is kept as an integer, in units of the divisor's last place or, for a
 * smaller dividend, of the dividend's. */
static struct x87_real finite_remainder(struct x87 *x87, struct x87_wide rest,
                                        struct x87_wide divisor, enum x87_rounding rounding)
{
    int gap = rest.exponent - divisor.exponent;
    /* One instruction closes a gap of under 64 bits. Of a wider one it takes off 32 to 63, leaving
     * a multiple of 32, and sets C2 to ask for another turn. */
    bool partial = gap >= 64;
    uint64_t quotient = 0;
    if (gap >= 0) {
        int shift = partial ? 32 + gap % 32 : gap;
        quotient = divide_shifted(&rest.significand, shift, divisor.significand);
        rest.exponent -= shift;
    }
    if (rounding == X87_NEAREST && !partial && gap >= -1) {
        uint64_t beyond = (divisor.significand << (gap < 0)) - rest.significand;
        if (gap < 0 ? rest.significand > divisor.significand
                    : rest.significand + quotient % 2 > beyond) {
            rest.significand = beyond;
            rest.negative = !rest.negative;
            quotient++;
        }
    }
    struct x87_real result = x87_from_magnitude(rest.negative, rest.significand);
    if (rest.significand != 0) {
        struct x87_wide wide = x87_unpack(result);
        wide.exponent += rest.exponent - 63;
        result = x87_round_extended(x87, wide);
    }
    if (partial)
        x87_set_condition(x87, X87_C2);
    else
        report_quotient(x87, (unsigned)quotient);
    return result;
}

static struct x87_real partial_remainder(struct x87 *x87, enum x87_rounding rounding)
{
    struct x87_real dividend, divisor;
    x87->status &= ~X87_C2;
    if (!x87_fetch_numbers(x87, 1, &dividend, &divisor))
        return dividend;
    if (x87_is_infinite(dividend) || x87_is_zero(divisor))
        return x87_invalid(x87);
    x87_note_denormals(x87, dividend, divisor);
    report_quotient(x87, 0);
    if (x87_is_zero(dividend))
        return dividend;
    if (x87_is_infinite(divisor))
        return x87_round_extended(x87, x87_unpack(dividend));
    return finite_remainder(x87, x87_unpack(dividend), x87_unpack(divisor), rounding);
}

X87_HANDLER(x87_fprem)
{
    x87_put(x87, 0, partial_remainder(x87, X87_CHOP));
}

X87_HANDLER(x87_fprem1)
{
    x87_put(x87, 0, partial_remainder(x87, X87_NEAREST));
}
