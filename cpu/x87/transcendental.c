/* The transcendental instructions, on the host's libm. Their last bit, and so C1, varies between
 * chips too. The rounding control decides only what an overflow or an underflow to zero gives. */
#include "cpu/x87/angles.h"
#include "cpu/x87/compute.h"
#include "cpu/x87/handlers.h"
#include "cpu/x87/round.h"

static const long double LN_2 = 0x1.62E42FEFA39EF358p-1L, LOG2_E = 0x1.71547652B82FE178p0L;

/* A result whose true value is finite and not zero. */
X87_INLINE struct x87_real inexact(struct x87 *x87, long double value)
{
    enum { FAR_OUT = 2 * X87_BIAS };
    struct x87_real result = x87_from_host(value);
    x87_raise(x87, X87_PE | (x87_biased_exponent(result) == 0 ? X87_UE : 0));
    if (result.significand != 0 && x87_biased_exponent(result) != X87_EXPONENT_MASK)
        return result;
    int exponent = result.significand ? FAR_OUT : -FAR_OUT;
    return x87_round_extended(
        x87, (struct x87_wide){X87_INTEGER_BIT, 0, exponent, x87_is_negative(result)});
}

/* ---- Trigonometry ---- */

/* Quarter turns, plus a rest of about pi/4 at most. */
struct angle {
    long double rest;
    unsigned quarters;
};

/* The chip reduces by a pi of 66 bits, so far from zero its results differ from libm's. Half that
 * pi is split in two parts, and the count of quarters too, so that every product and every
 * difference but the last is exact. */
static struct angle reduce(struct x87_real real)
{
    const long double high = 0x1.921FB544p0, low = 0x1.0B4611A6p-34;
    const long double quarters_per_radian = 0x1.45F306DC9C882A54p-1L;
    long double rest = x87_to_host(real), owed = 0;
    if (x87_biased_exponent(real) > X87_BIAS + 30) {
        long double coarse = 0x1p31L * rintl(rest * quarters_per_radian * 0x1p-31L);
        rest -= coarse * high;
        owed = coarse * low;
    }
    long long count = llrintl((rest - owed) * quarters_per_radian);
    return (struct angle){rest - (long double)count * high - owed - (long double)count * low,
                          (unsigned)count};
}

static __attribute__((noinline)) struct x87_real libm_sine(struct x87 *x87, struct x87_real real,
                                                           bool cosine)
{
    struct angle angle = reduce(real);
    unsigned quarter = angle.quarters + cosine;
    long double value = quarter & 1 ? cosl(angle.rest) : sinl(angle.rest);
    return inexact(x87, quarter & 2 ? -value : value);
}

X87_INLINE struct x87_real sine(struct x87 *x87, struct x87_real real, bool cosine)
{
    struct x87_real result = real;
    x87_raise(x87, X87_PE);
    return x87_quick_sine(real, cosine, &result) ? result : libm_sine(x87, real, cosine);
}

static struct x87_real tangent(struct x87 *x87, struct x87_real real)
{
    struct angle angle = reduce(real);
    long double value = tanl(angle.rest);
    return inexact(x87, angle.quarters & 1 ? -1 / value : value);
}

enum argument { ARGUMENT_GOOD, ARGUMENT_ZERO, ARGUMENT_SETTLED, ARGUMENT_OUT_OF_RANGE };

/* When settled, `top` is every result. From 2^63 up, C2 is set and the stack stays as it is. */
X87_INLINE enum argument fetch_angle(struct x87 *x87, bool pushes, struct x87_real *top)
{
    x87->status &= ~X87_C2;
    if (!(pushes ? x87_fetch_number_and_room(x87, top) : x87_fetch_number(x87, top)))
        return ARGUMENT_SETTLED;
    if (x87_is_infinite(*top)) {
        *top = x87_invalid(x87);
        return ARGUMENT_SETTLED;
    }
    if (x87_biased_exponent(*top) >= X87_BIAS + 63) {
        x87->status |= X87_C2;
        return ARGUMENT_OUT_OF_RANGE;
    }
    x87_note_denormals(x87, *top, *top);
    return x87_is_zero(*top) ? ARGUMENT_ZERO : ARGUMENT_GOOD;
}

X87_HANDLER(x87_fsin)
{
    struct x87_real top;
    bool good = fetch_angle(x87, false, &top) == ARGUMENT_GOOD;
    x87_put(x87, 0, good ? sine(x87, top, false) : top);
}

X87_HANDLER(x87_fcos)
{
    struct x87_real top;
    enum argument argument = fetch_angle(x87, false, &top);
    if (argument == ARGUMENT_GOOD)
        top = sine(x87, top, true);
    x87_put(x87, 0, argument == ARGUMENT_ZERO ? x87_one(false) : top);
}

