/* Guest code under the checker. The first byte chooses the machine and the checker's options. The
 * rest runs as a binary, or in place of the start of a source with routines and variables. Checking
 * must change nothing in the run, and each message must be whole text. */
#include <stdlib.h>
#include <string.h>

#include "emu/target/mistakes.h"

enum {
    CLOCKS = 20000, /* at the lowest clock rate: some frames and ticks */
    MOST_BYTES = 256,
    AS_BINARY = 0x80,
    FOR_TESTS = 0x40,
    MACHINE_BITS = 0x0F,
};

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const struct source *labelled_source(void)
{
    static struct source *source;
    if (!source)
        source = source_assemble("fuzz.asm",
                                 "%assign n 0\n%rep 12\n"
                                 "part %+ n: push ax\nmov di, text %+ n\ninc word [count %+ n]\n"
                                 "call part0\nmov ax, 0A000h\npop ax\n%rep 6\nnop\n%endrep\nret\n"
                                 "count %+ n: db 1\ntext %+ n: db 'some text'\n"
                                 "%assign n n + 1\n%endrep\n"
                                 "mov ax, 4C00h\nint 21h\nsection .bss\nbuffer: resb 300\n",
                                 NULL, NULL);
    return source;
}

static struct machine *load(uint8_t choice, const struct source *source, const uint8_t *code,
                            size_t size)
{
    const struct machine_config config = {.id = (choice & MACHINE_BITS) % MACHINE_COUNT,
                                          .hz = MACHINE_MIN_HZ};
    struct machine *machine = machine_new(&config);
    g_autofree uint8_t *bytes = g_memdup2(source_bytes(source), source_size(source));
    memcpy(bytes, code, size);
    if (!machine_load(machine, NULL, "fuzz.com", bytes, source_size(source), NULL))
        g_clear_pointer(&machine, machine_free);
    return machine;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2 || size > MOST_BYTES)
        return 0;
    g_autoptr(Source) binary = source_of_bytes("fuzz.com", data + 1, size - 1);
    const struct source *source = data[0] & AS_BINARY ? binary : labelled_source();
    g_autoptr(machine_t) machine = load(data[0], source, data + 1, size - 1);
    g_autoptr(machine_t) alone = load(data[0], source, data + 1, size - 1);
    if (!machine)
        return 0;
    const struct target target = {.machine = machine, .source = source};
    g_autoptr(Checker) checker =
        checker_new(&target, &(struct checker_options){.for_tests = data[0] & FOR_TESTS});
    const struct machine_limits limits = {.clocks = CLOCKS};
    enum machine_stop stop = machine_run(machine, &limits);
    if (stop != MACHINE_STOP_REQUESTED &&
        (machine_run(alone, &limits) != stop || machine_clocks(alone) != machine_clocks(machine)))
        abort();
    checker_finish(checker, stop);
    const GPtrArray *mistakes = checker_mistakes(checker);
    for (unsigned i = 0; i < mistakes->len; i++) {
        g_autofree char *text = mistake_text(&target, mistakes->pdata[i]);
        if (!g_utf8_validate(text, -1, NULL))
            abort();
    }
    return 0;
}
