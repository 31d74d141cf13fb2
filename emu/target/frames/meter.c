#include "emu/target/frames/meter.h"

#include "emu/target/frames/pacing.h"
#include "vga/registers.h"

enum { SITES = 64 };

struct meter {
    struct machine *machine;
    struct machine_hooks hooks;
    struct pacing pacing;
    struct status_reader sites[SITES]; /* of the instructions that read the status, by address */
};

static void take_steps(void *context, const struct cpu_step *steps, size_t count, uint64_t start)
{
    struct meter *meter = context;
    for (size_t i = 0; i < count; i++) {
        start += steps[i].clocks;
        pacing_steps(&meter->pacing, 1, steps[i].traits);
        if (steps[i].causes[CPU_CAUSE_HALTED])
            pacing_idle(&meter->pacing, steps[i].causes[CPU_CAUSE_HALTED], start);
    }
}

static void take_port(void *context, const struct machine_access *access)
{
    struct meter *meter = context;
    if (access->write)
        pacing_port_write(&meter->pacing, access->address);
    else if (access->address == PORT_STATUS)
        pacing_status_read(&meter->pacing, &meter->sites[access->instruction % SITES],
                           access->value, access->time);
}

static void end_frame(void *context, uint64_t time)
{
    struct meter *meter = context;
    pacing_display_frame(&meter->pacing, time);
    for (int kind = 0; kind < PACING_COUNT; kind++) {
        GArray *frames = meter->pacing.lists[kind].frames;
        if (frames->len > METER_FRAMES)
            g_array_remove_range(frames, 0, frames->len - METER_FRAMES);
    }
}

struct meter *meter_new(struct machine *machine)
{
    struct meter *meter = g_new0(struct meter, 1);
    meter->machine = machine;
    meter->hooks = (struct machine_hooks){
        .context = meter, .steps = take_steps, .port = take_port, .frame_end = end_frame};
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

const struct paced_frame *meter_frames(const struct meter *meter, unsigned *count)
{
    const GArray *frames = meter->pacing.lists[PACING_NONE].frames;
    *count = frames->len;
    return (const struct paced_frame *)frames->data;
}
