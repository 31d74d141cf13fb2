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

/* Reduces the magnitude `rest` modulo `divisor`, exactly, and returns the quotient's low bits. */
static unsigned reduce(long double *rest, long double divisor, enum x87_rounding rounding)
{
    unsigned quotient = 0;
    *rest = fmodl(*rest, 8 * divisor);
    for (unsigned bit = 4; bit != 0; bit /= 2) {
        if (*rest >= bit * divisor) {
            *rest -= bit * divisor;
            quotient += bit;
        }
    }
    if (rounding == X87_NEAREST &&
        (2 * *rest > divisor || (2 * *rest == divisor && quotient % 2))) {
        *rest -= divisor;
        quotient++;
    }
    return quotient;
}

static void report_quotient(struct x87 *x87, unsigned quotient)
{
    x87_set_condition(x87, (quotient & 4 ? X87_C0 : 0) | (quotient & 2 ? X87_C3 : 0));
    x87_set_c1(x87, quotient & 1);
}

static struct x87_real finite_remainder(struct x87 *x87, struct x87_wide dividend,
                                        struct x87_wide divisor, enum x87_rounding rounding)
{
    int gap = dividend.exponent - divisor.exponent;
    if (gap < -1)
        return x87_round_extended(x87, dividend);
    /* One instruction closes a gap of under 64 bits. Of a wider one it takes off 32 to 63, leaving
     * a multiple of 32, and sets C2 to ask for another turn. */
    bool partial = gap >= 64;
    int step = partial ? 32 + gap % 32 : gap;
    long double rest = fabsl(x87_rescaled(dividend, step));
    unsigned quotient =
        reduce(&rest, fabsl(x87_rescaled(divisor, 0)), partial ? X87_CHOP : rounding);
    struct x87_real result = x87_zero(dividend.negative);
    if (rest != 0) {
        struct x87_wide wide = x87_wide_from_host(dividend.negative ? -rest : rest);
        wide.exponent += dividend.exponent - step;
        result = x87_round_extended(x87, wide);
    }
    if (partial)
        x87_set_condition(x87, X87_C2);
    else
        report_quotient(x87, quotient);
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
