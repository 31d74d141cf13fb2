#include "emu/target/frames/poll.h"

#include <string.h>

#include "emu/source/disassembly.h"
#include "emu/target/call_stack.h"
#include "emu/target/idioms.h"

enum {
    MOST_STEPS = 10,
    MOST_LEAD_IN = 8, /* bytes between a poll's start and its read, for MOV DX */
};

/* The addresses that a rehearsal came to after the read, then zeros. */
struct path {
    uint32_t addresses[MOST_STEPS + 1];
};

static uint8_t peek(void *context, uint32_t address)
{
    const struct poll_rehearsal *rehearsal = context;
    return machine_peek(rehearsal->machine, address);
}

static uint8_t read_memory(void *context, uint32_t address, uint64_t time)
{
    (void)time;
    return peek(context, address);
}

/* An operand that faults makes the processor push. */
static void drop_write(void *context, uint32_t address, uint8_t value, uint64_t time)
{
    (void)context, (void)address, (void)value, (void)time;
}

static uint8_t read_port(void *context, uint16_t port, uint64_t time)
{
    (void)port, (void)time;
    const struct poll_rehearsal *rehearsal = context;
    return rehearsal->status;
}

static struct poll_step step_at(const struct poll_rehearsal *rehearsal, uint32_t address)
{
    uint8_t code[DISASSEMBLY_MAX_LENGTH];
    machine_read(rehearsal->machine, address, code, sizeof code);
    return idiom_poll_step(code, sizeof code);
}

static void stand_at_read(struct poll_rehearsal *rehearsal, uint32_t address)
{
    const struct cpu *real = machine_cpu(rehearsal->machine);
    for (int i = 0; i < CPU_REGISTER_COUNT; i++)
        cpu_set_register(rehearsal->cpu, i, cpu_register(real, i));
    for (int i = 0; i < CPU_SEGMENT_COUNT; i++)
        cpu_set_segment(rehearsal->cpu, i, cpu_segment(real, i));
    cpu_set_flags(rehearsal->cpu, 0);
    uint16_t cs = cpu_segment(real, CPU_CS);
    cpu_jump(rehearsal->cpu, cs, (uint16_t)(address - machine_linear(cs, 0)));
}

static struct path follow(struct poll_rehearsal *rehearsal, uint32_t read, uint8_t status)
{
    struct path path = {0};
    rehearsal->status = status;
    stand_at_read(rehearsal, read);
    for (int i = 0; i <= MOST_STEPS; i++) {
        cpu_step(rehearsal->cpu, CPU_NEVER);
        path.addresses[i] = call_stack_next_address(rehearsal->cpu);
        enum poll_role role = step_at(rehearsal, path.addresses[i]).role;
        if (role == POLL_STEP_OTHER || role == POLL_STEP_READS)
            break;
    }
    return path;
}

static bool leads_back(struct poll_step step, uint32_t address, uint32_t read)
{
    return (step.role == POLL_STEP_BRANCHES || step.role == POLL_STEP_JUMPS) &&
           read - (address + step.target) <= MOST_LEAD_IN;
}

/* On a path that no status changes, looks for a branch that was meant to make a loop. */
static struct status_test find_futile_loop(const struct poll_rehearsal *rehearsal,
                                           const struct path *path, uint32_t read)
{
    uint32_t tester = 0;
    bool masked_out = false;
    for (int i = 0; i < MOST_STEPS && path->addresses[i + 1]; i++) {
        uint32_t address = path->addresses[i];
        struct poll_step step = step_at(rehearsal, address);
        uint32_t end = address + step.length;
        if (address <= read || end - read > UINT8_MAX)
            break;
        if (step.role == POLL_STEP_TESTS && !masked_out) {
            tester = address;
            masked_out = step.masks_all;
        }
        if (step.role != POLL_STEP_BRANCHES)
            continue;
        struct poll_step next = step_at(rehearsal, end);
        bool taken = path->addresses[i + 1] != end, direct = leads_back(step, address, read);
        bool by_jump = next.role == POLL_STEP_JUMPS && leads_back(next, end, read);
        if (direct || by_jump || masked_out)
            return (struct status_test){.futile = true,
                                        .endless = direct ? taken : by_jump && !taken,
                                        .offset = (uint8_t)((tester ? tester : address) - read),
                                        .length = (uint8_t)(end - read)};
    }
    return (struct status_test){0};
}

struct status_test poll_rehearse(struct poll_rehearsal *rehearsal, uint32_t address)
{
    if (!rehearsal->cpu)
        rehearsal->cpu = cpu_new(&(struct cpu_config){.model = CPU_386, .exact_only = true},
                                 &(struct cpu_hooks){.context = rehearsal,
                                                     .read = read_memory,
                                                     .write = drop_write,
                                                     .peek = peek,
                                                     .port_in = read_port});
    if (!rehearsal->cpu || step_at(rehearsal, address).role != POLL_STEP_READS)
        return (struct status_test){0};
    struct path shown = follow(rehearsal, address, 0);
    struct path blank = follow(rehearsal, address, VGA_STATUS_BLANK);
    struct path retrace = follow(rehearsal, address, VGA_STATUS_BLANK | VGA_STATUS_RETRACE);
    bool sees_blank = memcmp(&shown, &blank, sizeof blank) != 0;
    bool sees_retrace = memcmp(&blank, &retrace, sizeof blank) != 0;
    if (sees_blank || sees_retrace)
        return (struct status_test){.only_blank = !sees_retrace};
    return find_futile_loop(rehearsal, &shown, address);
}

void poll_rehearsal_clear(struct poll_rehearsal *rehearsal)
{
    g_clear_pointer(&rehearsal->cpu, cpu_free);
}
