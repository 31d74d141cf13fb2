/* The options of the commands that open a window. */
#ifndef EMU_FRONT_CLI_WINDOW_OPTIONS_H
#define EMU_FRONT_CLI_WINDOW_OPTIONS_H

#include "emu/front/cli/cli.h"
#include "emu/front/window/player.h"

extern const struct cli_option cli_window_options[]; /* --fullscreen, --scale, --speed, --mute */

struct player_options cli_player_options(const struct cli_args *args);

#endif
