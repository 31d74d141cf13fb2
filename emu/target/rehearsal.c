#include "emu/target/rehearsal.h"

#include "emu/capture/keys.h"

struct machine *launch_start(const struct launch *launch, GError **error)
{
    struct machine *machine = target_load(launch->source, &launch->machine, &launch->dos, error);
    if (machine && launch->keys)
        keys_queue(launch->keys, machine, 0);
    return machine;
}

struct machine *launch_rehearse(const struct launch *launch, GError **error)
{
    struct launch rehearsal = *launch;
    rehearsal.dos.rehearsal = true;
    rehearsal.machine.live_input = false;
    return launch_start(&rehearsal, error);
}
