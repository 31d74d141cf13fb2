#include "emu/front/cli/window_options.h"

const struct cli_option cli_window_options[] = {
    {.name = "fullscreen", .help = "Start in full screen"},
    {.name = "scale",
     .kind = CLI_COUNT,
     .value = "N",
     .help = "Open a window of N times 320x240",
     .most = 16},
    {.name = "speed",
     .kind = CLI_REAL,
     .value = "X",
     .help = "Run at X times real time",
     .least = 1.0 / PLAYER_MOST_SPEED,
     .most = PLAYER_MOST_SPEED},
    {.name = "mute", .help = "Play no sound"},
    {0},
};

struct player_options cli_player_options(const struct cli_args *args)
{
    return (struct player_options){
        .window = {.scale = (unsigned)cli_integer(args, "scale", 0),
                   .full_screen = cli_given(args, "fullscreen")},
        .speed = cli_real(args, "speed", 1),
        .mute = cli_given(args, "mute"),
        .note = cli_note,
    };
}
