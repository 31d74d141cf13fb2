/* The checks of `emu13 check` at the prompt: turning them on and off, and what they have found. */
#include "emu/base/number.h"
#include "emu/front/cli/debug/prompt.h"

char *checks_describe(const struct prompt *prompt, const struct mistake *mistake)
{
    g_autofree char *text = mistake_text(prompt->target, mistake);
    g_autofree char *shown = mistake->shown == mistake->guilty.address
                                 ? NULL
                                 : target_describe(prompt->target, mistake->shown);
    return g_strdup_printf("%s [%s]%s%s", text, mistake_names[mistake->kind],
                           shown ? "\n  showed at " : "", shown ? shown : "");
}

static void show_passed(void *context, const struct mistake *mistake)
{
    struct prompt *prompt = context;
    g_autofree char *text = checks_describe(prompt, mistake);
    prompt_start_line(prompt);
    prompt_print(prompt, "Passed a mistake at clock %s: %s\n",
                 number_grouped(mistake->guilty.clock).text, text);
}

static void show_too_slow(void *context)
{
    struct prompt *prompt = context;
    prompt_start_line(prompt);
    prompt_print(prompt, "The checks cannot keep up with this machine, so they will only look at "
                         "how the run ends. 'check on' keeps them, at a slower pace.\n");
}

void checks_begin(struct prompt *prompt, const struct cli_args *args)
{
    struct debugger *debugger = prompt->debugger;
    prompt->drive = g_canonicalize_filename(prompt->program->launch.dos.folder, NULL);
    debugger->hooks.passed = show_passed;
    debugger->hooks.too_slow = show_too_slow;
    debugger->findings.options =
        (struct checker_options){.drive = prompt->drive, .for_tests = prompt->test};
    findings_turn_on(&debugger->findings, prompt->player ? cli_real(args, "speed", 1) : 0);
}

bool info_mistakes(struct prompt *prompt, struct phrase *args)
{
    struct findings *findings = &prompt->debugger->findings;
    g_autoptr(GPtrArray) mistakes = findings_list(findings);
    for (unsigned i = 0; i < mistakes->len; i++) {
        const struct mistake *mistake = mistakes->pdata[i];
        g_autofree char *text = checks_describe(prompt, mistake);
        prompt_print(prompt, "Clock %s: %s\n", number_grouped(mistake->guilty.clock).text, text);
    }
    prompt_print(prompt, "%sThe checks are %s.\n", mistakes->len ? "" : "No mistake so far. ",
                 findings->mode == FINDINGS_ON    ? "on"
                 : findings->mode == FINDINGS_OFF ? "off"
                                                  : "waiting for the end of the run");
    return phrase_end(args);
}

static bool check(struct prompt *prompt, struct phrase *args)
{
    bool on = phrase_take(args, "on"), off = !on && phrase_take(args, "off");
    if (*args->text)
        return phrase_fail(args, "give on, off or nothing");
    if (on)
        findings_turn_on(&prompt->debugger->findings, 0);
    if (off)
        findings_turn_off(&prompt->debugger->findings);
    return on || off || info_mistakes(prompt, args);
}

const struct command check_commands[] = {
    {"check", "", check, "[on | off]", "Stop at mistakes or not; alone, list them",
     "They are those that 'emu13 check' names. Each stops the run once, before its instruction.\n",
     .traits = COMMAND_MONITOR},
    {0},
};
