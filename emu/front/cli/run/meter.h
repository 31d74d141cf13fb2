/* Shows in the window how many clocks each frame used. */
#ifndef EMU_FRONT_CLI_RUN_METER_H
#define EMU_FRONT_CLI_RUN_METER_H

#include "emu/front/window/player.h"
#include "emu/target/frames/meter.h"

/* Draws a bar for each frame over the picture, and puts the figures in the title. A NULL `meter`
 * takes them away. */
void run_show_meter(struct player *player, const struct machine *machine,
                    const struct meter *meter);

#endif
