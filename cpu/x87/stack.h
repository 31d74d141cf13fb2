/* The register stack and the status word, as the handlers use them. */
#ifndef CPU_X87_STACK_H
#define CPU_X87_STACK_H

#include "cpu/x87/real.h"

enum x87_status {
    X87_IE = 1 << 0, /* invalid operation */
    X87_DE = 1 << 1, /* denormal operand */
    X87_ZE = 1 << 2, /* zero divide */
    X87_OE = 1 << 3, /* overflow */
    X87_UE = 1 << 4, /* underflow */
    X87_PE = 1 << 5, /* precision */
    X87_SF = 1 << 6, /* stack fault */
    X87_ES = 1 << 7, /* error summary */
    X87_C0 = 1 << 8,
    X87_C1 = 1 << 9,
    X87_C2 = 1 << 10,
    X87_C3 = 1 << 14,
    X87_BUSY = 1 << 15,
    X87_EXCEPTIONS = X87_IE | X87_DE | X87_ZE | X87_OE | X87_UE | X87_PE,
    X87_CONDITION = X87_C0 | X87_C2 | X87_C3,
};

enum { X87_TOP_SHIFT = 11, X87_PRECISION_SHIFT = 8, X87_ROUNDING_SHIFT = 10 };

/* The values of `deferred`. After arithmetic, C1 says whether the result was rounded up. That
 * costs more than the arithmetic and is hardly ever read, so it waits until someone asks: higher
 * values belong to arithmetic.c. */
enum { X87_C1_CLEAR, X87_C1_SET, X87_C1_DEFERRED };
bool x87_deferred_c1(const struct x87 *x87);

/* The values of `content`; see x87_is_ordinary(). */
enum x87_content { X87_EMPTY, X87_UNUSUAL, X87_ORDINARY };

X87_INLINE struct x87_real x87_read(const struct x87_register *from)
{
    return (struct x87_real){from->significand, from->sign_exponent};
}

X87_INLINE void x87_write(struct x87_register *to, struct x87_real real)
{
    to->significand = real.significand;
    to->sign_exponent = real.sign_exponent;
}

X87_INLINE unsigned x87_physical(const struct x87 *x87, unsigned index)
{
    return (x87->top + index) % X87_REGISTER_COUNT;
}

X87_INLINE struct x87_register *x87_slot(struct x87 *x87, unsigned index)
{
    return &x87->registers[x87_physical(x87, index)];
}

X87_INLINE bool x87_is_empty(const struct x87 *x87, unsigned index)
{
    return __builtin_expect(x87->registers[x87_physical(x87, index)].content == X87_EMPTY, 0);
}

X87_INLINE bool x87_holds_ordinary(const struct x87 *x87, unsigned index)
{
    return __builtin_expect(x87->registers[x87_physical(x87, index)].content == X87_ORDINARY, 1);
}

X87_INLINE struct x87_real x87_get(const struct x87 *x87, unsigned index)
{
    return x87_read(&x87->registers[x87_physical(x87, index)]);
}

X87_INLINE void x87_fill(struct x87_register *slot, struct x87_real real, enum x87_content content)
{
    x87_write(slot, real);
    slot->content = content;
}

X87_INLINE void x87_put(struct x87 *x87, unsigned index, struct x87_real real)
{
    x87_fill(x87_slot(x87, index), real, x87_is_ordinary(real) ? X87_ORDINARY : X87_UNUSUAL);
}

/* Field by field: a wider load would have to wait for the narrower stores before it. */
X87_INLINE void x87_copy(struct x87_register *to, const struct x87_register *from)
{
    x87_fill(to, x87_read(from), from->content);
}

/* The host's loads and stores go straight to the register, if it has the 80-bit format. */
typedef long double x87_host_slot __attribute__((may_alias, aligned(8)));

X87_INLINE long double x87_host_value(const struct x87_register *slot)
{
    return X87_NATIVE ? *(const x87_host_slot *)slot : x87_to_host(x87_read(slot));
}

X87_INLINE void x87_set_host_value(struct x87_register *slot, long double value)
{
    if (X87_NATIVE)
        *(x87_host_slot *)slot = value;
    else
        x87_write(slot, x87_from_host(value));
    slot->zero = 0;
    /* Without `volatile`, GCC copies the result through the stack in pieces wider than the host
     * stored, which stalls it and doubles the time of an addition. */
    const volatile struct x87_register *stored = slot;
    struct x87_real result = {stored->significand, stored->sign_exponent};
    slot->content = x87_is_ordinary(result) ? X87_ORDINARY : X87_UNUSUAL;
}

X87_INLINE void x87_free(struct x87 *x87, unsigned index)
{
    x87_slot(x87, index)->content = X87_EMPTY;
}

X87_INLINE void x87_pop(struct x87 *x87)
{
    x87_free(x87, 0);
    x87->top = x87_physical(x87, 1);
}

X87_INLINE void x87_raise(struct x87 *x87, unsigned exceptions)
{
    x87->status |= exceptions;
}

X87_INLINE void x87_set_c1(struct x87 *x87, bool set)
{
    x87->deferred = set ? X87_C1_SET : X87_C1_CLEAR;
}

/* Sets C0, C2 and C3. */
X87_INLINE void x87_set_condition(struct x87 *x87, unsigned condition)
{
    x87->status = (x87->status & ~X87_CONDITION) | condition;
}

X87_INLINE struct x87_real x87_invalid(struct x87 *x87)
{
    x87_raise(x87, X87_IE);
    return x87_indefinite();
}

/* The response to reading an empty register. */
X87_INLINE struct x87_real x87_underflow(struct x87 *x87)
{
    x87_set_c1(x87, false);
    x87_raise(x87, X87_SF);
    return x87_invalid(x87);
}

/* ST(i), or the indefinite if it is empty. Clears C1, as nearly every instruction does. */
X87_INLINE struct x87_real x87_fetch(struct x87 *x87, unsigned index)
{
    x87_set_c1(x87, false);
    return x87_is_empty(x87, index) ? x87_underflow(x87) : x87_get(x87, index);
}

X87_INLINE bool x87_is_full(const struct x87 *x87)
{
    return __builtin_expect(
        x87->registers[x87_physical(x87, X87_REGISTER_COUNT - 1)].content != X87_EMPTY, 0);
}

/* The response to pushing onto a register in use. */
X87_INLINE struct x87_real x87_overflow(struct x87 *x87)
{
    x87_set_c1(x87, true);
    x87_raise(x87, X87_SF);
    return x87_invalid(x87);
}

/* Lowers TOP, and returns the new ST(0). */
X87_INLINE struct x87_register *x87_grow(struct x87 *x87)
{
    x87->top = x87_physical(x87, X87_REGISTER_COUNT - 1);
    return x87_slot(x87, 0);
}

X87_INLINE void x87_push_unchecked(struct x87 *x87, struct x87_real real)
{
    x87_grow(x87);
    x87_put(x87, 0, real);
}

X87_INLINE void x87_push(struct x87 *x87, struct x87_real real)
{
    x87_set_c1(x87, false);
    x87_push_unchecked(x87, x87_is_full(x87) ? x87_overflow(x87) : real);
}

#endif
