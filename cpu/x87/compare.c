/* Comparisons, and FXAM. */
#include "cpu/x87/compute.h"
#include "cpu/x87/formats.h"
#include "cpu/x87/handlers.h"

enum relation { GREATER = 0, LESS = X87_C0, EQUAL = X87_C3, UNORDERED = X87_CONDITION };

/* Whether a quiet NaN is an invalid operand. */
enum nan_rule { SIGNALING, QUIET };

/* A pseudo-denormal has the value of the same significand with an exponent of one. */
X87_INLINE unsigned effective_exponent(struct x87_real real)
{
    return x87_biased_exponent(real) ? x87_biased_exponent(real) : real.significand >> 63;
}

X87_INLINE enum relation order(struct x87_real left, struct x87_real right)
{
    bool negative = x87_is_negative(left);
    if ((left.significand | right.significand) == 0)
        return EQUAL;
    if (negative != x87_is_negative(right))
        return negative ? LESS : GREATER;
    unsigned left_exponent = effective_exponent(left), right_exponent = effective_exponent(right);
    if (left_exponent == right_exponent && left.significand == right.significand)
        return EQUAL;
    bool smaller = left_exponent == right_exponent ? left.significand < right.significand
                                                   : left_exponent < right_exponent;
    return smaller != negative ? LESS : GREATER;
}

/* Relates ST(0) to `other`. */
X87_INLINE enum relation relate(struct x87 *x87, struct x87_source other, enum nan_rule rule)
{
    struct x87_real left = x87_fetch(x87, 0), right = other.value;
    if (!x87_is_number(left) || !x87_is_number(right)) {
        if (rule == SIGNALING || x87_classify(left) > X87_QUIET_NAN ||
            x87_classify(right) > X87_QUIET_NAN)
            x87_raise(x87, X87_IE);
        return UNORDERED;
    }
    x87_note_denormals(x87, left, right);
    if (other.was_denormal)
        x87_raise(x87, X87_DE);
    return order(left, right);
}

static enum relation relate_to_st(struct x87 *x87, unsigned index, enum nan_rule rule)
{
    return relate(x87, (struct x87_source){x87_fetch(x87, index), false}, rule);
}

X87_INLINE void conclude(struct x87 *x87, enum relation relation, unsigned pops)
{
    x87_set_condition(x87, relation);
    for (unsigned i = 0; i < pops; i++)
        x87_pop(x87);
}

#define DEFINE_FORMS(name, format)                                                                 \
    static X87_HANDLER(fcom_##name)                                                                \
    {                                                                                              \
        conclude(x87,                                                                              \
                 relate(x87, x87_source_from(x87_read_bits(operand, format), format), SIGNALING),  \
                 0);                                                                               \
    }                                                                                              \
    static X87_HANDLER(fcomp_##name)                                                               \
    {                                                                                              \
        fcom_##name(x87, index, operand);                                                          \
        x87_pop(x87);                                                                              \
    }

DEFINE_FORMS(single, X87_SINGLE)
DEFINE_FORMS(int32, X87_INT32)
DEFINE_FORMS(double, X87_DOUBLE)
DEFINE_FORMS(int16, X87_INT16)

X87_HANDLER(x87_fcom_st)
{
    conclude(x87, relate_to_st(x87, index % X87_POP, SIGNALING), index / X87_POP);
}

x87_handler *const x87_comparisons[2][X87_WITH_ST + 1] = {
    {fcom_single, fcom_int32, fcom_double, fcom_int16, x87_fcom_st},
    {fcomp_single, fcomp_int32, fcomp_double, fcomp_int16, x87_fcom_st},
};

X87_HANDLER(x87_fucom)
{
    conclude(x87, relate_to_st(x87, index % X87_POP, QUIET), index / X87_POP);
}

X87_HANDLER(x87_ftst)
{
    conclude(x87, relate(x87, (struct x87_source){x87_zero(false), false}, SIGNALING), 0);
}

/* Unlike the others, these leave C1 alone unless a register is empty. */
static uint8_t relate_as_flags(struct x87 *x87, unsigned index, enum nan_rule rule)
{
    uint16_t deferred = x87->deferred;
    enum relation relation = relate_to_st(x87, index % X87_POP, rule);
    if (!x87_is_empty(x87, 0) && !x87_is_empty(x87, index % X87_POP))
        x87->deferred = deferred;
    if (index >= X87_POP)
        x87_pop(x87);
    return relation >> 8;
}

X87_HANDLER(x87_fcomi)
{
    operand[0] = relate_as_flags(x87, index, SIGNALING);
}

X87_HANDLER(x87_fucomi)
{
    operand[0] = relate_as_flags(x87, index, QUIET);
}

X87_HANDLER(x87_fxam)
{
    static const uint16_t conditions[] = {
        [X87_ZERO] = X87_C3,
        [X87_NORMAL] = X87_C2,
        [X87_DENORMAL] = X87_C3 | X87_C2,
        [X87_INFINITY] = X87_C2 | X87_C0,
        [X87_QUIET_NAN] = X87_C0,
        [X87_SIGNALING_NAN] = X87_C0,
        [X87_UNSUPPORTED] = 0,
    };
    struct x87_real top = x87_get(x87, 0);
    x87_set_c1(x87, x87_is_negative(top));
    x87_set_condition(x87, x87_is_empty(x87, 0) ? X87_C3 | X87_C0 : conditions[x87_classify(top)]);
}
