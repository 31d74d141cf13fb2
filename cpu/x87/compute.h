/* The five basic operations in every case: any operands, rounding and precision. */
#ifndef CPU_X87_COMPUTE_H
#define CPU_X87_COMPUTE_H

#include <math.h>

#include "cpu/x87/stack.h"

enum x87_operation { X87_ADD, X87_SUBTRACT, X87_MULTIPLY, X87_DIVIDE, X87_SQUARE_ROOT };

/* Sets C1 and the exception flags. `was_denormal` is for an operand that came from memory. For the
 * square root, pass the operand twice. */
struct x87_real x87_compute(struct x87 *x87, enum x87_operation operation, struct x87_real left,
                            struct x87_real right, bool was_denormal);

/* The result of any operation of which an operand is a NaN or unsupported. */
struct x87_real x87_propagate_nan(struct x87 *x87, struct x87_real left, struct x87_real right);

/* Raises DE if either is denormal. Invalid operations and zero divides take priority over it. */
X87_INLINE void x87_note_denormals(struct x87 *x87, struct x87_real left, struct x87_real right)
{
    if (x87_classify(left) == X87_DENORMAL || x87_classify(right) == X87_DENORMAL)
        x87_raise(x87, X87_DE);
}

/* For an operation on ST(0) and ST(`index`): fetches both, and clears C1. Returns false unless
 * both are numbers, with the operation's result in `top`. */
X87_INLINE bool x87_fetch_numbers(struct x87 *x87, unsigned index, struct x87_real *top,
                                  struct x87_real *other)
{
    x87_set_c1(x87, false);
    *top = x87_get(x87, 0);
    *other = x87_get(x87, index);
    if (x87_holds_ordinary(x87, 0) && x87_holds_ordinary(x87, index))
        return true;
    if (x87_is_empty(x87, 0) || x87_is_empty(x87, index))
        *top = x87_underflow(x87);
    else if (!x87_is_number(*top) || !x87_is_number(*other))
        *top = x87_propagate_nan(x87, *top, *other);
    else
        return true;
    return false;
}

X87_INLINE bool x87_fetch_number(struct x87 *x87, struct x87_real *top)
{
    struct x87_real same;
    return x87_fetch_numbers(x87, 0, top, &same);
}

/* The same for an operation that replaces ST(0) and pushes a second result. If it returns false,
 * both results are `top`. */
X87_INLINE bool x87_fetch_number_and_room(struct x87 *x87, struct x87_real *top)
{
    if (x87_is_empty(x87, 0) || !x87_is_full(x87))
        return x87_fetch_number(x87, top);
    *top = x87_overflow(x87);
    return false;
}

X87_INLINE void x87_put_and_push(struct x87 *x87, struct x87_real first, struct x87_real second)
{
    x87_put(x87, 0, first);
    x87_push_unchecked(x87, second);
}

#endif
