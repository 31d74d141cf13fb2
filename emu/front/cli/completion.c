/* Completion for bash, from the commands' declarations. Where it offers nothing, bash offers the
 * names of files. */
#include <stdio.h>

#include "emu/front/cli/internal.h"

static void print_choices(const struct cli_option *option)
{
    g_autofree char *words = g_strjoinv(" ", (char **)option->choices);
    printf("        case $before in --%s", option->name);
    if (option->letter)
        printf(" | -%c", option->letter);
    printf(") values='%s' ;; esac\n", words);
}

static void print_case(const char *pattern, const struct cli_command *command)
{
    g_autoptr(GPtrArray) options = cli_command_options(command);
    g_autoptr(GString) names = g_string_new(NULL);
    printf("    %s)\n", pattern);
    for (unsigned i = 0; i < options->len; i++) {
        const struct cli_option *option = options->pdata[i];
        g_string_append_printf(names, " --%s", option->name);
        if (option->choices)
            print_choices(option);
    }
    printf("        options='%s' ;;\n", names->str);
}

void cli_print_completion(void)
{
    g_autoptr(GString) commands = g_string_new("help");
    puts("_emu13() {\n"
         "    local word=$2 before=$3 options= values=\n"
         "    case ${COMP_WORDS[1]} in");
    for (const struct cli_command *const *command = cli_commands; *command; command++) {
        g_string_append_printf(commands, " %s", (*command)->name);
        print_case((*command)->name, *command);
    }
    print_case("*", cli_find_command("run"));
    printf("    esac\n"
           "    [[ $COMP_CWORD == 1 || $before == help ]] && values='%s'\n"
           "    [[ $word == -* ]] && values=$options\n"
           "    mapfile -t COMPREPLY < <(compgen -W \"$values\" -- \"$word\")\n"
           "}\n"
           "complete -o default -F _emu13 emu13\n",
           commands->str);
}
