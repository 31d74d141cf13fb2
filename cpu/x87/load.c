/* Loads, and moves between registers. */
#include "cpu/x87/compute.h"
#include "cpu/x87/formats.h"
#include "cpu/x87/handlers.h"

static __attribute__((noinline)) void load_unusual(struct x87 *x87, uint64_t bits,
                                                   enum x87_format format)
{
    struct x87_source source = x87_source_from(bits, format);
    if (!x87_is_full(x87) && source.was_denormal)
        x87_raise(x87, X87_DE);
    if (!x87_is_full(x87) && !x87_is_number(source.value))
        source.value = x87_propagate_nan(x87, source.value, source.value);
    x87_push(x87, source.value);
}

X87_INLINE void load(struct x87 *x87, const uint8_t *operand, enum x87_format format)
{
    uint64_t bits = x87_read_bits(operand, format);
    if (x87_is_full(x87) || !x87_bits_are_ordinary(bits, format)) {
        load_unusual(x87, bits, format);
        return;
    }
    x87_set_c1(x87, false);
    x87_fill(x87_grow(x87), x87_source_from(bits, format).value, X87_ORDINARY);
}

X87_HANDLER(x87_fld_single)
{
    load(x87, operand, X87_SINGLE);
}

X87_HANDLER(x87_fld_double)
{
    load(x87, operand, X87_DOUBLE);
}

X87_HANDLER(x87_fild_16)
{
    load(x87, operand, X87_INT16);
}

X87_HANDLER(x87_fild_32)
{
    load(x87, operand, X87_INT32);
}

X87_HANDLER(x87_fild_64)
{
    load(x87, operand, X87_INT64);
}

X87_HANDLER(x87_fld_extended)
{
    x87_push(x87, x87_read_extended(operand));
}

X87_HANDLER(x87_fld_st)
{
    const struct x87_register *source = x87_slot(x87, index);
    x87_set_c1(x87, false);
    if (x87_is_empty(x87, index))
        x87_push_unchecked(x87, x87_underflow(x87));
    else if (x87_is_full(x87))
        x87_push_unchecked(x87, x87_overflow(x87));
    else
        x87_copy(x87_grow(x87), source);
}

/* Digits above nine are not checked, and count at their value. */
X87_HANDLER(x87_fbld)
{
    uint64_t magnitude = 0;
    for (int i = X87_BCD_SIGN_BYTE - 1; i >= 0; i--)
        magnitude = magnitude * 100 + (uint64_t)((operand[i] >> 4) * 10 + (operand[i] & 15));
    x87_push(x87, x87_from_magnitude(operand[X87_BCD_SIGN_BYTE] >> 7, magnitude));
}

/* The constants follow the rounding control, but raise no exception. */
X87_HANDLER(x87_fld_constant)
{
    enum { FLDZ = 6 };
    static const struct x87_wide constants[FLDZ] = {
        {0x8000000000000000, 0, 0, false},                   /* FLD1 */
        {0xD49A784BCD1B8AFE, 0x492BF6FF4DAFDB4C, 1, false},  /* FLDL2T */
        {0xB8AA3B295C17F0BB, 0xBE87FED0691D3E88, 0, false},  /* FLDL2E */
        {0xC90FDAA22168C234, 0xC4C6628B80DC1CD1, 1, false},  /* FLDPI */
        {0x9A209A84FBCFF798, 0x8F8959AC0B7C9178, -2, false}, /* FLDLG2 */
        {0xB17217F7D1CF79AB, 0xC9E3B39803F2F6AF, -1, false}, /* FLDLN2 */
    };
    struct x87_real value = x87_zero(false);
    if (index < FLDZ) {
        struct x87_rounded rounded = x87_round_off(constants[index], 0, x87_rounding(x87));
        value = x87_make(false, X87_BIAS + constants[index].exponent, rounded.magnitude);
    }
    x87_push(x87, value);
}

X87_HANDLER(x87_fxch)
{
    x87_set_c1(x87, false);
    if (x87_is_empty(x87, 0))
        x87_put(x87, 0, x87_underflow(x87));
    if (x87_is_empty(x87, index))
        x87_put(x87, index, x87_underflow(x87));
    struct x87_register *top = x87_slot(x87, 0), *other = x87_slot(x87, index), held;
    x87_copy(&held, top);
    x87_copy(top, other);
    x87_copy(other, &held);
}

/* `index` has the condition above the register's number: see x87_decode(). */
X87_HANDLER(x87_fcmov)
{
    static const uint8_t tested[] = {X87_FLAG_CARRY, X87_FLAG_ZERO, X87_FLAG_CARRY | X87_FLAG_ZERO,
                                     X87_FLAG_PARITY};
    bool holds = operand[0] & tested[index >> 3 & 3], negated = index & X87_FCMOV_NEGATED;
    index %= X87_REGISTER_COUNT;
    if (x87_is_empty(x87, 0) || x87_is_empty(x87, index))
        x87_put(x87, 0, x87_underflow(x87));
    else if (holds != negated)
        x87_put(x87, 0, x87_get(x87, index));
}
