/* Sines and arctangents, which intros take for every pixel. Short series in the host's long double
 * give them to the last bit or two, much sooner than glibc's sinl() and atan2l(). */
#ifndef CPU_X87_ANGLES_H
#define CPU_X87_ANGLES_H

#include <math.h>

#include "cpu/x87/real.h"

/* Quarter turns, plus a rest of about pi/4 at most. */
struct x87_angle {
    long double rest;
    unsigned quarters;
};

/* The chip reduces by a pi of 66 bits, so far from zero its results differ from libm's. Half that
 * pi is split in two parts, and a large count of quarters too, so that every product and every
 * difference but the last is exact. `radians` is below 2^63. */
X87_INLINE struct x87_angle x87_reduce(long double radians)
{
    const double high = 0x1.921FB544p0, low = 0x1.0B4611A6p-34;
    const long double quarters_per_radian = 0x1.45F306DC9C882A54p-1L;
    int64_t count = llrintl(radians * quarters_per_radian);
    int64_t coarse = count - count % (INT64_C(1) << 31);
    if (__builtin_expect(coarse == 0, 1))
        return (struct x87_angle){radians - (long double)count * high - (long double)count * low,
                                  (unsigned)count};
    long double rest = radians - (long double)coarse * high, owed = (long double)coarse * low;
    count = llrintl((rest - owed) * quarters_per_radian);
    return (struct x87_angle){rest - (long double)count * high - owed - (long double)count * low,
                              (unsigned)count};
}

/* Taylor coefficients from the second on. Only the first few need more than a double's bits. */
struct x87_series {
    long double large[3];
    double small[6];
};

/* first * (1 + large[0] z + large[1] z^2 + ...), grouped so that the products overlap in time. */
X87_INLINE long double x87_sum_series(const struct x87_series *series, long double first,
                                      long double z)
{
    const long double *large = series->large;
    const double *small = series->small;
    long double z2 = z * z, z4 = z2 * z2;
    long double tail =
        (small[0] + small[1] * z) + (small[2] + small[3] * z) * z2 + (small[4] + small[5] * z) * z4;
    long double rest = (large[1] + large[2] * z) * z + tail * (z2 * z);
    return first + first * z * (large[0] + rest);
}

X87_INLINE long double x87_sine(struct x87_angle angle)
{
    static const struct x87_series series[] = {
        {{-1.0L / 6, 1.0L / 120, -1.0L / 5040},
         {1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800, -1.0 / 1307674368000,
          1.0 / 355687428096000, -1 / 121645100408832000.0}},
        {{-1.0L / 2, 1.0L / 24, -1.0L / 720},
         {1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200, 1.0 / 20922789888000,
          -1.0 / 6402373705728000}},
    };
    long double first = angle.quarters & 1 ? 1 : angle.rest;
    return x87_sum_series(&series[angle.quarters & 1], angle.quarters & 2 ? -first : first,
                          angle.rest * angle.rest);
}

X87_INLINE long double x87_cosine(struct x87_angle angle)
{
    angle.quarters++;
    return x87_sine(angle);
}

/* The arctangent of a ratio of magnitudes up to 1: that of the nearest sixteenth, plus that of the
 * tangent of the difference. */
X87_INLINE long double x87_octant_arctangent(struct x87_real lesser, struct x87_real greater)
{
    static const long double of_sixteenths[] = {
        0,
        0.062418809995957348473979L,
        0.124354994546761435031355L,
        0.185347949995694764886026L,
        0.244978663126864154172082L,
        0.302884868374971405560556L,
        0.358770670270572220395920L,
        0.412410441597387306899791L,
        0.463647609000806116214256L,
        0.512389460310737706666601L,
        0.558599315343562435971508L,
        0.602287346134964181682123L,
        0.643501108793284386802809L,
        0.682316554874748078256430L,
        0.718829999621624505417014L,
        0.753151280962194389524739L,
        0.785398163397448309615661L,
    };
    static const struct x87_series series = {
        {-1.0L / 3, 1.0L / 5, -1.0L / 7},
        {1.0 / 9, -1.0 / 11, 1.0 / 13, -1.0 / 15, 1.0 / 17, -1.0 / 19}};
    unsigned gap = x87_biased_exponent(greater) - x87_biased_exponent(lesser);
    uint32_t dividend = gap < 8 ? (uint32_t)(lesser.significand >> (40 + gap)) : 0;
    uint32_t divisor = (uint32_t)(greater.significand >> 44);
    int sixteenths = (int)((dividend + divisor / 2) / divisor);
    long double rise = fabsl(x87_to_host(lesser)), run = fabsl(x87_to_host(greater));
    long double near = (float)sixteenths / 16;
    long double tangent = (rise - near * run) / (run + near * rise);
    return of_sixteenths[sixteenths] + x87_sum_series(&series, tangent, tangent * tangent);
}

/* atan2() of two ordinary numbers that are not zero. */
X87_INLINE long double x87_arctangent(struct x87_real y, struct x87_real x)
{
    const long double half_pi = 0x1.921FB54442D1846Ap0L;
    bool steep = x87_biased_exponent(y) != x87_biased_exponent(x)
                     ? x87_biased_exponent(y) > x87_biased_exponent(x)
                     : y.significand > x.significand;
    long double angle = x87_octant_arctangent(steep ? x : y, steep ? y : x);
    if (steep)
        angle = x87_is_negative(x) ? half_pi + angle : half_pi - angle;
    else if (x87_is_negative(x))
        angle = 2 * half_pi - angle;
    return x87_is_negative(y) ? -angle : angle;
}

#endif
