/* FADD, FSUB, FMUL, FDIV and FSQRT: one host instruction in the common case. */
#include "cpu/x87/compute.h"
#include "cpu/x87/formats.h"
#include "cpu/x87/handlers.h"

/* A form's constants. ST(0) is the left operand unless `reversed`, wherever the result goes. */
struct form {
    enum x87_operation operation;
    enum x87_operands operands;
    bool reversed;
};

X87_INLINE uint16_t pack_form(struct form form)
{
    return X87_C1_DEFERRED + (form.operation << 4 | form.operands << 1 | form.reversed);
}

X87_INLINE struct form unpack_form(unsigned packed)
{
    packed -= X87_C1_DEFERRED;
    return (struct form){packed >> 4, packed >> 1 & 7, packed & 1};
}

X87_INLINE bool in_memory(struct form form)
{
    return form.operands < X87_WITH_ST;
}

X87_INLINE enum x87_format memory_format(struct form form)
{
    static const uint8_t formats[] = {X87_SINGLE, X87_INT32, X87_DOUBLE, X87_INT16};
    return formats[form.operands];
}

X87_INLINE unsigned destination(struct form form, unsigned index)
{
    return form.operands >= X87_INTO_ST ? index : 0;
}

/* For a memory operand, `other` holds its bits as the significand. */
X87_INLINE struct x87_real compute(struct x87 *x87, struct form form, struct x87_real top,
                                   struct x87_real other)
{
    struct x87_source source = {other, false};
    if (in_memory(form))
        source = x87_source_from(other.significand, memory_format(form));
    return x87_compute(x87, form.operation, form.reversed ? source.value : top,
                       form.reversed ? top : source.value, source.was_denormal);
}

bool x87_deferred_c1(const struct x87 *x87)
{
    struct x87 replay;
    x87_reset(&replay);
    compute(&replay, unpack_form(x87->deferred), x87_read(&x87->deferred_left),
            x87_read(&x87->deferred_right));
    return replay.deferred == X87_C1_SET;
}

static __attribute__((noinline)) void operate_carefully(struct x87 *x87, unsigned index,
                                                        uint64_t bits, unsigned packed)
{
    struct form form = unpack_form(packed);
    struct x87_real other = in_memory(form) ? (struct x87_real){bits, 0} : x87_get(x87, index);
    bool missing = x87_is_empty(x87, 0) || (!in_memory(form) && x87_is_empty(x87, index));
    x87_put(x87, destination(form, index),
            missing ? x87_underflow(x87) : compute(x87, form, x87_get(x87, 0), other));
    if (form.operands == X87_INTO_ST_POPPED)
        x87_pop(x87);
}

/* With ordinary operands the only possible exception is PE, and that flag is sticky. So once it is
 * set, and the control word asks for what the host does, the host's result is the whole answer. */
X87_INLINE bool host_suffices(const struct x87 *x87, struct form form, unsigned index,
                              uint64_t bits)
{
    const unsigned modes = 3 << X87_PRECISION_SHIFT | 3 << X87_ROUNDING_SHIFT;
    if (!X87_NATIVE || (x87->control & modes) != 3 << X87_PRECISION_SHIFT ||
        !(x87->status & X87_PE) || !x87_holds_ordinary(x87, 0))
        return false;
    if (form.operation == X87_SQUARE_ROOT)
        return !x87_is_negative(x87_get(x87, 0));
    if (in_memory(form) ? !x87_bits_are_ordinary(bits, memory_format(form))
                        : !x87_holds_ordinary(x87, index))
        return false;
    if (form.operation != X87_DIVIDE)
        return true;
    if (in_memory(form) && !form.reversed)
        return !x87_bits_are_zero(bits, memory_format(form));
    return x87_get(x87, form.reversed ? 0 : index).significand != 0;
}

X87_INLINE long double host_compute(enum x87_operation operation, long double left,
                                    long double right)
{
    switch (operation) {
    case X87_ADD:
        return left + right;
    case X87_SUBTRACT:
        return left - right;
    case X87_MULTIPLY:
        return left * right;
    case X87_DIVIDE:
        return left / right;
    default:
        return sqrtl(left);
    }
}

X87_INLINE void operate(struct x87 *x87, unsigned index, const uint8_t *operand, struct form form)
{
    uint64_t bits = in_memory(form) ? x87_read_bits(operand, memory_format(form)) : 0;
    if (__builtin_expect(!host_suffices(x87, form, index, bits), 0)) {
        operate_carefully(x87, index, bits, pack_form(form));
        return;
    }
    struct x87_register *top = x87_slot(x87, 0), *other = x87_slot(x87, index);
    long double left = x87_host_value(top);
    long double right =
        in_memory(form) ? x87_bits_to_host(bits, memory_format(form)) : x87_host_value(other);
    x87->deferred = pack_form(form);
    x87_write(&x87->deferred_left, x87_read(top));
    if (in_memory(form))
        x87->deferred_right.significand = bits;
    else
        x87_write(&x87->deferred_right, x87_read(other));
    x87_set_host_value(
        x87_slot(x87, destination(form, index)),
        host_compute(form.operation, form.reversed ? right : left, form.reversed ? left : right));
    if (form.operands == X87_INTO_ST_POPPED)
        x87_pop(x87);
}

#define DEFINE_FORM(name, operands, operation, reversed)                                           \
    static X87_HANDLER(name)                                                                       \
    {                                                                                              \
        operate(x87, index, operand, (struct form){operation, operands, reversed});                \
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
    operate(x87, 0, NULL, (struct form){X87_SQUARE_ROOT, X87_WITH_ST, false});
}
