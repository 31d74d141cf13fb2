/* Rounding needs to know what lies beyond the 64th bit. Sums and products are worked out in full,
 * in integers. For quotients and roots the host gives the nearest result, and Dekker's product the
 * sign of its error. */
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

/* Brings the top bit, which is one of the 128, into place. */
X87_INLINE struct x87_wide normalized(struct x87_wide wide)
{
    if (wide.significand == 0)
        wide = (struct x87_wide){wide.extra, 0, wide.exponent - 64, wide.negative};
    int shift = __builtin_clzll(wide.significand);
    return (struct x87_wide){wide.significand << shift | wide.extra >> 1 >> (63 - shift),
                             wide.extra << shift, wide.exponent - shift, wide.negative};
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
X87_INLINE struct x87_wide corrected(long double nearest, long double shortfall, int scale)
{
    struct x87_wide wide =
        X87_NATIVE ? x87_unpack(x87_from_host(nearest)) : x87_wide_from_host(nearest);
    bool inexact = shortfall != 0, less = inexact & ((shortfall < 0) != wide.negative);
    wide.significand -= less & (wide.extra == 0);
    wide.extra = (wide.extra - less) | inexact;
    wide.exponent += scale;
    return normalized(wide);
}

static struct x87_real cancelled(const struct x87 *x87)
{
    return x87_zero(x87_rounding(x87) == X87_DOWN);
}

/* `wide` has no extra bits yet. */
X87_INLINE struct x87_wide shifted_down(struct x87_wide wide, unsigned count)
{
    uint64_t bits = wide.significand;
    if (count < 64)
        return (struct x87_wide){bits >> count, bits << 1 << (63 - count), 0, wide.negative};
    uint64_t extra = count < 128 ? bits >> (count - 64) | (bits << 1 << (127 - count) != 0) : 1;
    return (struct x87_wide){0, extra, 0, wide.negative};
}

/* The operands do not cancel each other. */
X87_INLINE struct x87_wide add(struct x87_wide left, struct x87_wide right)
{
    bool in_order = left.exponent != right.exponent ? left.exponent > right.exponent
                                                    : left.significand > right.significand;
    struct x87_wide sum = in_order ? left : right, small = in_order ? right : left;
    small = shifted_down(small, sum.exponent - small.exponent);
    if (left.negative != right.negative) {
        sum.significand -= small.significand + (small.extra != 0);
        sum.extra = -small.extra;
        return normalized(sum);
    }
    sum.significand += small.significand;
    uint64_t carry = sum.significand < small.significand;
    sum.extra = (sum.significand & carry) << 63 | small.extra >> carry | (small.extra & carry);
    sum.significand = sum.significand >> carry | X87_INTEGER_BIT;
    sum.exponent += (int)carry;
    return sum;
}

X87_INLINE struct x87_wide multiply(struct x87_wide left, struct x87_wide right)
{
    uint64_t a = left.significand >> 32, b = (uint32_t)left.significand;
    uint64_t c = right.significand >> 32, d = (uint32_t)right.significand;
    uint64_t cross = a * d + (b * d >> 32), other_cross = b * c + (uint32_t)cross;
    return normalized((struct x87_wide){
        a * c + (cross >> 32) + (other_cross >> 32), left.significand * right.significand,
        left.exponent + right.exponent + 1, left.negative != right.negative});
}

X87_INLINE struct x87_wide divide(struct x87_wide left, struct x87_wide right)
{
    long double a = x87_rescaled(left, 0), b = x87_rescaled(right, 0), quotient = a / b;
    return corrected(quotient, -product_excess(quotient, b, a) * b, left.exponent - right.exponent);
}

X87_INLINE struct x87_wide square_root(struct x87_wide wide)
{
    int odd = wide.exponent & 1;
    long double square = x87_rescaled(wide, odd), root = sqrtl(square);
    return corrected(root, -product_excess(root, root, square), (wide.exponent - odd) / 2);
}

/* A valid operation on finite numbers other than zero. */
static struct x87_real compute_finite(struct x87 *x87, enum x87_operation operation,
                                      struct x87_real left, struct x87_real right)
{
    struct x87_wide a = x87_unpack(left), b = x87_unpack(right);
    if (operation == X87_ADD && a.significand == b.significand && a.exponent == b.exponent &&
        a.negative != b.negative)
        return cancelled(x87);
    return x87_round_controlled(x87, operation == X87_ADD        ? add(a, b)
                                     : operation == X87_MULTIPLY ? multiply(a, b)
                                     : operation == X87_DIVIDE   ? divide(a, b)
                                                                 : square_root(a));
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
    if (x87_classify(left) == X87_NORMAL && x87_classify(right) == X87_NORMAL && !was_denormal &&
        operation != X87_SQUARE_ROOT)
        return compute_finite(x87, operation, left, right);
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
    return compute_finite(x87, operation, left, right);
}
