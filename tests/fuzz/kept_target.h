/* A small program with its source, on a machine that is kept between inputs. */
#ifndef TESTS_FUZZ_KEPT_TARGET_H
#define TESTS_FUZZ_KEPT_TARGET_H

#include "emu/target/target.h"

/* Puts the machine back to the program's start. It is an 8086 until it meets a later opcode. */
static inline const struct target *kept_target_reset(void)
{
    static struct target target;
    static struct machine_snapshot *start;
    if (!start) {
        target.source = source_assemble("fuzz.asm",
                                        "org 100h\nmain: call draw\n.next: fld1\njmp main\n"
                                        "draw: inc word [score]\nmov cx, 3\nrep stosb\nret\n"
                                        "score: dw 0\nbytes: db 1, 2\nwide: dq 3\nSIZE equ 4\n",
                                        NULL, NULL);
        target.machine = machine_new(&(struct machine_config){.later = MACHINE_LATER_CARRY_ON});
        g_assert(machine_load(target.machine, NULL, "fuzz.com", source_bytes(target.source),
                              source_size(target.source), NULL));
        start = machine_save(target.machine);
    }
    machine_reset(target.machine, start);
    return &target;
}

#endif
