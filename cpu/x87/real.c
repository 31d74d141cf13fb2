#include "cpu/x87/real.h"

#include <math.h>

long double x87_convert_to_host(struct x87_real real)
{
    long double magnitude = x87_is_number(real) ? INFINITY : NAN;
    if (x87_classify(real) < X87_INFINITY) {
        int exponent = x87_biased_exponent(real) ? (int)x87_biased_exponent(real) : 1;
        magnitude = ldexpl((long double)real.significand, exponent - X87_BIAS - 63);
    }
    return x87_is_negative(real) ? -magnitude : magnitude;
}

struct x87_real x87_convert_from_host(long double value)
{
    if (isnan(value))
        return x87_indefinite();
    if (isinf(value))
        return x87_infinity(value < 0);
    if (value == 0)
        return x87_zero(signbit(value));
    struct x87_wide wide = x87_wide_from_host(value);
    int exponent = wide.exponent + X87_BIAS;
    if (exponent > 0)
        return x87_make(wide.negative, exponent, wide.significand);
    return x87_make(wide.negative, 0, exponent > -63 ? wide.significand >> (1 - exponent) : 0);
}

struct x87_wide x87_wide_from_host(long double value)
{
    int exponent;
    long double scaled = ldexpl(frexpl(fabsl(value), &exponent), 64);
    uint64_t significand = (uint64_t)scaled;
    uint64_t extra = (uint64_t)ldexpl(scaled - (long double)significand, 64);
    return (struct x87_wide){significand, extra, exponent - 1, value < 0};
}
