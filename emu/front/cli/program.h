/* What the commands that run a PROGRAM share: options, loading, notices and limits. */
#ifndef EMU_FRONT_CLI_PROGRAM_H
#define EMU_FRONT_CLI_PROGRAM_H

#include <stdio.h>

#include "emu/front/cli/cli.h"
#include "emu/machine/machine.h"
#include "emu/source/source.h"

/* ---- Options ---- */

extern const struct cli_option cli_machine_options[]; /* --machine, --mhz, --exact */
extern const struct cli_option cli_source_options[];  /* -D (--define), -I (--include) */
extern const struct cli_option cli_limit_options[];   /* --frames, --seconds, --timeout */
extern const struct cli_option cli_key_options[];     /* --keys */
extern const struct cli_option cli_dos_options[]; /* --drive, --overlay, --write-through, --date */

bool cli_machine_config(const struct cli_args *args, enum machine_later when_auto,
                        struct machine_config *config, GError **error);
/* The earliest of the limits given. All zero if there is none. */
struct machine_limits cli_limits(const struct cli_args *args);
bool cli_limited(const struct cli_args *args);
/* After MACHINE_STOP_LIMIT: whether it was --timeout, and no other limit, that ended the run. */
bool cli_timed_out(const struct cli_args *args, const struct machine *machine);

/* ---- Stating the machine, as every report does ---- */

json_t *cli_machine_json(const struct machine_type *type, uint32_t hz); /* name, mhz, timing */
/* "8086 at 8 MHz (timing: CPU exact)". g_free() it. */
char *cli_machine_text(const struct machine_type *type, uint32_t hz);

/* ---- A program in a machine ---- */

struct cli_launch {
    enum machine_later when_auto;
    bool live_input;       /* as in struct machine_config */
    bool keep_last_frame;  /* the same */
    bool keep_stdin;       /* the command reads it; otherwise a pipe or file goes to the guest */
    FILE *guest_output;    /* for DOS standard output; NULL drops it, and DOS standard error too */
    GPtrArray *files_read; /* optional; as in struct source_options */
    const char *prologue;  /* the same */
    bool for_tests;        /* only then may it include emu13.inc */
};

struct cli_program {
    struct source *source;
    struct machine *machine;
    GPtrArray *warnings; /* each line that was printed on stderr, without "emu13: " */
    GString *output;     /* with --json: the start of DOS standard output, as UTF-8 */
    /* The rest is private. */
    const struct cli_args *args;
    struct cli_launch launch;
    struct machine_config config;
    struct machine_hooks hooks;
    GArray *keys;
    bool line_open; /* the program has begun a line on the terminal */
    int output_errno;
};

/* Reads or assembles `path`, makes the machine, loads the program and queues --keys, all as the
 * shared options of `args` say. Notices are printed as they come, with their source lines. */
struct cli_program *cli_program_open(const struct cli_args *args, const char *path,
                                     const struct cli_launch *launch, GError **error);
void cli_program_free(struct cli_program *program);
typedef struct cli_program CliProgram; /* for g_autoptr(CliProgram) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CliProgram, cli_program_free)

/* Runs the program's `machine`. After MACHINE_STOP_LATER it must take its hooks and observers off,
 * drop its results and return true. */
typedef bool cli_measure(void *context, struct cli_program *program, GError **error);
/* Calls `measure`, and after each MACHINE_STOP_LATER again, with the program at its start in the
 * machine that it needs. Says so in one line. */
bool cli_program_measure(struct cli_program *program, cli_measure *measure, void *context,
                         GError **error);

/* machine_run() for a long headless run: shows progress on a terminal, and returns
 * MACHINE_STOP_REQUESTED once cli_interrupted(). */
enum machine_stop cli_program_run(struct cli_program *program, const struct machine_limits *limits);

/* For a stop that the program cannot get past (no key, stuck, unsupported, a fault, or output that
 * cannot be written): sets `error` to its cause and source line, and returns false. Returns true
 * for any other stop. */
bool cli_program_check_stop(const struct cli_program *program, enum machine_stop stop,
                            GError **error);

#endif
