/* A program under the debugger. */
#ifndef TESTS_DEBUG_SUBJECT_H
#define TESTS_DEBUG_SUBJECT_H

#include "emu/tools/debug/debugger.h"
#include "tests/support/guest.h"

/* Calls, a macro, a REP, HLT, a fault, the BIOS, DOS, the DAC and the beam, under a fast timer. */
#define SUBJECT_PATH "tests/debug/subject.asm"

struct subject {
    struct guest *guest;
    struct debugger *debugger;
};

/* MACHINE_COUNT is `auto`, with an opcode in the program that makes it switch. */
struct subject *subject_new(enum machine_id id);
void subject_free(struct subject *subject);
typedef struct subject Subject; /* for g_autoptr(Subject) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Subject, subject_free)

/* Adds a copy of `trap`; for TRAP_CODE, at `where`. */
struct trap *subject_trap(struct subject *subject, struct trap trap);
/* Of the clocks, the processor with its queue, the program's memory and the screen. */
uint32_t subject_fingerprint(const struct subject *subject);

#endif
