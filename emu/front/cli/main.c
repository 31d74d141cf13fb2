/* Picks the command, runs it, and turns what happened into an exit code. */
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>

#include "emu/base/text.h"
#include "emu/front/cli/internal.h"
#include "emu/host/terminal.h"

const struct cli_command *cli_find_command(const char *name)
{
    for (const struct cli_command *const *command = cli_commands; *command; command++) {
        if (strcmp((*command)->name, name) == 0)
            return *command;
    }
    return NULL;
}

static int refuse_command(const char *typed)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    g_ptr_array_add(names, "help");
    for (const struct cli_command *const *command = cli_commands; *command; command++)
        g_ptr_array_add(names, (char *)(*command)->name);
    g_autofree char *near = text_near_matches(typed, (const char *const *)names->pdata, names->len);
    if (near)
        cli_note("there is no command '%s'; did you mean %s?", typed, near);
    else
        cli_note("'%s' is neither a command nor a file; see 'emu13 --help'", typed);
    return CLI_EXIT_ERROR;
}

static int error_exit(const struct cli_command *command)
{
    return command && command->error_exit ? command->error_exit : CLI_EXIT_ERROR;
}

static int execute(const struct cli_command *command, int argc, char **argv)
{
    g_autoptr(GError) error = NULL;
    struct cli_args *args = cli_parse(command, argc, argv, &error);
    int status = CLI_EXIT_OK;
    if (args && cli_given(args, "help"))
        cli_print_help(command);
    else if (args)
        status = command->execute(args, &error);
    g_clear_pointer(&args, cli_args_free);
    if (!error)
        return status;
    cli_note("%s", error->message);
    return error_exit(command);
}

static int print_help_on(const char *topic)
{
    if (!topic || strcmp(topic, "help") == 0)
        cli_print_overview();
    else if (strcmp(topic, "--man") == 0)
        cli_print_manual();
    else if (strcmp(topic, "--completion") == 0)
        cli_print_completion();
    else if (cli_find_command(topic))
        cli_print_help(cli_find_command(topic));
    else
        return refuse_command(topic);
    return CLI_EXIT_OK;
}

/* A full disk must not pass for success. */
static int finish(const struct cli_command *command, int status)
{
    int cause = fflush(stdout) == 0 ? EIO : errno; /* that of an earlier failure is gone */
    host_end_if_interrupted();
    if (!ferror(stdout))
        return status;
    cli_note("cannot write to standard output: %s", g_strerror(cause));
    return error_exit(command);
}

static bool starts_a_run(const char *word)
{
    return word[0] == '-' || strpbrk(word, "./") || g_file_test(word, G_FILE_TEST_IS_REGULAR);
}

int main(int argc, char **argv)
{
    host_prepare_streams();
    setlocale(LC_CTYPE, ""); /* and no more: numbers keep their decimal point */
    const char *first = argc > 1 ? argv[1] : "--help";
    if (strcmp(first, "--version") == 0 || strcmp(first, "-V") == 0) {
        puts("emu13 " EMU13_VERSION_TEXT);
        return finish(NULL, CLI_EXIT_OK);
    }
    if (g_strv_contains((const char *[]){"help", "--help", "-h", NULL}, first))
        return finish(NULL, print_help_on(argc > 2 ? argv[2] : NULL));

    const struct cli_command *command = cli_find_command(first);
    if (command)
        return finish(command, execute(command, argc - 1, argv + 1));
    command = cli_find_command("run");
    if (starts_a_run(first))
        return finish(command, execute(command, argc, argv));
    return refuse_command(first);
}
