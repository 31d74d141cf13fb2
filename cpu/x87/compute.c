/* The host gives the nearest result. The sign of its error, which Knuth's sum and Dekker's product
 * yield exactly, is then all that any other rounding, precision or range needs. */
#include "cpu/x87/compute.h"

#include "cpu/x87/round.h"

struct x87_real x87_propagate_nan(struct x87 *x87, struct x87_real left, struct x87_real right)
{
    enum x87_class left_class = x87_classify(left), right_class = x87_classify(right);
    if (left_class == X87_UNSUPPORTED || right_class == X87_UNSUPPORTED)
        return x87_invalid(x87);
    if (left_class == X87_SIGNALING_NAN || right_class == X87_SIGNALING_NAN)
        x87_raise(x87, X87_IE);
    /* Of two NaNs the larger significand wins, and then the positive sign. */
    bool right_wins = right.significand != left.significand ? right.significand > left.significand
                                                            : x87_is_negative(left);
    struct x87_real nan =
        x87_is_number(left) || (!x87_is_number(right) && right_wins) ? right : left;
    nan.significand |= X87_QUIET_BIT;
    return nan;
}

X87_INLINE long double upper_half(long double value)
{
    long double spread = value * (long double)((UINT64_C(1) << (LDBL_MANT_DIG + 1) / 2) + 1);
    return spread - (spread - value);
}

/* a * b - near, where `near` is within a few units in the last place of the product. */
X87_INLINE long double product_excess(long double a, long double b, long double near)
{
    long double product = a * b;
    long double a_high = upper_half(a), a_low = a - a_high;
    long double b_high = upper_half(b), b_low = b - b_high;
    long double error = a_high * b_high - product + a_high * b_low + a_low * b_high + a_low * b_low;
    return (product - near) + error;
}

/* `shortfall` has the sign of the true result less `nearest`. */
X87_INLINE struct x87_real round_result(struct x87 *x87, long double nearest, long double shortfall,
                                        int scale)
{
    struct x87_wide wide =
        X87_NATIVE ? x87_unpack(x87_from_host(nearest)) : x87_wide_from_host(nearest);
    wide.exponent += scale;
    if (shortfall != 0 && (shortfall < 0) == wide.negative) {
        wide.extra |= 1;
    } else if (shortfall != 0 && wide.extra-- == 0 && wide.significand-- == X87_INTEGER_BIT) {
        wide.significand = UINT64_MAX;
        wide.exponent--;
    }
    return x87_round_controlled(x87, wide);
}

static struct x87_real cancelled(const struct x87 *x87)
{
    return x87_zero(x87_rounding(x87) == X87_DOWN);
}

static struct x87_real add(struct x87 *x87, struct x87_wide left, struct x87_wide right)
{
    enum { NEGLIGIBLE = 200 }; /* any addend this many bits down rounds alike */
    struct x87_wide large = left.exponent >= right.exponent ? left : right;
    struct x87_wide small = left.exponent >= right.exponent ? right : left;
    int gap = large.exponent - small.exponent;
    long double a = x87_rescaled(large, 0);
    long double b = x87_rescaled(small, gap < NEGLIGIBLE ? -gap : -NEGLIGIBLE);
    long double sum = a + b;
    return sum == 0 ? cancelled(x87) : round_result(x87, sum, b - (sum - a), large.exponent);
}

static struct x87_real multiply(struct x87 *x87, struct x87_wide left, struct x87_wide right)
{
    long double a = x87_rescaled(left, 0), b = x87_rescaled(right, 0), product = a * b;
    return round_result(x87, product, product_excess(a, b, product),
                        left.exponent + right.exponent);
}

static struct x87_real divide(struct x87 *x87, struct x87_wide left, struct x87_wide right)
{
    long double a = x87_rescaled(left, 0), b = x87_rescaled(right, 0), quotient = a / b;
    return round_result(x87, quotient, -product_excess(quotient, b, a) * b,
                        left.exponent - right.exponent);
}

static struct x87_real square_root(struct x87 *x87, struct x87_wide wide)
{
    int odd = wide.exponent & 1;
    long double square = x87_rescaled(wide, odd), root = sqrtl(square);
    return round_result(x87, root, -product_excess(root, root, square), (wide.exponent - odd) / 2);
}

static bool is_zero_or_infinite(struct x87_real real)
{
    return x87_is_zero(real) || x87_is_infinite(real);
}

static bool is_invalid(enum x87_operation operation, struct x87_real left, struct x87_real right)
{
    bool infinities = x87_is_infinite(left) && x87_is_infinite(right);
    switch (operation) {
    case X87_ADD:
        return infinities && x87_is_negative(left) != x87_is_negative(right);
    case X87_MULTIPLY:
        return (x87_is_zero(left) && x87_is_infinite(right)) ||
               (x87_is_infinite(left) && x87_is_zero(right));
    case X87_DIVIDE:
        return infinities || (x87_is_zero(left) && x87_is_zero(right));
    default:
        return x87_is_negative(left) && !x87_is_zero(left);
    }
}

static struct x87_real add_extremes(struct x87 *x87, struct x87_real left, struct x87_real right)
{
    if (x87_is_infinite(left) || x87_is_infinite(right))
        return x87_is_infinite(left) ? left : right;
    if (x87_is_zero(left) && x87_is_zero(right))
        return left.sign_exponent == right.sign_exponent ? left : cancelled(x87);
    return x87_round_controlled(x87, x87_unpack(x87_is_zero(left) ? right : left));
}

/* A valid operation with a zero or an infinity. */
static struct x87_real compute_extremes(struct x87 *x87, enum x87_operation operation,
                                        struct x87_real left, struct x87_real right)
{
    if (operation == X87_ADD)
        return add_extremes(x87, left, right);
    if (operation == X87_SQUARE_ROOT)
        return left;
    bool negative = x87_is_negative(left) != x87_is_negative(right);
    bool infinite = x87_is_infinite(left) ||
                    (operation == X87_MULTIPLY ? x87_is_infinite(right) : x87_is_zero(right));
    return infinite ? x87_infinity(negative) : x87_zero(negative);
}

struct x87_real x87_compute(struct x87 *x87, enum x87_operation operation, struct x87_real left,
                            struct x87_real right, bool was_denormal)
{
    x87_set_c1(x87, false);
    if (!x87_is_number(left) || !x87_is_number(right))
        return x87_propagate_nan(x87, left, right);
    if (operation == X87_SUBTRACT) {
        operation = X87_ADD;
        right = x87_negate(right);
    }
    if (is_invalid(operation, left, right))
        return x87_invalid(x87);
    if (operation == X87_DIVIDE && x87_is_zero(right) && !x87_is_infinite(left))
        x87_raise(x87, X87_ZE);
    else if (was_denormal)
        x87_raise(x87, X87_DE);
    else
        x87_note_denormals(x87, left, right);
    if (is_zero_or_infinite(left) || is_zero_or_infinite(right))
        return compute_extremes(x87, operation, left, right);
    switch (operation) {
    case X87_ADD:
        return add(x87, x87_unpack(left), x87_unpack(right));
    case X87_MULTIPLY:
        return multiply(x87, x87_unpack(left), x87_unpack(right));
    case X87_DIVIDE:
        return divide(x87, x87_unpack(left), x87_unpack(right));
    default:
        return square_root(x87, x87_unpack(left));
    }
}
