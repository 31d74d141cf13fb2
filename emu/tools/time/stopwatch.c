#include "emu/tools/time/stopwatch.h"

#include <stdarg.h>
#include <string.h>

#include "emu/base/number.h"
#include "emu/base/text.h"
#include "emu/target/load.h"
#include "emu/target/segments.h"
#include "emu/target/stray.h"
#include "emu/tools/time/line_clocks.h"

void stopwatch_note(const struct timing_request *request, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (request->notes)
        text_add_once(request->notes, line);
}

char *stopwatch_describe(const struct stopwatch *stopwatch, const struct machine_notice *notice)
{
    struct machine_notice original = *notice;
    original.address = routine_original(stopwatch->routine, &stopwatch->target, notice->address);
    return target_notice(&stopwatch->target, &original);
}

char *stopwatch_place(const struct stopwatch *stopwatch, uint32_t offset)
{
    return target_describe(&stopwatch->target, target_linear(&stopwatch->target, offset));
}

/* Where code has been overwritten, its opcodes say nothing about the routine. */
static bool find_overwritten(struct stopwatch *stopwatch)
{
    const struct routine *routine = stopwatch->routine;
    const uint8_t *now =
        machine_ram(stopwatch->target.machine) + target_linear(&stopwatch->target, 0);
    for (unsigned i = 0; stopwatch->guards_code && i < routine->code->len; i++) {
        struct routine_range range = g_array_index(routine->code, struct routine_range, i);
        uint32_t offset = range.offset;
        if (memcmp(now + offset, routine->image->data + offset, range.size) == 0)
            continue;
        while (now[offset] == routine->image->data[offset])
            offset++;
        stopwatch->overwritten = routine_source_offset(routine, offset);
        return true;
    }
    return false;
}

static void take_notice(void *context, const struct machine_notice *notice)
{
    struct stopwatch *stopwatch = context;
    if (notice->kind == MACHINE_NOTICE_SWITCH || find_overwritten(stopwatch))
        return;
    g_autofree char *line = stopwatch_describe(stopwatch, notice);
    stopwatch_note(stopwatch->request, "%s", line);
}

struct stopwatch *stopwatch_new(const struct timing_request *request, const struct routine *routine,
                                bool guards_code)
{
    struct stopwatch *stopwatch = g_new(struct stopwatch, 1);
    *stopwatch = (struct stopwatch){
        .request = request,
        .routine = routine,
        .target.source = routine->source,
        .hooks = {.context = stopwatch, .notice = take_notice},

        .guards_code = guards_code,
    };
    return stopwatch;
}

void stopwatch_free(struct stopwatch *stopwatch)
{
    if (!stopwatch)
        return;
    machine_snapshot_free(stopwatch->start);
    machine_free(stopwatch->target.machine);
    g_free(stopwatch);
}

static struct machine_limits limits_from_now(const struct stopwatch *stopwatch)
{
    double timeout = stopwatch->request->timeout;
    uint64_t clocks = timeout > 0 ? (uint64_t)(timeout * machine_hz(stopwatch->target.machine)) + 1
                                  : TIMING_DEFAULT_CLOCKS;
    return (struct machine_limits){.clocks = machine_clocks(stopwatch->target.machine) + clocks,
                                   .stop_when_stuck = true};
}

/* The limit is for one copy, so a run that `counted` shows to have reached another goes on. */
static enum machine_stop run_call(struct stopwatch *stopwatch, const struct line_clocks *counted)
{
    for (unsigned copy = 1;; copy = counted->copy) {
        struct machine_limits limits = limits_from_now(stopwatch);
        enum machine_stop stop = machine_run(stopwatch->target.machine, &limits);
        if (stop != MACHINE_STOP_LIMIT || !counted || counted->copy <= copy)
            return stop;
    }
}

