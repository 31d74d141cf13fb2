/* What is shown again at every stop. */
#include "emu/front/cli/debug/prompt.h"

void display_show_all(struct prompt *prompt)
{
    for (unsigned i = 0; i < prompt->displays->len; i++) {
        const char *line = prompt->displays->pdata[i];
        g_autoptr(GError) error = NULL;
        if (!line)
            continue;
        prompt_print(prompt, "    %u: ", i + 1);
        if (!command_run(prompt, line, &error))
            prompt_print(prompt, "%s\n", error->message);
    }
}

bool info_display(struct prompt *prompt, struct phrase *args)
{
    display_show_all(prompt);
    return phrase_end(args);
}

/* As in gdb, a format with a count, a unit, i or s examines memory. */
static bool display(struct prompt *prompt, struct phrase *args)
{
    if (!*args->text)
        return info_display(prompt, args);
    bool examines = g_regex_match_simple("^/[a-z]*[0-9bhwgis]", args->text, 0, 0);
    g_autofree char *line = g_strconcat(examines ? "x " : "print ", args->text, NULL);
    if (!command_run(prompt, line, args->error))
        return false;
    g_ptr_array_add(prompt->displays, g_steal_pointer(&line));
    return true;
}

static bool undisplay(struct prompt *prompt, struct phrase *args)
{
    GPtrArray *displays = prompt->displays;
    int64_t number;
    if (!*args->text || !displays->len) {
        g_ptr_array_set_size(displays, 0);
        return true;
    }
    if (!phrase_number(args, "the display's number", 1, displays->len, &number) ||
        !phrase_end(args))
        return false;
    g_clear_pointer(&displays->pdata[number - 1], g_free);
    return true;
}

const struct command display_commands[] = {
    {"display", "", display, "[/FORMAT] EXPRESSION", "Print a value, or memory, at every stop",
     .traits = 0},
    {"undisplay", "", undisplay, "[N]", "Stop printing that one, or all", .traits = 0},
    {0},
};
