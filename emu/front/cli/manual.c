/* The man page, from the commands' declarations. */
#include <stdio.h>

#include "emu/front/cli/internal.h"

/* Prints `request`, then `text` as a line in which roff sees nothing but characters. */
static void print_text(const char *request, const char *text)
{
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "'", "\\(aq", 0);
    g_string_replace(line, "\"", "\\(dq", 0);
    printf("%s\\&%s\n", request, line->str);
}

static void print_lines(const char *request, const char *text)
{
    g_auto(GStrv) lines = cli_lines(text);
    for (char **line = lines; *line; line++)
        print_text(request, *line);
}

static void print_option(const struct cli_option *option)
{
    g_autoptr(GString) names = g_string_new(NULL);
    if (option->letter)
        g_string_printf(names, "-%c, ", option->letter);
    g_string_append_printf(names, "--%s %s", option->name, option->value ? option->value : "");
    print_text(".TP\n.B ", g_strchomp(names->str));
    g_autofree char *help = cli_option_help(option);
    print_text("", help);
}

static void print_command(const struct cli_command *command)
{
    g_autofree char *heading = g_ascii_strup(command->name, -1);
    printf(".SH %s\n", heading);
    g_autofree char *form = g_strdup_printf(".br\n.B emu13 %s\n", command->name);
    print_lines(form, command->usage);
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
    print_text(".PP\n", summary);
    print_lines(".PP\n", command->description);
    g_autoptr(GPtrArray) options = cli_command_options(command);
    for (unsigned i = 0; i < options->len; i++)
        print_option(options->pdata[i]);
    puts(".PP\n.EX");
    print_lines("", command->examples);
    puts(".EE");
}

void cli_print_manual(void)
{
    puts(".TH EMU13 1 \"\" \"emu13 " EMU13_VERSION_TEXT "\"\n"
         ".SH NAME\nemu13 \\- a clock-exact 8086 and VGA with a profiler\n"
         ".SH SYNOPSIS\n.B emu13\nCOMMAND [OPTIONS]\n.br\n.B emu13\nPROGRAM [OPTIONS]\n"
         ".SH DESCRIPTION\n"
         "A PROGRAM is a .com, an .exe, a boot image (.img), an .obj or assembly source.\n"
         "Without a COMMAND, it is run.\n"
         "Results go to standard output, and diagnostics to standard error.");
    for (const struct cli_command *const *command = cli_commands; *command; command++)
        print_command(*command);
    puts(".SH EXIT STATUS\n"
         "From run: the program's own code, 124 after a timeout, and 125 for an error of emu13's.\n"
         "From the other commands: 1 for a failed test or budget, and 2 for an error.\n"
         ".SH SEE ALSO\n.BR nasm (1)");
}