static enum machine_stop call_part(struct stopwatch *stopwatch, const struct routine_part *part,
                                   unsigned calls, struct line_clocks *counted)
{
    struct cpu *cpu = machine_cpu(stopwatch->target.machine);
    const struct target *target = &stopwatch->target;
    uint32_t start = routine_segment_start(target->source, part->entry);
    struct machine_call call = {DOS_PSP_SEGMENT, (uint16_t)(part->entry - start),
                                (uint16_t)(part->end - start), part->far, .jumps = !part->called};
    if (stopwatch->routine->is_exe) {
        call.cs = target_segment(target, part->entry);
        call.return_ip = segments_spare_offset(target, call.cs, UINT16_MAX - 1);
    }
    uint32_t sp = cpu_register(cpu, CPU_SP);
    enum machine_stop stop = MACHINE_STOP_RETURNED;
    for (unsigned i = 0; i < calls && stop == MACHINE_STOP_RETURNED; i++) {
        cpu_set_register(cpu, CPU_SP, sp);
        machine_call(stopwatch->target.machine, &call);
        stop = run_call(stopwatch, counted);
        if (counted)
            line_clocks_end_repeat(counted);
    }
    return stop;
}

static void explain(const struct stopwatch *stopwatch, const struct line_clocks *counted,
                    enum machine_stop stop, const char *name, GError **error)
{
    g_autofree char *place = stopwatch_place(stopwatch, counted->last);
    if (counted->lost) {
        bool near = !stopwatch->routine->is_exe &&
                    counted->lost_at - machine_linear(DOS_PSP_SEGMENT, 0) <= UINT16_MAX;
        uint16_t cs = near ? DOS_PSP_SEGMENT : target_pc(&stopwatch->target).segment;
        stray_fail(place, name, far_in(cs, counted->lost_at), error);
    } else if (stop == MACHINE_STOP_LIMIT) {
        base_fail(error, BASE_ERROR_GUEST,
                  "%s: %s has not returned after %s clocks, and was stopped here; check its loop "
                  "and inputs, or allow more with --timeout",
                  place, name, number_grouped(machine_clocks(stopwatch->target.machine)).text);
    } else {
        base_fail(error, BASE_ERROR_GUEST, "%s: %s never returns: %s", place, name,
                  machine_stop_notice(stopwatch->target.machine)->text);
    }
}

/* A whole program may end by asking DOS. */
static enum stopwatch_outcome judge(struct stopwatch *stopwatch, struct line_clocks *counted,
                                    enum machine_stop stop, const char *name, GError **error)
{
    if (find_overwritten(stopwatch))
        return STOPWATCH_OVERWROTE;
    if (stop == MACHINE_STOP_LATER &&
        line_clocks_check_place(counted, machine_stop_notice(stopwatch->target.machine)->address))
        return STOPWATCH_LATER;
    if (!counted->lost && (stop == MACHINE_STOP_RETURNED || stop == MACHINE_STOP_EXIT))
        return STOPWATCH_DONE;
    explain(stopwatch, counted, stop, name, error);
    return STOPWATCH_FAILED;
}

static enum stopwatch_outcome run_setup(struct stopwatch *stopwatch, GError **error)
{
    const struct routine *routine = stopwatch->routine;
    struct timing_run first = {0};
    settings_choose(&routine->settings, &first);
    settings_apply(&routine->settings, &first, &stopwatch->target);
    g_autoptr(LineClocks) counted =
        line_clocks_new(routine, &stopwatch->target, routine->setup.entry);
    enum machine_stop stop = call_part(stopwatch, &routine->setup, 1, counted);
    enum stopwatch_outcome outcome = judge(stopwatch, counted, stop, "the setup", error);
    if (outcome != STOPWATCH_DONE || stop != MACHINE_STOP_EXIT)
        return outcome;
    g_autofree char *place = stopwatch_place(stopwatch, counted->last);
    base_fail(error, BASE_ERROR_GUEST, "%s: the setup exits to DOS; end it with RET instead",
              place);
    return STOPWATCH_FAILED;
}

