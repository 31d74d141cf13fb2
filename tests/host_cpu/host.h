/* Runs machine code on the host's own processor, as the judge of ours. */
#ifndef TESTS_HOST_CPU_HOST_H
#define TESTS_HOST_CPU_HOST_H

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

enum { HOST_REGISTER_COUNT = 8, HOST_SP = 4, HOST_SI = 6, HOST_DI = 7 };

/* RAX to RDI in the order of their encoding. RSP is neither loaded nor stored. */
struct host_registers {
    uint64_t general[HOST_REGISTER_COUNT];
    uint64_t flags;
};

/* Skips the running test unless the host is an x86-64. */
void host_require(void);
/* Returns false, with the registers as they were, if the code raised a divide error. */
bool host_run(const uint8_t *code, size_t size, struct host_registers *registers);
void host_set_gs(void *base);

/* The number of cases to try: `usual`, times $EMU13_CASES if that is set for a long run. */
unsigned host_case_count(unsigned usual);
/* Random bits, often in long runs of ones or zeros, as carries and ties need. */
uint64_t host_random_bits(GRand *random);

#endif
