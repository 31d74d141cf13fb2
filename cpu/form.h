/* Compiles an instruction function into a form: its exact, general and quick handlers. */
#ifndef CPU_FORM_H
#define CPU_FORM_H

#include "cpu/exec.h"
#include "cpu/fast/block.h"
#include "cpu/ops/forms.h"

/* Begins an instruction. A quick handler passes constants, which the compiler folds into it. */
CPU_INLINE struct exec exec_specialised(struct cpu *cpu, const struct instruction *in,
                                        enum mode mode, unsigned operation, unsigned width,
                                        bool memory)
{
    struct exec x = {.cpu = cpu,
                     .in = in,
                     .mode = mode,
                     .operation = operation,
                     .width = width,
                     .memory = memory};
    if (memory) {
        x.offset = operand_offset(&x);
        registers(&x)->last_offset = x.offset;
    }
    return x;
}

CPU_INLINE struct exec exec_exact(struct cpu *cpu, const struct instruction *in)
{
    return exec_specialised(cpu, in, MODE_EXACT, in->operation, in->width, in->memory);
}

CPU_INLINE struct exec exec_general(struct cpu *cpu, const struct op *op, uint64_t signature)
{
    const struct instruction *in = &op->instruction;
    cpu->op = op;
    cpu->signature = signature;
    return exec_specialised(cpu, in, MODE_GENERAL, in->operation, in->width, in->memory);
}

/* Runs the block's next instruction, or leaves the block after a jump. Each call here is a tail
 * call, so the host's stack does not grow from one handler to the next. */
CPU_INLINE void exec_go_on(const struct exec *x, const struct op *op, uint64_t signature)
{
    if (!x->jumped)
        op[1].run(x->cpu, op + 1, signature);
    else if (x->direct)
        block_exit_direct(x->cpu, op, signature, x->target);
    else
        block_exit_indirect(x->cpu, op, signature, x->target);
}

/* The same after a general handler, whose hooks or faults may have asked for the block to end. */
CPU_INLINE void exec_end_general(const struct exec *x, const struct op *op)
{
    struct cpu *cpu = x->cpu;
    cpu->flushed = false;
    if (CPU_UNLIKELY(cpu->attention))
        fast_leave(cpu, op, cpu->signature, x->jumped ? ENDING_JUMP : ENDING_NEXT, x->target);
    else
        exec_go_on(x, op, cpu->signature);
}

/* Defines one quick handler; FORM_SLOT() is its entry in the form's table. */
#define FORM_QUICK(name, operation, width, memory)                                                 \
    static void quick_##name##_##operation##_##width##_##memory(                                   \
        struct cpu *cpu, const struct op *op, uint64_t signature)                                  \
    {                                                                                              \
        struct exec x =                                                                            \
            exec_specialised(cpu, &op->instruction, MODE_QUICK, operation, width, memory);         \
        x.signature = signature;                                                                   \
        name(&x);                                                                                  \
        if (CPU_UNLIKELY(x.declined))                                                              \
            op->instruction.form->general(cpu, op, signature);                                     \
        else                                                                                       \
            exec_go_on(&x, op, x.signature);                                                       \
    }

#define FORM_SLOT(name, operation, width, memory)                                                  \
    [QUICK_INDEX(operation, width, memory)] = quick_##name##_##operation##_##width##_##memory,

/* clang-format off */
/* Which operands get a quick handler. SHAPES_X applies the macro `each` to operation `o` once for
 * every pair of a width in bytes and a place: 0 for a register, 1 for memory. WIDE is 16 and 32
 * bits, WIDTHS adds 8, and _RM adds memory. */
#define SHAPES_NONE(each, name, o)
#define SHAPES_WORD(each, name, o) each(name, o, 2, 0)
#define SHAPES_WIDE(each, name, o) each(name, o, 2, 0) each(name, o, 4, 0)
#define SHAPES_WIDTHS(each, name, o) each(name, o, 1, 0) SHAPES_WIDE(each, name, o)
#define SHAPES_MEMORY(each, name, o) each(name, o, 1, 1) each(name, o, 2, 1) each(name, o, 4, 1)
#define SHAPES_BYTE_RM(each, name, o) each(name, o, 1, 0) each(name, o, 1, 1)
#define SHAPES_WORD_RM(each, name, o) each(name, o, 2, 0) each(name, o, 2, 1)
#define SHAPES_WIDE_RM(each, name, o) SHAPES_WIDE(each, name, o) each(name, o, 2, 1) each(name, o, 4, 1)
#define SHAPES_ALL(each, name, o) SHAPES_WIDTHS(each, name, o) SHAPES_MEMORY(each, name, o)

/* OPERATIONS_N repeats the shapes `s` for operations 0 to N - 1. */
#define OPERATIONS_1(s, e, n) s(e, n, 0)
#define OPERATIONS_2(s, e, n) OPERATIONS_1(s, e, n) s(e, n, 1)
#define OPERATIONS_4(s, e, n) OPERATIONS_2(s, e, n) s(e, n, 2) s(e, n, 3)
#define OPERATIONS_5(s, e, n) OPERATIONS_4(s, e, n) s(e, n, 4)
#define OPERATIONS_8(s, e, n) OPERATIONS_5(s, e, n) s(e, n, 5) s(e, n, 6) s(e, n, 7)
#define OPERATIONS_9(s, e, n) OPERATIONS_8(s, e, n) s(e, n, 8)
#define OPERATIONS_16(s, e, n) OPERATIONS_9(s, e, n) s(e, n, 9) s(e, n, 10) s(e, n, 11) \
    s(e, n, 12) s(e, n, 13) s(e, n, 14) s(e, n, 15)
/* clang-format on */

#define FORM_EXACT_HANDLER(name)                                                                   \
    static void exact_##name(struct cpu *cpu, const struct instruction *in)                        \
    {                                                                                              \
        struct exec x = exec_exact(cpu, in);                                                       \
        name(&x);                                                                                  \
    }

/* Defines form_NAME from the function NAME. `operations` and `shapes` end the names of two of the
 * macros above, and bear only on speed: what has no quick handler runs in the general one. The
 * other arguments are fields of struct form, which tests/cpu/test_forms.c checks against the
 * function. */
#define FORM(name, operations, shapes, ...)                                                        \
    FORM_EXACT_HANDLER(name)                                                                       \
    static void general_##name(struct cpu *cpu, const struct op *op, uint64_t signature)           \
    {                                                                                              \
        struct exec x = exec_general(cpu, op, signature);                                          \
        name(&x);                                                                                  \
        exec_end_general(&x, op);                                                                  \
    }                                                                                              \
    OPERATIONS_##operations(SHAPES_##shapes, FORM_QUICK,                                           \
                            name) static op_handler *const quick_##name[] = {                      \
        general_##name, OPERATIONS_##operations(SHAPES_##shapes, FORM_SLOT, name)};                \
    const struct form form_##name = {.exact = exact_##name,                                        \
                                     .general = general_##name,                                    \
                                     .quick = quick_##name,                                        \
                                     .quick_count = sizeof quick_##name / sizeof quick_##name[0],  \
                                     __VA_ARGS__}

/* The same for an instruction that only the exact path runs. */
#define EXACT_FORM(name, ...)                                                                      \
    FORM_EXACT_HANDLER(name)                                                                       \
    const struct form form_##name = {.exact = exact_##name, .flow = FLOW_EXACT, __VA_ARGS__}

#endif
