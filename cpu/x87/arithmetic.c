/* FADD, FSUB, FMUL, FDIV and FSQRT: one host instruction in the common case. */
#include "cpu/x87/compute.h"
#include "cpu/x87/formats.h"
#include "cpu/x87/handlers.h"

/* With ordinary operands the only possible exception is PE, and that flag is sticky. So once it is
 * set, and the control word asks for what the host does, the host's result is the whole answer. */
X87_INLINE bool host_suffices(const struct x87 *x87, enum x87_operation operation,
                              struct x87_real left, struct x87_real right)
{
    const unsigned modes = 3 << X87_PRECISION_SHIFT | 3 << X87_ROUNDING_SHIFT;
    return X87_NATIVE && (x87->control & modes) == 3 << X87_PRECISION_SHIFT &&
           (x87->status & X87_PE) && x87_is_ordinary(left) && x87_is_ordinary(right) &&
           (operation != X87_DIVIDE || right.significand != 0) &&
           (operation != X87_SQUARE_ROOT || !x87_is_negative(left));
}

X87_INLINE struct x87_real compute(struct x87 *x87, enum x87_operation operation,
                                   struct x87_real left, struct x87_real right, bool was_denormal)
{
    if (__builtin_expect(was_denormal || !host_suffices(x87, operation, left, right), 0))
        return x87_compute(x87, operation, left, right, was_denormal);
    x87->deferred = operation;
    x87_write(&x87->deferred_left, left);
    x87_write(&x87->deferred_right, right);
    return x87_from_host(x87_host_compute(operation, x87_to_host(left), x87_to_host(right)));
}

X87_INLINE enum x87_format memory_format(enum x87_operands operands)
{
    return operands == X87_WITH_SINGLE   ? X87_SINGLE
           : operands == X87_WITH_INT32  ? X87_INT32
           : operands == X87_WITH_DOUBLE ? X87_DOUBLE
                                         : X87_INT16;
}

/* ST(0) is the left operand unless `reversed`, wherever the result goes. */
X87_INLINE void operate(struct x87 *x87, unsigned index, const uint8_t *operand,
                        enum x87_operands operands, enum x87_operation operation, bool reversed)
{
    bool in_memory = operands < X87_WITH_ST;
    struct x87_real result;
    if (x87_is_empty(x87, 0) || (!in_memory && x87_is_empty(x87, index))) {
        result = x87_underflow(x87);
    } else {
        struct x87_real top = x87_get(x87, 0);
        struct x87_source other = in_memory ? x87_read_operand(operand, memory_format(operands))
                                            : (struct x87_source){x87_get(x87, index), false};
        result = compute(x87, operation, reversed ? other.value : top, reversed ? top : other.value,
                         other.was_denormal);
    }
    x87_put(x87, operands >= X87_INTO_ST ? index : 0, result);
    if (operands == X87_INTO_ST_POPPED)
        x87_pop(x87);
}

#define DEFINE_FORM(name, operands, operation, reversed)                                           \
    static X87_HANDLER(name)                                                                       \
    {                                                                                              \
        operate(x87, index, operand, operands, operation, reversed);                               \
    }

#define DEFINE_FORMS(name, operation, reversed)                                                    \
    DEFINE_FORM(name##_single, X87_WITH_SINGLE, operation, reversed)                               \
    DEFINE_FORM(name##_int32, X87_WITH_INT32, operation, reversed)                                 \
    DEFINE_FORM(name##_double, X87_WITH_DOUBLE, operation, reversed)                               \
    DEFINE_FORM(name##_int16, X87_WITH_INT16, operation, reversed)                                 \
    DEFINE_FORM(name##_st, X87_WITH_ST, operation, reversed)                                       \
    DEFINE_FORM(name##_into, X87_INTO_ST, operation, reversed)                                     \
    DEFINE_FORM(name##_popped, X87_INTO_ST_POPPED, operation, reversed)

#define FORMS(name)                                                                                \
    name##_single, name##_int32, name##_double, name##_int16, name##_st, name##_into, name##_popped

DEFINE_FORMS(add, X87_ADD, false)
DEFINE_FORMS(multiply, X87_MULTIPLY, false)
DEFINE_FORMS(subtract, X87_SUBTRACT, false)
DEFINE_FORMS(subtract_reversed, X87_SUBTRACT, true)
DEFINE_FORMS(divide, X87_DIVIDE, false)
DEFINE_FORMS(divide_reversed, X87_DIVIDE, true)

x87_handler *const x87_arithmetic[8][X87_OPERANDS_COUNT] = {
    [0] = {FORMS(add)},      [1] = {FORMS(multiply)},
    [4] = {FORMS(subtract)}, [5] = {FORMS(subtract_reversed)},
    [6] = {FORMS(divide)},   [7] = {FORMS(divide_reversed)},
};

X87_HANDLER(x87_fsqrt)
{
    struct x87_real top = x87_fetch(x87, 0);
    x87_put(x87, 0, compute(x87, X87_SQUARE_ROOT, top, top, false));
}
