#include "emu/machine/board.h"

static void hooks_changed(struct machine *machine)
{
    struct board_hooks *hooks = &machine->hooks;
    bool had_audio = hooks->audio;
    hooks->audio = hooks->frame = hooks->port = hooks->stub_port = hooks->video = false;
    for (size_t i = 0; i < hooks->count; i++) {
        const struct machine_hooks *set = hooks->sets[i];
        hooks->audio |= set->audio != NULL;
        hooks->frame |= set->frame != NULL;
        hooks->port |= set->port != NULL;
        hooks->stub_port |= set->stub_port != NULL;
        hooks->video |= set->video != NULL;
    }
    if (hooks->audio && !had_audio)
        machine->speaker = (struct speaker){.tick = MAX(machine->history.tick, board_now(machine))};
    board_set_drawing(machine, hooks->frame);
}

void machine_add_hooks(struct machine *machine, const struct machine_hooks *hooks)
{
    g_return_if_fail(machine->hooks.count < MACHINE_MAX_HOOKS);
    machine->hooks.sets[machine->hooks.count++] = hooks;
    hooks_changed(machine);
}

void machine_remove_hooks(struct machine *machine, const struct machine_hooks *hooks)
{
    size_t kept = 0;
    for (size_t i = 0; i < machine->hooks.count; i++)
        if (machine->hooks.sets[i] != hooks)
            machine->hooks.sets[kept++] = machine->hooks.sets[i];
    machine->hooks.count = kept;
    hooks_changed(machine);
}
