/* A sitting at the debugger: what its commands, its prompt, its window and gdb share. */
#ifndef EMU_FRONT_CLI_DEBUG_SESSION_H
#define EMU_FRONT_CLI_DEBUG_SESSION_H

#include "emu/front/cli/program.h"
#include "emu/front/cli/window_options.h"
#include "emu/target/registers.h"
#include "emu/tools/debug/debugger.h"
#include "emu/tools/debug/view.h"

struct session {
    struct cli_program *program;
    struct debugger *debugger;
    const struct target *target;
    struct player *player; /* NULL when headless */
    FILE *out;
    struct machine_hooks hooks;
    bool line_open; /* the program has begun a line of its output */
    bool over;
    char *asked;           /* a command that the window wants run */
    int gdb;               /* the connection, or -1 */
    GByteArray *gdb_input; /* while gdb is served or awaited */
    int64_t gdb_next_look; /* on the host's clock */

    /* The last stop. */
    uint64_t clock;
    struct register_file registers;
    GPtrArray *displays; /* of commands, by number from 1; NULL where one was removed */
    unsigned frame;      /* of the backtrace, as `up` and `down` choose it */
    struct view view;
    bool shows_stop; /* the window does, rather than the run */

    /* Where a command without an argument goes on. */
    struct source_location next_listed;
    unsigned first_listed;
    struct far_address next_examined, next_disassembled;
    bool disassembled;
    char examine_format, examine_unit;
    unsigned examine_count;
};

/* ---- session.c ---- */

/* Debugs a program from where it is, until the user quits. Returns the exit code. `player`, if
 * there is one, has the machine attached. */
int session_run(const struct cli_args *args, struct cli_program *program, struct player *player,
                GError **error);
/* The same for a program that `run` has been running. Takes over `past`. Unless stdin is a
 * terminal, the window alone is in charge. */
void session_take_over(const struct cli_args *args, struct cli_program *program,
                       struct player *player, struct past *past);
void session_print(const struct session *session, const char *format, ...) G_GNUC_PRINTF(2, 3);
/* Before a line of the debugger's that follows a run. */
void session_start_line(struct session *session);
/* Keeps the window alive until there is something to read from `descriptor`. Returns false instead
 * on Ctrl-C, when the window asks for a command, or when the session is over. */
bool session_await(struct session *session, int descriptor);

/* ---- commands.c ---- */

/* `text` is what follows the command's word, without spaces around it. */
typedef bool command_function(struct session *session, const char *text, GError **error);

enum command_trait {
    COMMAND_REPEATS = 1 << 0, /* an empty line at the prompt does it again */
    COMMAND_GOES_ON = 1 << 1, /* the same, without its argument */
    COMMAND_MONITOR = 1 << 2, /* gdb may ask for it: it moves nothing and writes no file */
};

/* A table of commands ends with {0}. */
struct command {
    const char *name;
    const char *aliases; /* with spaces between; any prefix that fits only one name does too */
    command_function *run;
    const char *usage, *summary, *details;
    unsigned traits;
};

extern const struct command motion_commands[], trap_commands[], trap_list_commands[],
    data_commands[], display_commands[], log_commands[], code_commands[], frame_commands[],
    view_commands[], info_topics[];

/* The command or `info` topic that the line begins with, and what follows it. */
const struct command *command_find(const char *line, const char **text, GError **error);
bool command_run(struct session *session, const char *line, GError **error);
/* The words that could stand at the end of `line`. Unref it. */
GPtrArray *command_words(const struct session *session, const char *line);
/* If `*text` begins with this word or punctuation, moves past it and the spaces after it. */
bool command_take(const char **text, const char *word);
/* An expression whose value must lie in a range; `what` names it in messages. A comma after it is
 * taken too. */
bool command_take_number(struct session *session, const char **text, const char *what,
                         int64_t least, int64_t most, int64_t *number, GError **error);
bool command_end(const char *text, GError **error); /* fails unless nothing is left */

/* ---- The others ---- */

/* stop.c: says why the machine stopped, where, and what has changed since the last stop. */
void stop_report(struct session *session, struct debugger_stop stop);
void stop_remember(struct session *session);

/* traps.c. The first makes what `who` searches for. */
struct trap *trap_for_writes(struct session *session, const char *text, GError **error);
const char *trap_title(const struct trap *trap); /* "Breakpoint" or "Watchpoint" */

/* log.c. The last turns dprintf's arguments into break's; g_free() them. */
bool log_check(const struct session *session, const char *text, GError **error);
void log_print(void *context, const struct trap *trap);
char *log_from_dprintf(const struct session *session, const char *text, GError **error);

/* motion.c: until, without a place. */
bool motion_leave_loop(struct session *session);

/* trap_list.c */
command_function info_breakpoints;

/* data.c. g_free() the texts. A string ends before a zero, or after DOS's dollar sign. */
char *data_string(const struct session *session, struct far_address address);
char *data_text(const struct expression_value *value, char format);

/* display.c */
void display_show_all(struct session *session);
command_function info_display;

/* frames.c */
command_function frame_select;
struct far_address frame_address(const struct session *session); /* of the chosen frame */

/* habits.c: words that gdb's users type, and that mean nothing here. The first gives what to do
 * instead of a command or topic, or NULL. */
const char *habit_advice(const char *word);
bool habit_is_idle_setting(const char *text); /* as in: set pagination off */

/* code.c */
void code_show_line(const struct session *session, struct source_location line, const char *mark);
/* Returns the instruction's length. */
unsigned code_show_instruction(const struct session *session, struct far_address address);

/* screen.c */
void screen_show(struct session *session);
void screen_idle(struct session *session);
bool screen_play(struct session *session, bool playing); /* false if the user stops the run */

/* prompt.c: runs commands from stdin to its end. Returns false if a script's last one failed. */
bool prompt_run(struct session *session, bool succeeded);
bool prompt_execute(struct session *session, const char *line); /* prints its error */
void prompt_obey_window(struct session *session);               /* until it is closed */

/* remote.c */
bool remote_serve(struct session *session, unsigned port, GError **error);
bool remote_wants_stop(struct session *session);

#endif
