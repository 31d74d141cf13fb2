/* What is shown again at every stop. */
#include "emu/front/cli/debug/session.h"

void display_show_all(struct session *session)
{
    for (unsigned i = 0; i < session->displays->len; i++) {
        const char *line = session->displays->pdata[i];
        g_autoptr(GError) error = NULL;
        if (!line)
            continue;
        session_print(session, "    %u: ", i + 1);
        if (!command_run(session, line, &error))
            session_print(session, "%s\n", error->message);
    }
}

bool info_display(struct session *session, const char *text, GError **error)
{
    display_show_all(session);
    return command_end(text, error);
}

/* As in gdb, a format with a count, a unit, i or s examines memory. */
static bool display(struct session *session, const char *text, GError **error)
{
    if (!*text)
        return info_display(session, text, error);
    bool examines = g_regex_match_simple("^/[a-z]*[0-9bhwgis]", text, 0, 0);
    g_autofree char *line = g_strconcat(examines ? "x " : "print ", text, NULL);
    if (!command_run(session, line, error))
        return false;
    g_ptr_array_add(session->displays, g_steal_pointer(&line));
    return true;
}

static bool undisplay(struct session *session, const char *text, GError **error)
{
    GPtrArray *displays = session->displays;
    int64_t number;
    if (!*text || !displays->len) {
        g_ptr_array_set_size(displays, 0);
        return true;
    }
    if (!command_take_number(session, &text, "the display's number", 1, displays->len, &number,
                             error) ||
        !command_end(text, error))
        return false;
    g_clear_pointer(&displays->pdata[number - 1], g_free);
    return true;
}

const struct command display_commands[] = {
    {"display", "", display, "[/FORMAT] EXPRESSION", "Print a value, or memory, at every stop",
     NULL, 0},
    {"undisplay", "", undisplay, "[N]", "Stop printing that one, or all", NULL, 0},
    {0},
};
