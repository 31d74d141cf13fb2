#include "emu/target/call_stack.h"

#include <stdlib.h>

enum {
    /* Within one segment, only distance tells a second stack from a dropped return address.
     * Assumed: no routine removes more than this many bytes along with one. */
    SAME_STACK_BYTES = 256,
    SEGMENT_SIZE = 0x10000,
    WRAP_MASK = 0xFFFFF,
};

uint32_t call_stack_next_address(const struct cpu *cpu)
{
    uint32_t address = ((uint32_t)cpu_segment(cpu, CPU_CS) << 4) + cpu_ip(cpu);
    return address > WRAP_MASK && !cpu_config(cpu)->high_memory ? address & WRAP_MASK : address;
}

/* How many frames are left when the stack's top is at SS:`top`. */
static unsigned frames_left(const struct call_stack *stack, uint16_t ss, int top)
{
    unsigned left = stack->depth;
    for (unsigned i = stack->depth; i-- > 0;) {
        const struct call_frame *frame = &stack->frames[i];
        if (frame->ss != ss)
            continue;
        int removed = top - frame->sp;
        if (removed <= 0 && removed >= -SAME_STACK_BYTES)
            break;
        if (removed > 0 && removed <= SAME_STACK_BYTES)
            left = i;
    }
    return left;
}

/* A return that takes its address from another stack is a task switch: it leaves the routine. */
static bool leaves_by_other_stack(const struct call_stack *stack, uint16_t ss, int top)
{
    if (stack->depth == 0 || stack->depth >= CALL_STACK_MAX_CALLS)
        return false;
    const struct call_frame *frame = &stack->frames[stack->depth - 1];
    return frame->ss != ss || abs(top - frame->sp) > SAME_STACK_BYTES;
}

static enum call_kind kind_of(const struct cpu_step *step)
{
    if (step->traits & CPU_STEP_ENTRY)
        return CALL_KIND_HARDWARE;
    return step->traits & CPU_STEP_INTERRUPT ? CALL_KIND_INT : CALL_KIND_CALL;
}

static unsigned enter(struct call_stack *stack, const struct cpu_step *step, const struct cpu *cpu,
                      uint16_t ss, uint16_t sp)
{
    enum call_kind kind = kind_of(step);
    /* An interrupt may come while a routine holds its return address in a register. */
    if (kind != CALL_KIND_HARDWARE)
        stack->depth = frames_left(stack, ss, sp + 2);
    unsigned left = stack->depth;
    if (left < (kind == CALL_KIND_CALL ? CALL_STACK_MAX_CALLS : CALL_STACK_MAX_DEPTH)) {
        stack->frames[stack->depth++] = (struct call_frame){
            .target = call_stack_next_address(cpu),
            .site = step->address,
            .return_address = step->address + (kind == CALL_KIND_HARDWARE ? 0 : step->length),
            .ss = ss,
            .sp = sp,
            .kind = kind,
            .vector = kind == CALL_KIND_CALL ? 0 : step->vector,
        };
    }
    return left;
}

unsigned call_stack_follow(struct call_stack *stack, const struct cpu_step *step,
                           const struct cpu *cpu)
{
    if (!(step->traits & CALL_STACK_TRANSFERS))
        return stack->depth;
    uint16_t ss = cpu_segment(cpu, CPU_SS);
    uint16_t sp = (uint16_t)cpu_register(cpu, CPU_SP);
    if (step->traits & (CPU_STEP_CALL | CPU_STEP_INTERRUPT))
        return enter(stack, step, cpu, ss, sp);

    int top = sp ? sp : SEGMENT_SIZE;
    unsigned left = frames_left(stack, ss, top);
    if (left == stack->depth && step->traits & CPU_STEP_RETURN &&
        leaves_by_other_stack(stack, ss, top))
        left--;
    stack->depth = left;
    return left;
}
