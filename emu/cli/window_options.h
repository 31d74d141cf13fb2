/* The options of the commands that open a window. */
#ifndef EMU_CLI_WINDOW_OPTIONS_H
#define EMU_CLI_WINDOW_OPTIONS_H

#include "emu/cli/cli.h"
#include "emu/window/player.h"

extern const struct cli_option cli_window_options[]; /* --fullscreen, --scale, --speed, --mute */

struct player_options cli_player_options(const struct cli_args *args);

#endif
