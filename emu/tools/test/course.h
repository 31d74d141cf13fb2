/* Follows a test through its calls, to tell whether it was the test's own code that ended it. */
#ifndef EMU_TOOLS_TEST_COURSE_H
#define EMU_TOOLS_TEST_COURSE_H

#include "emu/target/call_stack.h"
#include "emu/target/target.h"

/* Addresses are linear, and 0 is none. */
struct course {
    struct target target;
    uint32_t own_start, own_end;
    uint32_t last;      /* the last instruction outside the ROM */
    uint32_t top;       /* the same, outside every call */
    bool tail_jumped;   /* the own code was left by its last instruction */
    uint32_t abandoned; /* a call whose routine dropped its return address */
    uint32_t awaited;   /* where that would return to */
    struct call_stack calls;
    uint8_t called_from[TARGET_SEGMENT_SIZE / 8]; /* a bit for each byte of the own code */
};

void course_begin(struct course *course, const struct target *target, uint32_t own_start,
                  uint32_t own_end);
cpu_step_observer course_observe;

static inline bool course_owns(const struct course *course, uint32_t address)
{
    return address >= course->own_start && address < course->own_end;
}

static inline bool course_called_from(const struct course *course, uint32_t address)
{
    uint32_t index = address - course->own_start;
    return course->called_from[index / 8] >> index % 8 & 1;
}

/* The call of the outermost routine of the program's that has yet to return, or 0. */
uint32_t course_open_call(const struct course *course);

#endif
