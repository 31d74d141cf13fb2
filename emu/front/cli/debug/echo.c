/* The commands that print a line of the user's own. */
#include "emu/front/cli/debug/prompt.h"

/* The next line of the debugger's own must not join an unfinished one. */
static void print_text(struct prompt *prompt, const char *text)
{
    prompt_print(prompt, *text && !g_str_has_suffix(text, "\n") ? "%s\n" : "%s", text);
}

static bool print_formatted(struct prompt *prompt, struct phrase *args)
{
    g_autofree char *log = format_log_of_printf(args);
    g_autofree char *line = log ? format_log(args->target, log, args->error) : NULL;
    if (line)
        print_text(prompt, line);
    return line;
}

static bool echo(struct prompt *prompt, struct phrase *args)
{
    if (!g_regex_match_simple("^(?:[^\\\\]|\\\\.)*+$", args->text, 0, 0))
        return phrase_fail(args, "write a last backslash as \\\\");
    g_autofree char *line = g_strcompress(args->text);
    print_text(prompt, line);
    return true;
}

const struct command echo_commands[] = {
    {"printf", "", print_formatted, "\"FORMAT\",...", "Print a line of values, as C does",
     .traits = COMMAND_MONITOR},
    {"echo", "", echo, "TEXT", "Print a line", .traits = COMMAND_MONITOR},
    {0},
};
