#include "emu/front/cli/subject.h"

#include <string.h>

#include "emu/base/file.h"
#include "emu/capture/keys.h"

const struct cli_option cli_subject_options[] = {
    {.name = "test",
     .letter = 'k',
     .kind = CLI_TEXT,
     .value = "NAME",
     .help = "Of a test file, the test to run: its name, a part of that, or its line"},
    {0},
};

static bool exists(const char *path)
{
    g_autofree char *found = file_find(path);
    return found;
}

/* FILE or FILE:NAME, either of which may have colons of its own. g_free() the path. */
static char *split_operand(const char *text, const char **name)
{
    for (const char *colon = exists(text) ? NULL : strchr(text, ':'); colon;
         colon = strchr(colon + 1, ':')) {
        g_autofree char *path = g_strndup(text, colon - text);
        if (exists(path)) {
            *name = colon[1] ? colon + 1 : NULL;
            return g_steal_pointer(&path);
        }
    }
    return g_strdup(text);
}

static bool rehearse_tests(void *context, struct program *program, GError **error)
{
    const struct guest_test_options options = {
        .seconds = GUEST_TEST_SECONDS, .include_dirs = program->options.source.include_dirs};
    struct guest_test_report **report = context;
    *report = guest_test_run(program->source, program->machine, &options, error);
    program->has_budget = *report && (*report)->has_budget;
    return *report;
}

static void forget_tests(void *context)
{
    g_clear_pointer((struct guest_test_report **)context, guest_test_report_free);
}

/* As under `emu13 test`, all of the file's tests choose the machine, and none reads stdin. */
static struct guest_test *begin_test(struct program *program, const char *name, bool checked,
                                     GError **error)
{
    struct guest_test_report *report = NULL;
    program->launch.dos.redirect_input = false;
    const GArray *keys = g_steal_pointer(&program->launch.keys);
    if (!program_settle(program, &(struct program_attempt){&report, rehearse_tests, forget_tests},
                        error))
        return NULL;
    const struct target target = program_target(program);
    struct guest_test *test =
        guest_test_begin(&target, name, checked, program->options.source.include_dirs, error);
    keys_queue(keys, program->machine, 0); /* timed from the test's start */
    return test;
}

bool cli_subject_open(struct cli_subject *subject, const struct cli_args *args,
                      const struct cli_launch *launch, bool checked, GError **error)
{
    const char *name = NULL;
    g_autofree char *path = split_operand(cli_operands(args)[0], &name);
    if (name && cli_given(args, "test"))
        return base_fail(error, BASE_ERROR_INPUT,
                         "give the test after a colon or with --test, not both");
    name = name ? name : cli_text(args, "test");
    struct cli_launch either = *launch;
    either.for_tests = true;
    subject->program = cli_program_open(args, path, &either, error);
    if (!subject->program || (!name && !program_has_tests(subject->program)))
        return subject->program;
    subject->test = begin_test(subject->program, name, checked, error);
    return subject->test;
}

void cli_subject_clear(struct cli_subject *subject)
{
    g_clear_pointer(&subject->test, guest_test_free);
    g_clear_pointer(&subject->program, program_free);
}

const struct guest_test_result *cli_subject_result(const struct cli_subject *subject,
                                                   enum machine_stop stop)
{
    return subject->test ? guest_test_judge(subject->test, stop) : NULL;
}

bool cli_report_failure(const struct guest_test_result *result)
{
    if (result && result->failure)
        cli_note("the test \"%s\" fails: %s", result->name, result->failure);
    return result && result->failure;
}
