#include "emu/target/frames/meter.h"

#include "emu/target/call_stack.h"
#include "emu/target/idioms.h"

struct meter {
    struct machine *machine;
    struct machine_hooks hooks;
    struct pacing pacing;
    uint32_t entry; /* where the last transfer of control led */
    uint64_t entered;
    uint32_t loop; /* the jump that closed the last loop */
    bool spins;    /* that loop only waits */
};

/* A loop that only waits has one jump, which leads to where the last transfer of control did. */
static bool spins(struct meter *meter, const struct cpu_step *last, uint32_t target)
{
    if (!(last->traits & CPU_STEP_JUMP) || target != meter->entry || target > last->address)
        return false;
    if (meter->loop != last->address) {
        uint8_t code[IDIOM_CODE_SIZE];
        machine_read(meter->machine, target, code, sizeof code);
        meter->loop = last->address;
        meter->spins = idiom_spins(code, sizeof code, last->address - target);
    }
    return meter->spins;
}

static void take_steps(void *context, const struct cpu_step *steps, size_t count,
                       G_GNUC_UNUSED uint64_t start)
{
    struct meter *meter = context;
    const struct cpu *cpu = machine_cpu(meter->machine);
    const struct cpu_step *last = &steps[count - 1];
    pacing_step(&meter->pacing, last);
    if (last->causes[CPU_CAUSE_HALTED])
        pacing_idle(&meter->pacing, last->causes[CPU_CAUSE_HALTED], cpu_clock(cpu));
    if (!(last->traits & CALL_STACK_TRANSFERS))
        return;
    uint32_t target = call_stack_next_address(cpu);
    uint64_t now = cpu_clock(cpu);
    if (spins(meter, last, target) && now > meter->entered)
        pacing_idle(&meter->pacing, now - meter->entered, now);
    meter->entry = target;
    meter->entered = now;
}

static void take_port(void *context, const struct machine_access *access)
{
    pacing_port(&((struct meter *)context)->pacing, access);
}

static void take_video(void *context, const struct machine_access *access)
{
    pacing_video(&((struct meter *)context)->pacing, access);
}

static void end_frame(void *context, uint64_t time)
{
    struct meter *meter = context;
    pacing_display_frame(&meter->pacing, time);
    pacing_forget(&meter->pacing, METER_FRAMES, time);
}

struct meter *meter_new(struct machine *machine)
{
    struct meter *meter = g_new0(struct meter, 1);
    meter->machine = machine;
    meter->hooks = (struct machine_hooks){.context = meter,
                                          .steps = take_steps,
                                          .port = take_port,
                                          .video = take_video,
                                          .frame_end = end_frame};
    pacing_init(&meter->pacing, machine);
    machine_add_hooks(machine, &meter->hooks);

    return meter;
}

void meter_free(struct meter *meter)
{

    machine_remove_hooks(meter->machine, &meter->hooks);
    pacing_clear(&meter->pacing);
    g_free(meter);
}

struct paced_frames meter_frames(const struct meter *meter)
{
    struct paced_frames frames;
    pacing_summarise(&meter->pacing, &frames);
    return frames;
}