static void load_fragment(struct stopwatch *stopwatch, const struct machine_config *config)
{
    static const uint8_t zeros[SETTING_SLOTS_SIZE];
    const GByteArray *image = stopwatch->routine->image;
    stopwatch->target.machine = target_blank_machine(config);
    machine_write(stopwatch->target.machine,
                  machine_linear(DOS_PSP_SEGMENT, SOURCE_COM_ORIGIN - sizeof zeros), zeros,
                  sizeof zeros);
    target_place_fragment(&stopwatch->target, image->data, image->len);
}

enum stopwatch_outcome stopwatch_prepare(struct stopwatch *stopwatch,
                                         const struct machine_config *config, GError **error)
{
    const struct routine *routine = stopwatch->routine;
    if (routine->is_exe)
        stopwatch->target.machine = target_load(routine->source, config, NULL, error);
    else
        load_fragment(stopwatch, config);
    struct machine *machine = stopwatch->target.machine;
    if (!machine)
        return STOPWATCH_FAILED;
    if (routine->is_exe && routine->timed.called) {
        machine_prepare_fragment(machine);
        segments_prepare(&stopwatch->target, routine->timed.entry);
    }
    machine_add_hooks(machine, &stopwatch->hooks);
    enum stopwatch_outcome outcome =
        routine->has_setup ? run_setup(stopwatch, error) : STOPWATCH_DONE;
    stopwatch->start = machine_save(machine);
    return outcome;
}

void stopwatch_reset(struct stopwatch *stopwatch, struct timing_run *run)
{
    machine_reset(stopwatch->target.machine, stopwatch->start);
    settings_choose(&stopwatch->routine->settings, run);
    settings_apply(&stopwatch->routine->settings, run, &stopwatch->target);
}

static enum machine_stop run_timed(struct stopwatch *stopwatch, struct timing_run *run,
                                   struct line_clocks *counted)
{
    uint64_t start = machine_clocks(stopwatch->target.machine);
    enum machine_stop stop =
        stopwatch->routine->is_exe && !stopwatch->routine->timed.called
            ? run_call(stopwatch, counted)
            : call_part(stopwatch, &stopwatch->routine->timed, stopwatch->routine->calls, counted);
    run->clocks = machine_clocks(stopwatch->target.machine) - start;
    return stop;
}

enum stopwatch_outcome stopwatch_examine(struct stopwatch *stopwatch, struct timing_run *run,
                                         struct timing_result *result, GStringChunk *strings,
                                         GError **error)
{
    const struct routine *routine = stopwatch->routine;
    stopwatch_reset(stopwatch, run);
    g_autoptr(LineClocks) counted =
        line_clocks_new(routine, &stopwatch->target, routine->timed.entry);
    uint64_t instructions = machine_instructions(stopwatch->target.machine);
    enum machine_stop stop = run_timed(stopwatch, run, counted);
    const char *name = routine->target->label ? routine->target->label
                       : routine->is_exe      ? "the program"
                                              : "the fragment";
    enum stopwatch_outcome outcome = judge(stopwatch, counted, stop, name, error);
    if (outcome == STOPWATCH_DONE && stop == MACHINE_STOP_EXIT && stopwatch->request->repeat > 1) {
        base_fail(error, BASE_ERROR_GUEST, "%s exits to DOS, so it cannot be repeated",
                  routine->target->name);
        return STOPWATCH_FAILED;
    }
    if (outcome == STOPWATCH_DONE && result) {
        result->instructions = machine_instructions(stopwatch->target.machine) - instructions;
        register_file_read(machine_cpu(stopwatch->target.machine), &result->registers);
        line_clocks_report(counted, result, strings);
    }
    return outcome;
}

/* Observing costs time, so only a run that ends in an odd way is made again to see why. */
enum stopwatch_outcome stopwatch_run(struct stopwatch *stopwatch, struct timing_run *run,
                                     GError **error)
{
    stopwatch_reset(stopwatch, run);
    if (run_timed(stopwatch, run, NULL) != MACHINE_STOP_RETURNED)
        return stopwatch_examine(stopwatch, run, NULL, NULL, error);
    return find_overwritten(stopwatch) ? STOPWATCH_OVERWROTE : STOPWATCH_DONE;
}
