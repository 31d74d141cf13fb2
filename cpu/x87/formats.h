/* The formats of operands in memory. */
#ifndef CPU_X87_FORMATS_H
#define CPU_X87_FORMATS_H

#include "cpu/x87/round.h"

enum x87_format { X87_INT16, X87_INT32, X87_INT64, X87_SINGLE, X87_DOUBLE };

/* A packed decimal has 18 digits, the lowest first, and then its sign. */
enum { X87_BCD_SIGN_BYTE = 9 };

X87_INLINE unsigned x87_format_size(enum x87_format format)
{
    return format == X87_INT16 ? 2 : format == X87_INT32 || format == X87_SINGLE ? 4 : 8;
}

X87_INLINE uint64_t x87_read_bytes(const uint8_t *bytes, unsigned size)
{
    uint64_t value = 0;
#pragma GCC unroll 8
    for (unsigned i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

X87_INLINE void x87_write_bytes(uint8_t *bytes, unsigned size, uint64_t value)
{
#pragma GCC unroll 8
    for (unsigned i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
}

X87_INLINE struct x87_real x87_read_extended(const uint8_t *bytes)
{
    return (struct x87_real){x87_read_bytes(bytes, 8), (uint16_t)x87_read_bytes(bytes + 8, 2)};
}

X87_INLINE void x87_write_extended(uint8_t *bytes, struct x87_real real)
{
    x87_write_bytes(bytes, 8, real.significand);
    x87_write_bytes(bytes + 8, 2, real.sign_exponent);
}

/* The layout of a single or a double. */
struct x87_layout {
    unsigned fraction_bits, sign_bit;
    int bias;
};

X87_INLINE struct x87_layout x87_layout(enum x87_format format)
{
    return format == X87_SINGLE ? (struct x87_layout){23, 31, 127}
                                : (struct x87_layout){52, 63, 1023};
}

/* An operand, widened without loss. A signaling NaN is still signaling. */
struct x87_source {
    struct x87_real value;
    bool was_denormal;
};

X87_INLINE struct x87_source x87_widen(uint64_t bits, struct x87_layout layout)
{
    bool negative = bits >> layout.sign_bit;
    unsigned all_ones = 2 * layout.bias + 1;
    unsigned exponent = bits >> layout.fraction_bits & all_ones;
    uint64_t fraction = bits << (64 - layout.fraction_bits) >> 1;
    unsigned rebias = X87_BIAS - layout.bias;
    if (__builtin_expect(exponent != 0, 1)) {
        exponent = exponent == all_ones ? X87_EXPONENT_MASK : exponent + rebias;
        return (struct x87_source){x87_make(negative, exponent, fraction | X87_INTEGER_BIT), false};
    }
    if (fraction == 0)
        return (struct x87_source){x87_zero(negative), false};
    int shift = __builtin_clzll(fraction);
    return (struct x87_source){x87_make(negative, rebias + 1 - shift, fraction << shift), true};
}

X87_INLINE uint64_t x87_read_bits(const uint8_t *operand, enum x87_format format)
{
    return x87_read_bytes(operand, x87_format_size(format));
}

X87_INLINE int64_t x87_integer_value(uint64_t bits, enum x87_format format)
{
    return format == X87_INT16   ? (int16_t)bits
           : format == X87_INT32 ? (int32_t)bits
                                 : (int64_t)bits;
}

X87_INLINE struct x87_source x87_source_from(uint64_t bits, enum x87_format format)
{
    if (format >= X87_SINGLE)
        return x87_widen(bits, x87_layout(format));
    return (struct x87_source){x87_from_integer(x87_integer_value(bits, format)), false};
}

X87_INLINE bool x87_bits_are_zero(uint64_t bits, enum x87_format format)
{
    return (format >= X87_SINGLE ? bits << (64 - x87_layout(format).sign_bit) : bits) == 0;
}

/* An integer, a normal number or zero: ordinary when widened, and raising no exception. */
X87_INLINE bool x87_bits_are_ordinary(uint64_t bits, enum x87_format format)
{
    if (format < X87_SINGLE)
        return true;
    struct x87_layout layout = x87_layout(format);
    unsigned exponent = bits >> layout.fraction_bits & (2 * layout.bias + 1);
    return __builtin_expect(exponent - 1 < 2U * layout.bias, 1) || x87_bits_are_zero(bits, format);
}

X87_INLINE long double x87_bits_to_host(uint64_t bits, enum x87_format format)
{
    union {
        uint32_t bits;
        float value;
    } single = {(uint32_t)bits};
    union {
        uint64_t bits;
        double value;
    } real = {bits};
    if (format < X87_SINGLE)
        return (long double)x87_integer_value(bits, format);
    return format == X87_SINGLE ? single.value : real.value;
}

#endif
