/* run_frames PROGRAM.com FRAMES [draw]: runs a program for that many frames. With "draw" the card
 * draws every one, as it does for a window, and nothing else is done with them. */
#include <stdio.h>

#include "emu/machine/machine.h"

static void count_frame(void *context, const struct vga_frame *frame)
{
    (void)frame;
    ++*(uint64_t *)context;
}

int main(int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *program = NULL;
    size_t size = 0;
    uint64_t drawn = 0;
    const struct machine_hooks hooks = {.context = &drawn, .frame = count_frame};
    g_autoptr(machine_t) machine = machine_new(&(struct machine_config){0});
    if (argc < 3 || !g_file_get_contents(argv[1], &program, &size, &error) ||
        !machine_load(machine, NULL, argv[1], program, size, &error)) {
        fprintf(stderr, "%s\n", error ? error->message : "usage: run_frames PROGRAM FRAMES [draw]");
        return 2;
    }
    if (argc > 3)
        machine_add_hooks(machine, &hooks);
    struct machine_limits limits = {.frames = g_ascii_strtoull(argv[2], NULL, 10)};
    bool finished = machine_run(machine, &limits) == MACHINE_STOP_LIMIT;
    return finished && (argc == 3 || drawn == limits.frames) ? 0 : 1;
}
