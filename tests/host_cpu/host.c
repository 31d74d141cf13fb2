#include "tests/host_cpu/host.h"

#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) && defined(__linux__)

#include <asm/prctl.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { PAGE_SIZE = 4096, RET = 0xC3 };

static uint8_t *page;
static sigjmp_buf after_divide_error;

static void leave_divide_error(G_GNUC_UNUSED int signal)
{
    siglongjmp(after_divide_error, 1);
}

void host_require(void)
{
    if (!page)
        page = mmap(NULL, PAGE_SIZE, PROT_READ | PROT_WRITE | PROT_EXEC,
                    MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_ptr_not_equal(page, MAP_FAILED);
    /* cmocka sets its own handler before each test. */
    struct sigaction action = {.sa_handler = leave_divide_error, .sa_flags = SA_NODEFER};
    assert_int_equal(sigaction(SIGFPE, &action, NULL), 0);
}

void host_set_gs(void *base)
{
    assert_int_equal(syscall(SYS_arch_prctl, ARCH_SET_GS, base), 0);
}

bool host_run(const uint8_t *code, size_t size, struct host_registers *registers)
{
    memcpy(page, code, size);
    page[size] = RET;
    if (sigsetjmp(after_divide_error, false))
        return false;
    uint64_t *general = registers->general;
    register uint64_t bp __asm__("r8") = general[5], flags __asm__("r9") = registers->flags;
    register const uint8_t *target __asm__("r10") = page;
    /* The stack steps over the red zone. RBP may be the frame pointer, so it travels in R8. */
    __asm__ volatile("lea -128(%%rsp), %%rsp\n"
                     "xchg %%r8, %%rbp\n"
                     "push %%r9\n popfq\n"
                     "call *%%r10\n"
                     "pushfq\n pop %%r9\n"
                     "xchg %%r8, %%rbp\n"
                     "lea 128(%%rsp), %%rsp"
                     : "+a"(general[0]), "+c"(general[1]), "+d"(general[2]), "+b"(general[3]),
                       "+r"(bp), "+S"(general[HOST_SI]), "+D"(general[HOST_DI]), "+r"(flags)
                     : "r"(target)
                     : "memory", "cc");
    uint64_t final_bp = bp, final_flags = flags;
    general[5] = final_bp;
    registers->flags = final_flags;
    return true;
}

#else

void host_require(void)
{
    print_message("skipped: comparing with the host's instructions needs Linux on x86-64\n");
    skip();
}

bool host_run(G_GNUC_UNUSED const uint8_t *code, G_GNUC_UNUSED size_t size,
              G_GNUC_UNUSED struct host_registers *registers)
{
    return false;
}

void host_set_gs(G_GNUC_UNUSED void *base)
{
}

#endif

unsigned host_case_count(unsigned usual)
{
    const char *factor = getenv("EMU13_CASES");
    return factor ? usual * (unsigned)strtoul(factor, NULL, 10) : usual;
}

uint64_t host_random_bits(GRand *random)
{
    uint64_t bits = (uint64_t)g_rand_int(random) << 32 | g_rand_int(random);
    uint64_t run = UINT64_MAX << g_rand_int_range(random, 0, 64);
    uint64_t other_run = UINT64_MAX << g_rand_int_range(random, 0, 64);
    switch (g_rand_int_range(random, 0, 8)) {
    case 0:
        return bits & run;
    case 1:
        return bits | ~run;
    case 2:
        return bits & ~run;
    case 3:
        return run ^ other_run;
    case 4:
        return ~(run ^ other_run);
    default:
        return bits;
    }
}
