/* --help, from the commands' declarations. */
#include <stdio.h>
#include <string.h>

#include "emu/base/text.h"
#include "emu/front/cli/internal.h"

enum { PAGE_WIDTH = 79, HELP_COLUMN = 24 };

char *cli_option_help(const struct cli_option *option)
{
    g_autofree char *choices = option->choices ? text_either(option->choices) : NULL;
    return g_strjoin(": ", option->help, choices, NULL);
}

static void print_option(const struct cli_option *option)
{
    int column = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
    column += printf("--%s", option->name);
    if (option->kind != CLI_FLAG)
        column += printf(" %s", option->value);
    if (column + 2 > HELP_COLUMN)
        printf("\n%*s", HELP_COLUMN, "");
    else
        printf("%*s", HELP_COLUMN - column, "");
    g_autofree char *help = cli_option_help(option);
    cli_print_wrapped(help, HELP_COLUMN, PAGE_WIDTH);
}

char **cli_lines(const char *text)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(text ? text : ""));
    return g_strsplit(trimmed, "\n", -1);
}

void cli_print_help(const struct cli_command *command)
{
    g_auto(GStrv) forms = cli_lines(command->usage);
    for (char **form = forms; *form; form++)
        printf("%s emu13 %s %s\n", form == forms ? "Usage:" : "      ", command->name, *form);
    printf("\n%s.\n", command->summary);

    g_auto(GStrv) paragraphs = cli_lines(command->description);
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        putchar('\n');
        cli_print_wrapped(*paragraph, 0, PAGE_WIDTH);
    }

    puts("\nOptions:");
    g_autoptr(GPtrArray) options = cli_command_options(command);
    for (unsigned i = 0; i < options->len; i++)
        print_option(options->pdata[i]);

    g_auto(GStrv) examples = cli_lines(command->examples);
    for (char **example = examples; *example; example++)
        printf("%s  %s\n", example == examples ? "\nExamples:\n" : "", *example);
}

void cli_print_overview(void)
{
    puts("Usage: emu13 COMMAND [OPTIONS]\n"
         "       emu13 PROGRAM [OPTIONS]     short for: emu13 run PROGRAM\n\n"
         "A clock-exact 8086 and VGA. A PROGRAM is a .com, an .exe, a boot image (.img),\n"
         "an .obj or assembly source.\n\nCommands:");
    for (const struct cli_command *const *command = cli_commands; *command; command++)
        printf("  %-10s%s\n", (*command)->name, (*command)->summary);
    puts("\n  emu13 help COMMAND       A command's options\n"
         "  emu13 help --man         All of them, as a man page\n"
         "  emu13 help --completion  A completion script for bash\n"
         "  emu13 --version");
}
