/* emu13 time: what a fragment or a routine costs. */
#include <string.h>

#include "emu/base/file.h"
#include "emu/base/number.h"
#include "emu/front/cli/program.h"
#include "emu/front/cli/time/report.h"

static const struct cli_option options[] = {
    {.name = "eval",
     .letter = 'e',
     .kind = CLI_TEXT,
     .value = "LINE",
     .help = "Time this line of NASM; several make one fragment"},
    {.name = "set",
     .kind = CLI_TEXT,
     .value = "NAME=VALUE",
     .help = "Set a register or a variable, which is created as a word if the source lacks it. "
             "VALUE is a number, a label, or LOW..HIGH for a sweep"},
    {.name = "setup", .kind = CLI_TEXT, .value = "FILE[:LABEL]", .help = "Run this first, untimed"},
    {.name = "repeat",
     .kind = CLI_COUNT,
     .value = "N",
     .help = "Time N copies of a fragment in a row, or N calls of a routine",
     .most = TIMING_MAX_REPEAT},
    {.name = "budget",
     .kind = CLI_INTEGER,
     .value = "CLOCKS",
     .help = "Exit with 1 if a target takes more"},
    {.name = "timeout",
     .kind = CLI_SECONDS,
     .value = "S",
     .help = "Stop a run that has not returned after S emulated seconds, instead of after 100 "
             "million clocks"},
    {.name = "brief", .help = "Leave out the tables by line"},
    {0},
};

/* FILE or FILE:LABEL. A file's own name may have a colon too. */
static struct timing_target parse_target(const char *text, GStringChunk *strings)
{
    g_autofree char *whole = file_find(text);
    const char *colon = whole ? NULL : strrchr(text, ':');
    if (!colon || strchr(colon, '/'))
        return (struct timing_target){.name = text, .path = text};
    return (struct timing_target){.name = text,
                                  .path = g_string_chunk_insert_len(strings, text, colon - text),
                                  .label = colon[1] ? colon + 1 : NULL};
}

static GArray *collect_targets(const struct cli_args *args, GStringChunk *strings)
{
    GArray *targets = g_array_new(false, false, sizeof(struct timing_target));
    for (const char *const *operand = cli_operands(args); *operand; operand++) {
        struct timing_target target = parse_target(*operand, strings);
        g_array_append_val(targets, target);
    }
    if (cli_given(args, "eval")) {
        g_autofree char *text = g_strjoinv("\n", (char **)cli_list(args, "eval"));
        g_autoptr(GString) name = g_string_new(text);
        g_string_replace(name, "\n", " / ", 0);
        struct timing_target target = {.name = g_string_chunk_insert(strings, name->str),
                                       .text = g_string_chunk_insert(strings, text),
                                       .text_name = "-e"};
        g_array_append_val(targets, target);
    }
    return targets;
}

static void show_progress(const char *target, uint64_t done, uint64_t total)
{
    cli_status("%s: %s of %s inputs", target, number_grouped(done).text,
               number_grouped(total).text);
}

static int check_budget(const struct timing_report *report, uint64_t budget)
{
    int status = CLI_EXIT_OK;
    for (size_t i = 0; i < report->result_count; i++) {
        const struct timing_result *result = &report->results[i];
        if (result->most.clocks <= budget)
            continue;
        g_autofree char *input = timing_describe_input(report, &result->most);
        cli_note("%s takes %s clocks%s%s, which is %s over the budget of %s", result->name,
                 number_grouped(result->most.clocks).text, input[0] ? " with " : "", input,
                 number_grouped(result->most.clocks - budget).text, number_grouped(budget).text);
        status = CLI_EXIT_FAILED;
    }
    return status;
}

static int measure(const struct cli_args *args, const struct timing_request *request,
                   const GArray *targets, GError **error)
{
    g_autoptr(TimingReport) report =
        timing_measure(request, (const struct timing_target *)targets->data, targets->len, error);
    cli_clear_status();
    for (unsigned i = 0; i < request->notes->len; i++)
        cli_note("%s", (const char *)request->notes->pdata[i]);
    if (!report)
        return CLI_EXIT_ERROR;
    if (cli_given(args, "json"))
        cli_print_json(time_json(report, request->notes));
    else
        time_print(report, !cli_given(args, "brief"));
    return check_budget(report, cli_integer(args, "budget", UINT64_MAX));
}

static int execute(const struct cli_args *args, GError **error)
{
    g_autoptr(GStringChunk) strings = g_string_chunk_new(1);
    g_autoptr(GArray) targets = collect_targets(args, strings);
    if (targets->len == 0) {
        base_fail(error, BASE_ERROR_INPUT,
                  "time needs something to time; give FILE.asm, FILE.asm:LABEL or -e 'mul bx'");
        return CLI_EXIT_ERROR;
    }
    if (g_strv_length((char **)cli_list(args, "setup")) > 1) {
        base_fail(error, BASE_ERROR_INPUT,
                  "--setup takes one file; %%include the others in that one");
        return CLI_EXIT_ERROR;
    }
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    struct timing_request request = {
        .source = cli_source(args),
        .settings = cli_list(args, "set"),
        .repeat = (unsigned)cli_integer(args, "repeat", 1),
        .timeout = cli_real(args, "timeout", 0),
        .has_budget = cli_given(args, "budget"),
        .notes = notes,
        .progress = show_progress,
    };
    struct timing_target setup;
    if (cli_given(args, "setup")) {
        setup = parse_target(cli_text(args, "setup"), strings);
        request.setup = &setup;
    }
    if (!cli_machine_config(args, MACHINE_LATER_START_OVER, &request.machine, error))
        return CLI_EXIT_ERROR;
    return measure(args, &request, targets, error);
}

const struct cli_command cli_command_time = {
    .name = "time",
    .summary = "Count the clocks of a fragment or a routine",
    .usage = "FILE.asm[:LABEL]... [OPTIONS]\n-e LINE [-e LINE]... [OPTIONS]",
    .description =
        "A bare file or -e is a fragment, timed from its first byte until it runs off its end or "
        "returns. A label is called, and timed through its return. Several targets are compared "
        "with the first: their clocks, and the screen and memory that they leave.\n"
        "Each starts in mode 13h with DS = ES = CS, flags clear, interrupts off and other "
        "registers 0.",
    .examples = "emu13 time -e 'mul bx' --set ax=199 --set bx=320\n"
                "emu13 time slow.asm:plot fast.asm:plot --set X=0..319 --set Y=0..199\n"
                "emu13 time game.asm:draw --setup game.asm:load --budget 50000",
    .options = {options, cli_machine_options, cli_source_options, cli_json_options},
    .most_operands = CLI_ANY_NUMBER,
    .execute = execute,
};
