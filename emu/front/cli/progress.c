/* A headless run that shows its progress and heeds Ctrl-C. */
#include "emu/base/number.h"
#include "emu/front/cli/program.h"

enum { FIRST_REPORT_US = 1000000, REPORT_PERIOD_US = 250000 };

struct progress {
    struct machine *machine;
    const struct machine_limits *limits;
    int64_t started, next_report; /* on the host's clock */
    double first_seconds;
};

static double share_done(const struct progress *progress)
{
    const struct machine_limits *limits = progress->limits;
    double by_time = limits->seconds > 0 ? machine_seconds(progress->machine) / limits->seconds : 0;
    double by_frames =
        limits->frames ? (double)machine_frames(progress->machine) / (double)limits->frames : 0;
    return MAX(by_time, by_frames);
}

static void report(const struct progress *progress, int64_t now)
{
    double seconds = machine_seconds(progress->machine);
    double speed = (seconds - progress->first_seconds) * G_USEC_PER_SEC / (now - progress->started);
    double share = share_done(progress);
    g_autofree char *done = share > 0 ? g_strdup_printf("%.0f%%: ", 100 * share) : g_strdup("");
    cli_status("%s%.1f s emulated, %s frames, %.1f times real time; Ctrl-C stops", done, seconds,
               number_grouped(machine_frames(progress->machine)).text, speed);
}

static void at_frame_end(void *context, uint64_t time)
{
    (void)time;
    struct progress *progress = context;
    if (host_interrupted())
        machine_request_stop(progress->machine);
    int64_t now = g_get_monotonic_time();
    if (now >= progress->next_report && !cli_guest_line_open()) {
        progress->next_report = now + REPORT_PERIOD_US;
        report(progress, now);
    }
}

enum machine_stop cli_program_run(struct program *program, const struct machine_limits *limits,
                                  struct sentry *sentry)
{
    static const struct machine_limits none;
    struct progress progress = {.machine = program->machine,
                                .limits = limits ? limits : &none,
                                .started = g_get_monotonic_time(),
                                .first_seconds = machine_seconds(program->machine)};
    progress.next_report = progress.started + FIRST_REPORT_US;
    const struct machine_hooks hooks = {.context = &progress, .frame_end = at_frame_end};
    machine_add_hooks(program->machine, &hooks);
    enum machine_stop stop;
    do
        stop = machine_run(program->machine, limits);
    while (sentry && sentry_resumes(sentry, stop));
    machine_remove_hooks(program->machine, &hooks);
    cli_clear_status();
    return stop;
}
