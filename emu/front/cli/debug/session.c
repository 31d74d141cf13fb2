#include "emu/front/cli/debug/session.h"

#include <poll.h>
#include <unistd.h>

enum { HEADLESS_WAIT_MS = 250 };

void session_print(const struct session *session, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(session->out, format, arguments);
    va_end(arguments);
}

static void note_output(void *context, enum dos_stream stream, const uint8_t *bytes, size_t size)
{
    struct session *session = context;
    if (stream == DOS_STDOUT && size)
        session->line_open = bytes[size - 1] != '\n';
}

void session_start_line(struct session *session)
{
    if (session->line_open || (cli_interrupted() && isatty(STDOUT_FILENO))) /* after ^C */
        session_print(session, "\n");
    session->line_open = false;
}

bool session_await(struct session *session, int descriptor)
{
    fflush(stdout);
    struct pollfd input = {.fd = descriptor, .events = POLLIN};
    /* The window's wait is the longer one, but a reply often comes at once. */
    for (int wait_ms = 2; !session->over && !session->asked && !cli_interrupted();) {
        if (poll(&input, 1, wait_ms) > 0)
            return true;
        if (session->player)
            screen_idle(session);
        wait_ms = session->player ? 0 : HEADLESS_WAIT_MS;
    }
    return false;
}

static bool pulse(void *context, bool playing)
{
    struct session *session = context;
    return (!session->player || screen_play(session, playing)) && !cli_interrupted() &&
           !(session->gdb >= 0 && remote_wants_stop(session));
}

static void begin(struct session *session, const struct cli_args *args, struct past *past)
{
    const struct machine *machine = session->program->machine;
    struct debugger *debugger = session->debugger =
        debugger_new(&(struct target){session->program->machine, session->program->source}, past);
    debugger->hooks = (struct debugger_hooks){session, pulse, log_print};
    debugger->limits = cli_limits(args);
    debugger->limits.stop_when_stuck = !session->player && !cli_limited(args);
    session->target = &debugger->target;
    session->hooks = (struct machine_hooks){.context = session, .output = note_output};
    machine_add_hooks(session->program->machine, &session->hooks);
    session->out = stdout;
    session->gdb = -1;
    session->displays = g_ptr_array_new_with_free_func(g_free);

    g_autofree char *name = cli_machine_text(machine_current_type(machine), machine_hz(machine));
    session_print(session, "Machine %s. 'help' lists the commands.\n", name);
    stop_remember(session);
    stop_report(session, (struct debugger_stop){.reason = DEBUGGER_ARRIVED});
}

static void end(struct session *session)
{
    machine_remove_hooks(session->program->machine, &session->hooks);
    view_clear(&session->view);
    g_ptr_array_unref(session->displays);
    g_free(session->asked);
    debugger_free(session->debugger);
}

int session_run(const struct cli_args *args, struct cli_program *program, struct player *player,
                GError **error)
{
    struct session session = {.program = program, .player = player};
    begin(&session, args, past_new(program->machine));
    bool succeeded = true;
    for (const char *const *line = cli_list(args, "execute"); *line && !session.over; line++)
        succeeded = prompt_execute(&session, *line);
    if (!session.over && cli_given(args, "gdb"))
        succeeded = remote_serve(&session, cli_integer(args, "gdb", 0), error);
    else if (!session.over)
        succeeded = prompt_run(&session, succeeded);
    end(&session);
    return succeeded ? CLI_EXIT_OK : CLI_EXIT_ERROR;
}

void session_take_over(const struct cli_args *args, struct cli_program *program,
                       struct player *player, struct past *past)
{
    struct session session = {.program = program, .player = player};
    begin(&session, args, past);
    if (isatty(STDIN_FILENO))
        prompt_run(&session, true);
    else
        prompt_obey_window(&session);
    end(&session);
}
