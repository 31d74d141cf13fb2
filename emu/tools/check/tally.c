#include "emu/tools/check/tally.h"

#include <string.h>

#include "emu/target/call_stack.h"

struct tally {
    struct target target;
    struct machine_hooks hooks;
    uint32_t base, size;        /* of the program, in memory */
    struct tally_count *counts; /* by offset */
    struct tally_count *latest; /* of the last step, unless that transferred control */
};

static void observe_steps(void *context, const struct cpu_step *steps, size_t count, uint64_t start)
{
    (void)start;
    struct tally *tally = context;
    if (machine_replaying(tally->target.machine))
        return;
    for (const struct cpu_step *step = steps; step < steps + count; step++) {
        uint32_t offset = step->address - tally->base;
        struct tally_count *here = offset < tally->size ? &tally->counts[offset] : NULL;
        if (here && step->traits & CPU_STEP_ENTRY) {
            /* A REP that is cut short begins again, but the program ran it once. */
            here->runs -= here == tally->latest && here->runs > 0;
        } else if (here) {
            here->runs += !(step->traits & CPU_STEP_RESUMED);
            here->jumps += (step->traits & CPU_STEP_JUMP) != 0;
        }
        tally->latest = step->traits & CALL_STACK_TRANSFERS ? NULL : here;
    }
}

struct tally *tally_new(const struct target *target)
{
    struct tally *tally = g_new(struct tally, 1);
    size_t size = source_size(target->source);
    *tally = (struct tally){.target = *target,
                            .hooks = {.context = tally, .steps = observe_steps},
                            .base = target_linear(target, 0),
                            .size = size,
                            .counts = g_new0(struct tally_count, size)};
    machine_add_hooks(target->machine, &tally->hooks);
    return tally;
}

void tally_free(struct tally *tally)
{
    if (!tally)
        return;
    machine_remove_hooks(tally->target.machine, &tally->hooks);
    g_free(tally->counts);
    g_free(tally);
}

const struct source *tally_source(const struct tally *tally)
{
    return tally->target.source;
}

struct tally_count tally_at(const struct tally *tally, uint32_t offset)
{
    static const uint8_t prefixes[] = {0x26, 0x2E, 0x36, 0x3E, 0x64, 0x65,
                                       0x66, 0x67, 0xF0, 0xF2, 0xF3};
    const uint8_t *bytes = source_bytes(tally->target.source);
    struct tally_count sum = tally->counts[offset];
    for (uint32_t at = offset; at > 0 && offset - at < DISASSEMBLY_MAX_LENGTH &&
                               memchr(prefixes, bytes[at - 1], sizeof prefixes);
         at--) {
        sum.runs += tally->counts[at - 1].runs;
        sum.jumps += tally->counts[at - 1].jumps;
    }
    return sum;
}
