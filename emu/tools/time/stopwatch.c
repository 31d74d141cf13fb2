#include "emu/tools/time/stopwatch.h"

#include <stdarg.h>
#include <string.h>

#include "emu/base/number.h"
#include "emu/target/notice.h"
#include "emu/tools/time/line_clocks.h"

void runner_note(const struct timing_request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (request->notes &&
        !g_ptr_array_find_with_equal_func(request->notes, line, g_str_equal, NULL))
        g_ptr_array_add(request->notes, g_steal_pointer(&line));
}

char *runner_describe(const struct runner *runner, const struct machine_notice *notice)
{
    const struct routine *routine = runner->routine;
    return notice_describe(runner->machine, notice, routine->source,
                           routine_source_offset(routine, notice->address - runner->base));
}

/* Where code has been overwritten, its opcodes say nothing about the routine. */
static bool find_overwritten(struct runner *runner)
{
    const struct routine *routine = runner->routine;
    const uint8_t *now = machine_ram(runner->machine) + runner->base;
    for (unsigned i = 0; runner->guards_code && i < routine->code->len; i++) {
        struct routine_range range = g_array_index(routine->code, struct routine_range, i);
        uint32_t offset = range.offset;
        if (memcmp(now + offset, routine->image->data + offset, range.size) == 0)
            continue;
        while (now[offset] == routine->image->data[offset])
            offset++;
        runner->overwritten = routine_source_offset(routine, offset);
        return true;
    }
    return false;
}

static void take_notice(void *context, const struct machine_notice *notice)
{
    struct runner *runner = context;
    if (notice->kind == MACHINE_NOTICE_SWITCH || find_overwritten(runner))
        return;
    g_autofree char *line = runner_describe(runner, notice);
    runner_note(runner->request, "%s", line);
}

struct runner *runner_new(const struct timing_request *request, const struct routine *routine,
                          const struct machine_config *config, bool guards_code)
{
    struct runner *runner = g_new(struct runner, 1);
    *runner = (struct runner){
        .request = request,
        .routine = routine,
        .machine = machine_new(config),
        .hooks = {.context = runner, .notice = take_notice},
        .segment = DOS_PSP_SEGMENT,
        .guards_code = guards_code,
    };
    return runner;
}

void runner_free(struct runner *runner)
{
    if (!runner)
        return;
    machine_snapshot_free(runner->start);
    machine_free(runner->machine);
    g_free(runner);
}

static struct machine_limits limits_from_now(const struct runner *runner)
{
    double timeout = runner->request->timeout;
    uint64_t clocks =
        timeout > 0 ? (uint64_t)(timeout * machine_hz(runner->machine)) + 1 : TIMING_DEFAULT_CLOCKS;
    return (struct machine_limits){.clocks = machine_clocks(runner->machine) + clocks,
                                   .stop_when_stuck = true};
}

/* The limit is for one copy, so a run that `tally` shows to have reached another goes on. */
static enum machine_stop run_call(struct runner *runner, const struct tally *tally)
{
    for (unsigned copy = 1;; copy = tally->copy) {
        struct machine_limits limits = limits_from_now(runner);
        enum machine_stop stop = machine_run(runner->machine, &limits);
        if (stop != MACHINE_STOP_LIMIT || !tally || tally->copy <= copy)
            return stop;
    }
}

static enum machine_stop call_part(struct runner *runner, const struct routine_part *part,
                                   unsigned calls, const struct tally *tally)
{
    struct cpu *cpu = machine_cpu(runner->machine);
    uint32_t origin = source_origin(runner->routine->source);
    struct machine_call call = {runner->segment, (uint16_t)(origin + part->entry),
                                (uint16_t)(origin + part->end), part->far};
    uint32_t sp = cpu_register(cpu, CPU_SP);
    enum machine_stop stop = MACHINE_STOP_RETURNED;
    for (unsigned i = 0; i < calls && stop == MACHINE_STOP_RETURNED; i++) {
        cpu_set_register(cpu, CPU_SP, sp);
        machine_call(runner->machine, &call);
        stop = run_call(runner, tally);
    }
    return stop;
}

