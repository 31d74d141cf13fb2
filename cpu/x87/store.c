/* Stores. */
#include "cpu/x87/compute.h"
#include "cpu/x87/formats.h"
#include "cpu/x87/handlers.h"

/* The value with the exponent's range and bias of `layout`, in every case. */
static struct x87_real narrow(struct x87 *x87, struct x87_real real, struct x87_layout layout)
{
    if (x87_is_zero(real))
        return real;
    if (x87_classify(real) < X87_INFINITY)
        return x87_round_near_limits(x87, x87_unpack(real), layout.fraction_bits + 1, layout.bias);
    if (!x87_is_infinite(real))
        real = x87_propagate_nan(x87, real, real);
    return x87_make(x87_is_negative(real), 2 * layout.bias + 1, real.significand);
}

X87_INLINE void store_real(struct x87 *x87, uint8_t *operand, enum x87_format format)
{
    struct x87_layout layout = x87_layout(format);
    unsigned spare_bits = 63 - layout.fraction_bits;
    struct x87_real real = x87_fetch(x87, 0);
    uint64_t below = x87_biased_exponent(real) - (X87_BIAS - layout.bias) - 1, bits;
    if (below < 2 * (uint64_t)layout.bias - 1 && (real.significand & X87_INTEGER_BIT)) {
        /* Well inside the range. The integer bit, and any carry, add to the exponent's field. */
        struct x87_rounded rounded = x87_round_off(x87_unpack(real), spare_bits, x87_rounding(x87));
        x87_note_rounding(x87, rounded);
        bits = (below << layout.fraction_bits) + rounded.magnitude;
    } else {
        real = narrow(x87, real, layout);
        bits = (uint64_t)x87_biased_exponent(real) << layout.fraction_bits |
               (real.significand & ~X87_INTEGER_BIT) >> spare_bits;
    }
    bits |= x87_is_negative(real) ? UINT64_C(1) << layout.sign_bit : 0;
    x87_write_bytes(operand, x87_format_size(format), bits);
}

/* Rounds to an integer of at most `limit`, or raises IE and nothing else. */
X87_INLINE bool round_within(struct x87 *x87, struct x87_real real, enum x87_rounding rounding,
                             uint64_t limit, uint64_t *magnitude)
{
    struct x87_rounded rounded;
    if (!x87_round_to_integer(real, rounding, &rounded) || rounded.magnitude > limit) {
        x87_raise(x87, X87_IE);
        return false;
    }
    x87_note_rounding(x87, rounded);
    *magnitude = rounded.magnitude;
    return true;
}

/* What does not fit becomes the integer indefinite, which is also the most negative integer. */
X87_INLINE void store_integer(struct x87 *x87, uint8_t *operand, unsigned size,
                              enum x87_rounding rounding)
{
    struct x87_real real = x87_fetch(x87, 0);
    uint64_t indefinite = UINT64_C(1) << (8 * size - 1), magnitude = indefinite;
    uint64_t negative = x87_is_negative(real);
    round_within(x87, real, rounding, indefinite - 1 + negative, &magnitude);
    x87_write_bytes(operand, size, (magnitude ^ -negative) + negative);
}

X87_HANDLER(x87_fst_single)
{
    store_real(x87, operand, X87_SINGLE);
}

X87_HANDLER(x87_fstp_single)
{
    store_real(x87, operand, X87_SINGLE);
    x87_pop(x87);
}

X87_HANDLER(x87_fst_double)
{
    store_real(x87, operand, X87_DOUBLE);
}

X87_HANDLER(x87_fstp_double)
{
    store_real(x87, operand, X87_DOUBLE);
    x87_pop(x87);
}

X87_HANDLER(x87_fstp_extended)
{
    x87_write_extended(operand, x87_fetch(x87, 0));
    x87_pop(x87);
}

X87_HANDLER(x87_fist_16)
{
    store_integer(x87, operand, 2, x87_rounding(x87));
}

X87_HANDLER(x87_fistp_16)
{
    store_integer(x87, operand, 2, x87_rounding(x87));
    x87_pop(x87);
}

X87_HANDLER(x87_fisttp_16)
{
    store_integer(x87, operand, 2, X87_CHOP);
    x87_pop(x87);
}

X87_HANDLER(x87_fist_32)
{
    store_integer(x87, operand, 4, x87_rounding(x87));
}

X87_HANDLER(x87_fistp_32)
{
    store_integer(x87, operand, 4, x87_rounding(x87));
    x87_pop(x87);
}

X87_HANDLER(x87_fisttp_32)
{
    store_integer(x87, operand, 4, X87_CHOP);
    x87_pop(x87);
}

X87_HANDLER(x87_fistp_64)
{
    store_integer(x87, operand, 8, x87_rounding(x87));
    x87_pop(x87);
}

X87_HANDLER(x87_fisttp_64)
{
    store_integer(x87, operand, 8, X87_CHOP);
    x87_pop(x87);
}

X87_HANDLER(x87_fst_st)
{
    x87_set_c1(x87, false);
    if (x87_is_empty(x87, 0))
        x87_put(x87, index, x87_underflow(x87));
    else
        x87_copy(x87_slot(x87, index), x87_slot(x87, 0));
}

X87_HANDLER(x87_fstp_st)
{
    x87_fst_st(x87, index, operand);
    x87_pop(x87);
}

/* The alias D9 D8+i takes an empty ST(0) without a fault, and then only pops. */
X87_HANDLER(x87_fstp_st_unchecked)
{
    x87_set_c1(x87, false);
    if (!x87_is_empty(x87, 0))
        x87_fst_st(x87, index, operand);
    x87_pop(x87);
}

X87_HANDLER(x87_fbstp)
{
    const uint64_t eighteen_nines = 999999999999999999;
    struct x87_real real = x87_fetch(x87, 0);
    uint64_t magnitude;
    if (round_within(x87, real, x87_rounding(x87), eighteen_nines, &magnitude)) {
        for (unsigned i = 0; i < X87_BCD_SIGN_BYTE; i++, magnitude /= 100)
            operand[i] = (uint8_t)(magnitude / 10 % 10 << 4 | magnitude % 10);
        operand[X87_BCD_SIGN_BYTE] = (uint8_t)(x87_is_negative(real) << 7);
    } else {
        x87_write_extended(operand, x87_indefinite()); /* the decimal one has the same bits */
    }
    x87_pop(x87);
}
