/* --gdb: what the server needs of the prompt and its window. */
#include "emu/base/text.h"
#include "emu/front/cli/debug/prompt.h"
#include "emu/front/gdb/server.h"

static char *monitor(void *context, const char *line)
{
    struct prompt *prompt = context;
    g_autoptr(GError) error = NULL;
    prompt->captured = g_string_new(NULL);
    if (!command_run(prompt, line, &error))
        prompt_print(prompt, "%s\n", error->message);
    return g_string_free(g_steal_pointer(&prompt->captured), false);
}

static char *explain(void *prompt, const struct debugger_stop *stop)
{
    bool mistake = stop->reason == DEBUGGER_MISTAKE;
    g_autofree char *why =
        mistake ? checks_describe(prompt, stop->mistake) : stop_explain(prompt, stop->machine);
    g_autofree char *shown = text_printable(why);
    return g_strconcat(mistake ? "Mistake: " : "", shown, "\n", NULL);
}

static void announce(unsigned port)
{
    cli_note("waiting for gdb: target remote 127.0.0.1:%u", port);
}

/* Ctrl-C in the terminal ends the serving only while the program is stopped. */
static void show_stop(void *prompt)
{
    host_clear_interrupt();
    screen_show(prompt);
}

bool remote_serve(struct prompt *prompt, unsigned port, GError **error)
{
    const struct gdb_server_hooks hooks = {
        {prompt, monitor, explain}, announce, prompt_await, show_stop};
    prompt->serves_gdb = true;
    prompt->frame = 0;
    return gdb_serve(prompt->debugger, port, &hooks, error);
}
