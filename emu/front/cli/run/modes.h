/* The two ways to run a program. Each returns the exit code, as a command does. */
#ifndef EMU_FRONT_CLI_RUN_MODES_H
#define EMU_FRONT_CLI_RUN_MODES_H

#include "emu/front/cli/cli.h"

int run_headless(const struct cli_args *args, GError **error);
int run_in_window(const struct cli_args *args, GError **error);

#endif