X87_HANDLER(x87_fsincos)
{
    struct x87_real top;
    enum argument argument = fetch_angle(x87, true, &top);
    if (argument == ARGUMENT_GOOD) {
        x87_put_and_push(x87, sine(x87, top, false), sine(x87, top, true));
    } else if (argument != ARGUMENT_OUT_OF_RANGE) {
        x87_put_and_push(x87, top, argument == ARGUMENT_ZERO ? x87_one(false) : top);
    }
}

X87_HANDLER(x87_fptan)
{
    struct x87_real top;
    enum argument argument = fetch_angle(x87, true, &top);
    if (argument == ARGUMENT_GOOD)
        top = tangent(x87, top);
    if (argument != ARGUMENT_OUT_OF_RANGE)
        x87_put_and_push(x87, top, argument == ARGUMENT_SETTLED ? top : x87_one(false));
}

/* ---- Functions of y, in ST(1), and x, in ST(0) ---- */

typedef struct x87_real binary_function(struct x87 *x87, struct x87_real y, struct x87_real x);

X87_INLINE void apply_and_pop(struct x87 *x87, binary_function *function)
{
    struct x87_real x, y;
    x87_put(x87, 1, x87_fetch_numbers(x87, 1, &x, &y) ? function(x87, y, x) : x);
    x87_pop(x87);
}

X87_INLINE struct x87_real arctangent(struct x87 *x87, struct x87_real y, struct x87_real x)
{
    struct x87_real result = y;
    if (x87_is_ordinary(y) && x87_is_ordinary(x) && x87_quick_arctangent(y, x, &result)) {
        x87_raise(x87, X87_PE);
        return result;
    }
    x87_note_denormals(x87, y, x);
    if (!x87_is_negative(x) && (x87_is_zero(y) || (x87_is_infinite(x) && !x87_is_infinite(y))))
        return x87_zero(x87_is_negative(y));
    return inexact(x87, atan2l(x87_to_host(y), x87_to_host(x)));
}

X87_HANDLER(x87_fpatan)
{
    apply_and_pop(x87, arctangent);
}

X87_INLINE struct x87_real times_logarithm(struct x87 *x87, struct x87_real y, struct x87_real x,
                                           long double logarithm)
{
    long double product = x87_to_host(y) * logarithm;
    if (isnan(product))
        return x87_invalid(x87);
    if (isinf(logarithm) && logarithm < 0 && !x87_is_infinite(y))
        x87_raise(x87, X87_ZE);
    else
        x87_note_denormals(x87, y, x);
    if (logarithm == 0 || isinf(logarithm) || x87_is_zero(y) || x87_is_infinite(y))
        return x87_from_host(product);
    return inexact(x87, product);
}

static struct x87_real y_log2_x(struct x87 *x87, struct x87_real y, struct x87_real x)
{
    return times_logarithm(x87, y, x, log2l(x87_to_host(x)));
}

X87_HANDLER(x87_fyl2x)
{
    apply_and_pop(x87, y_log2_x);
}

/* Defined for |x| up to about 0.29. Beyond that, current chips go on giving the true value, and
 * below -1 return x. */
static struct x87_real y_log2_x_plus_1(struct x87 *x87, struct x87_real y, struct x87_real x)
{
    if (x87_to_host(x) < -1)
        return x;
    if (x87_classify(x) == X87_DENORMAL && x87_classify(y) == X87_NORMAL) {
        x87_raise(x87, X87_DE); /* the logarithm alone would lose bits, as a denormal */
        return inexact(x87, x87_to_host(x) * x87_to_host(y) * LOG2_E);
    }
    return times_logarithm(x87, y, x, log1pl(x87_to_host(x)) * LOG2_E);
}

X87_HANDLER(x87_fyl2xp1)
{
    apply_and_pop(x87, y_log2_x_plus_1);
}

/* Defined from -1 to 1. Outside, current chips return the operand. */
static struct x87_real two_to_x_minus_1(struct x87 *x87, struct x87_real real)
{
    if (x87_is_zero(real))
        return real;
    if (x87_is_infinite(real))
        return x87_is_negative(real) ? x87_one(true) : real;
    x87_note_denormals(x87, real, real);
    long double x = x87_to_host(real), size = fabsl(x);
    return inexact(x87, size > 1 ? x : size >= 0.5L ? exp2l(x) - 1 : expm1l(x * LN_2));
}

X87_HANDLER(x87_f2xm1)
{
    struct x87_real top;
    x87_put(x87, 0, x87_fetch_number(x87, &top) ? two_to_x_minus_1(x87, top) : top);
}