static void explain(const struct runner *runner, const struct tally *tally, enum machine_stop stop,
                    const char *name, GError **error)
{
    const struct source *source = runner->routine->source;
    g_autofree char *place = notice_place(source, tally->last);
    if (tally->lost) {
        bool near = tally->lost_at - machine_linear(runner->segment, 0) <= UINT16_MAX;
        uint16_t cs = near ? runner->segment : cpu_segment(machine_cpu(runner->machine), CPU_CS);
        base_fail(error, BASE_ERROR_GUEST,
                  "%s: %s goes on at %04X:%04X, where there is no code; check the jump, or that "
                  "pushes and pops match",
                  place, name, cs, (uint16_t)(tally->lost_at - machine_linear(cs, 0)));
    } else if (stop == MACHINE_STOP_LIMIT) {
        base_fail(error, BASE_ERROR_GUEST,
                  "%s: %s has not returned after %s clocks, and was stopped here; check its loop "
                  "and inputs, or allow more with --timeout",
                  place, name, number_grouped((int64_t)machine_clocks(runner->machine)).text);
    } else {
        base_fail(error, BASE_ERROR_GUEST, "%s: %s never returns: %s", place, name,
                  machine_stop_notice(runner->machine)->text);
    }
}

/* A whole program may end by asking DOS. */
static enum runner_outcome judge(struct runner *runner, struct tally *tally, enum machine_stop stop,
                                 const char *name, GError **error)
{
    if (find_overwritten(runner))
        return RUNNER_OVERWROTE;
    if (stop == MACHINE_STOP_LATER &&
        tally_check_place(tally, machine_stop_notice(runner->machine)->address))
        return RUNNER_LATER;
    if (!tally->lost && (stop == MACHINE_STOP_RETURNED || stop == MACHINE_STOP_EXIT))
        return RUNNER_DONE;
    explain(runner, tally, stop, name, error);
    return RUNNER_FAILED;
}

static enum runner_outcome run_setup(struct runner *runner, GError **error)
{
    const struct routine *routine = runner->routine;
    struct timing_run first = {0};
    settings_choose(&routine->settings, &first);
    settings_apply(&routine->settings, &first, runner->machine, runner->segment);
    g_autoptr(Tally) tally =
        tally_new(routine, runner->machine, runner->base, routine->setup.entry);
    enum machine_stop stop = call_part(runner, &routine->setup, 1, tally);
    enum runner_outcome outcome = judge(runner, tally, stop, "the setup", error);
    if (outcome != RUNNER_DONE || stop != MACHINE_STOP_EXIT)
        return outcome;
    g_autofree char *place = notice_place(routine->source, tally->last);
    base_fail(error, BASE_ERROR_GUEST, "%s: the setup exits to DOS; end it with RET instead",
              place);
    return RUNNER_FAILED;
}

static bool load_whole(struct runner *runner, GError **error)
{
    const struct source *source = runner->routine->source;
    g_autofree char *name = g_path_get_basename(source_path(source));
    if (!machine_load(runner->machine, NULL, name, source_bytes(source), source_size(source),
                      error))
        return false;
    runner->base = dos_image_address(machine_dos(runner->machine)) - source_header_size(source);
    return true;
}

static bool load_fragment(struct runner *runner, GError **error)
{
    /* DOS loads a stand-in, since the image may belong at any address of the segment. */
    static const uint8_t stand_in[] = {0};
    static const uint8_t zeros[SETTING_SLOTS_SIZE];
    const struct routine *routine = runner->routine;
    struct machine *machine = runner->machine;
    if (!machine_load(machine, NULL, "time.com", stand_in, sizeof stand_in, error))
        return false;
    machine_prepare_fragment(machine);
    runner->base = machine_linear(runner->segment, (uint16_t)source_origin(routine->source));
    machine_write(machine, machine_linear(runner->segment, SOURCE_COM_ORIGIN - sizeof zeros), zeros,
                  sizeof zeros);
    machine_write(machine, runner->base, routine->image->data, routine->image->len);
    return true;
}

