/* The state as programs and debuggers see it. */
#include "cpu/x87/handlers.h"
#include "cpu/x87/stack.h"

void x87_reset(struct x87 *x87)
{
    *x87 = (struct x87){0};
    x87_finit(x87, 0, NULL);
}

uint16_t x87_control_word(const struct x87 *x87)
{
    return x87->control;
}

uint16_t x87_status_word(const struct x87 *x87)
{
    bool c1 = x87->deferred < X87_C1_DEFERRED ? x87->deferred == X87_C1_SET : x87_deferred_c1(x87);
    bool unmasked = x87->status & ~x87->control & X87_EXCEPTIONS;
    return (uint16_t)(x87->status | x87->top << X87_TOP_SHIFT | (c1 ? X87_C1 : 0) |
                      (unmasked ? X87_ES | X87_BUSY : 0));
}

enum x87_tag x87_st_tag(const struct x87 *x87, unsigned index)
{
    if (x87_is_empty(x87, index))
        return X87_TAG_EMPTY;
    enum x87_class kind = x87_classify(x87_get(x87, index));
    return kind == X87_NORMAL ? X87_TAG_VALID : kind == X87_ZERO ? X87_TAG_ZERO : X87_TAG_SPECIAL;
}

uint16_t x87_tag_word(const struct x87 *x87)
{
    unsigned word = 0;
    for (unsigned i = 0; i < X87_REGISTER_COUNT; i++)
        word |= (unsigned)x87_st_tag(x87, i) << 2 * x87_physical(x87, i);
    return (uint16_t)word;
}

struct x87_real x87_st_bits(const struct x87 *x87, unsigned index)
{
    return x87_get(x87, index);
}

long double x87_st(const struct x87 *x87, unsigned index)
{
    return x87_to_host(x87_get(x87, index));
}

void x87_set_st_bits(struct x87 *x87, unsigned index, struct x87_real value)
{
    x87_put(x87, index, value);
}

void x87_set_st(struct x87 *x87, unsigned index, long double value)
{
    x87_put(x87, index, x87_from_host(value));
}
