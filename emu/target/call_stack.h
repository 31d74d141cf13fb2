/* The calls and interrupts that a program has not yet returned from.
 *
 * Assembly programs do not pair CALL with RET, so this follows the stack pointer: a frame lasts
 * while its return address is on the stack. A tail jump keeps its frame, PUSH then RET is a jump,
 * and a return address that was popped or cut off by a new SP ends its frame at the next transfer
 * of control. Frames stay while the program runs on another stack. Memory is never read, so
 * self-modifying code changes nothing.
 *
 * It is plain data: all zero is empty, and a snapshot is a copy. */
#ifndef EMU_TARGET_CALL_STACK_H
#define EMU_TARGET_CALL_STACK_H

#include "cpu/cpu.h"

/* Deeper calls get no frame, and the frames above them stay right. Interrupts have some room of
 * their own. */
enum { CALL_STACK_MAX_CALLS = 1000, CALL_STACK_MAX_DEPTH = 1024 };

enum call_kind {
    CALL_KIND_CALL,
    CALL_KIND_INT,      /* an INT instruction or a fault */
    CALL_KIND_HARDWARE, /* an interrupt line or a trap */
};

/* Addresses are linear. */
struct call_frame {
    uint32_t target;
    uint32_t site; /* the CALL or INT, or the instruction that was about to run */
    uint32_t return_address;
    uint16_t ss, sp; /* where the return address lies */
    uint8_t kind;    /* of enum call_kind */
    uint8_t vector;
};

struct call_stack {
    unsigned depth;
    struct call_frame frames[CALL_STACK_MAX_DEPTH]; /* the outermost first */
};

enum {
    CALL_STACK_TRANSFERS = CPU_STEP_JUMP | CPU_STEP_CALL | CPU_STEP_RETURN | CPU_STEP_INTERRUPT,
};

/* The linear address of CS:IP. */
uint32_t call_stack_next_address(const struct cpu *cpu);

/* Give it the last step of each stretch from a cpu_step_observer. Returns how many of the earlier
 * frames are left; `depth` is one more if the step made a frame. Frames that ended stay readable
 * until another takes their place. */
unsigned call_stack_follow(struct call_stack *stack, const struct cpu_step *step,
                           const struct cpu *cpu);

#endif