enum runner_outcome runner_prepare(struct runner *runner, GError **error)
{
    const struct routine *routine = runner->routine;
    struct machine *machine = runner->machine;
    if (!(routine->whole ? load_whole : load_fragment)(runner, error))
        return RUNNER_FAILED;
    machine_add_hooks(machine, &runner->hooks);
    enum runner_outcome outcome = routine->has_setup ? run_setup(runner, error) : RUNNER_DONE;
    runner->start = machine_save(machine);
    return outcome;
}

static void reset(struct runner *runner, struct timing_run *run)
{
    machine_reset(runner->machine, runner->start);
    settings_choose(&runner->routine->settings, run);
    settings_apply(&runner->routine->settings, run, runner->machine, runner->segment);
}

static enum machine_stop run_timed(struct runner *runner, struct timing_run *run,
                                   const struct tally *tally)
{
    uint64_t start = machine_clocks(runner->machine);
    enum machine_stop stop = runner->routine->whole ? run_call(runner, tally)
                                                    : call_part(runner, &runner->routine->timed,
                                                                runner->routine->calls, tally);
    run->clocks = machine_clocks(runner->machine) - start;
    return stop;
}

static struct timing_registers read_registers(struct cpu *cpu)
{
    struct timing_registers registers = {.flags = cpu_flags(cpu)};
    for (unsigned i = 0; i < CPU_REGISTER_COUNT; i++)
        registers.general[i] = cpu_register(cpu, i);
    for (unsigned i = 0; i < CPU_SEGMENT_COUNT; i++)
        registers.segments[i] = cpu_segment(cpu, i);
    for (unsigned i = 0; i < X87_REGISTER_COUNT && x87_st_tag(cpu_x87(cpu), i) != X87_TAG_EMPTY;
         i++)
        registers.st[registers.st_count++] = (double)x87_st(cpu_x87(cpu), i);
    return registers;
}

enum runner_outcome runner_examine(struct runner *runner, struct timing_run *run,
                                   struct timing_result *result, GStringChunk *strings,
                                   GError **error)
{
    const struct routine *routine = runner->routine;
    reset(runner, run);
    g_autoptr(Tally) tally =
        tally_new(routine, runner->machine, runner->base, routine->timed.entry);
    uint64_t instructions = machine_instructions(runner->machine);
    enum machine_stop stop = run_timed(runner, run, tally);
    const char *name = routine->target->label ? routine->target->label
                       : routine->whole       ? "the program"
                                              : "the fragment";
    enum runner_outcome outcome = judge(runner, tally, stop, name, error);
    if (outcome == RUNNER_DONE && stop == MACHINE_STOP_EXIT && runner->request->repeat > 1) {
        base_fail(error, BASE_ERROR_GUEST, "%s exits to DOS, so it cannot be repeated",
                  routine->target->name);
        return RUNNER_FAILED;
    }
    if (outcome == RUNNER_DONE && result) {
        result->instructions = machine_instructions(runner->machine) - instructions;
        result->registers = read_registers(machine_cpu(runner->machine));
        tally_lines(tally, result, strings);
    }
    return outcome;
}

/* Observing costs time, so only a run that ends in an odd way is made again to see why. */
enum runner_outcome runner_run(struct runner *runner, struct timing_run *run, GError **error)
{
    reset(runner, run);
    if (run_timed(runner, run, NULL) != MACHINE_STOP_RETURNED)
        return runner_examine(runner, run, NULL, NULL, error);
    return find_overwritten(runner) ? RUNNER_OVERWROTE : RUNNER_DONE;
}
