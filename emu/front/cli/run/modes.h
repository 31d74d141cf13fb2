/* The two ways to run a program. Each returns the exit code, as a command does. */
#ifndef EMU_FRONT_CLI_RUN_MODES_H
#define EMU_FRONT_CLI_RUN_MODES_H

#include "emu/front/cli/cli.h"
#include "emu/front/window/player.h"
#include "emu/target/frames/meter.h"

int run_headless(const struct cli_args *args, GError **error);
int run_in_window(const struct cli_args *args, GError **error);

/* Draws a bar for each frame over the picture, and puts the figures in the title. A NULL `meter`
 * takes them away. */
void run_show_meter(struct player *player, const struct machine *machine,
                    const struct meter *meter);

#endif
