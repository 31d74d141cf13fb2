/* What is printed at each stop. */
#include <inttypes.h>

#include "emu/base/number.h"
#include "emu/front/cli/debug/session.h"

void stop_remember(struct session *session)
{
    session->frame = 0;
    session->clock = debugger_clock(session->debugger);
    register_file_read(machine_cpu(session->target->machine), &session->registers);
}

static void show_cause(const struct session *session, const struct trap *trap)
{
    const struct machine_access *access = &trap->access;
    int digits = trap->kind == TRAP_PIXEL ? 2 : 2 * (int)MIN(trap->size, sizeof trap->now);
    if (trap->kind == TRAP_PORT)
        session_print(session, ": %s %02Xh %s port %Xh%s%s", access->write ? "write of" : "read of",
                      access->value, access->write ? "to" : "from", access->address,
                      trap->register_name ? ", " : "",
                      trap->register_name ? trap->register_name : "");
    else if (trap->kind == TRAP_DAC)
        session_print(session, ": %u,%u,%u -> %u,%u,%u", (uint8_t)trap->old,
                      (uint8_t)(trap->old >> 8), (uint8_t)(trap->old >> 16), (uint8_t)trap->now,
                      (uint8_t)(trap->now >> 8), (uint8_t)(trap->now >> 16));
    else if (trap->kind == TRAP_MEMORY && (!access->write || trap->size > sizeof trap->now))
        session_print(session, ": %s 0x%02X at %s", access->write ? "write of" : "read of",
                      access->value, far_text(target_far(session->target, access->address)).text);
    else if (trap_springs_after(trap))
        session_print(session, ": 0x%0*" PRIX64 " (%" PRIu64 ") -> 0x%0*" PRIX64 " (%" PRIu64 ")",
                      digits, trap->old, trap->old, digits, trap->now, trap->now);
}

static void show_trap(struct session *session, struct trap *trap, bool backwards)
{
    if (trap->number)
        session_print(session, "%s %u, %s", trap_title(trap), trap->number,
                      trap->kind == TRAP_CODE ? "" : trap->name);
    else
        session_print(session, "Last write to %s", trap->name);
    show_cause(session, trap);
    if (trap_springs_after(trap) && backwards) {
        session_print(session, ", by the next instruction");
    } else if (trap_springs_after(trap)) {
        g_autofree char *place =
            target_place(session->target, target_far(session->target, trap->access.instruction));
        session_print(session, ", by %s", place);
    }
    if (trap->kind != TRAP_CODE) /* whose name is the place, which comes next */
        session_print(session, "\n");
    if (trap->temporary)
        g_ptr_array_remove(session->debugger->traps, trap);
}

static void show_machine_stop(const struct session *session, enum machine_stop stop)
{
    g_autoptr(GError) error = NULL;
    if (stop == MACHINE_STOP_EXIT)
        session_print(session, "The program exited with code %d. You can still go backwards.\n",
                      machine_exit_code(session->target->machine));
    else if (stop == MACHINE_STOP_NO_KEY)
        session_print(session, "The program is waiting for a key: press one with 'keys space'.\n");
    else if (!cli_program_check_stop(session->program, stop, &error))
        session_print(session, "Stopped: %s.\n", error->message);
    else
        session_print(session, "Stopped at the limit of --frames, --seconds or --timeout.\n");
}

static void show_reason(struct session *session, struct debugger_stop stop)
{
    if (stop.reason == DEBUGGER_TRAPPED)
        show_trap(session, stop.trap, debugger_clock(session->debugger) < session->clock);
    else if (stop.reason == DEBUGGER_MACHINE)
        show_machine_stop(session, stop.machine);
    else if (stop.reason == DEBUGGER_INTERRUPTED)
        session_print(session, "Interrupted.\n");
    else if (stop.reason == DEBUGGER_HISTORY_START)
        session_print(session, "Reached the start of the history.\n");
}

/* The ROM has no source, so the line to show is the one that went there. */
static struct source_location show_way_in(const struct session *session)
{
    unsigned inferred;
    const struct call_stack *calls = debugger_calls(session->debugger, &inferred);
    for (unsigned i = calls->depth; i-- > 0;) {
        uint32_t site = calls->frames[i].site;
        if (target_in_rom(site))
            continue;
        g_autofree char *place = target_place(session->target, target_far(session->target, site));
        session_print(session, ", %s %s",
                      calls->frames[i].kind == CALL_KIND_HARDWARE ? "interrupting" : "called from",
                      place);
        return target_line(session->target, site);
    }
    return (struct source_location){0};
}

static void show_place(struct session *session)
{
    const struct target *target = session->target;
    struct far_address pc = target_pc(target);
    g_autofree char *place = target_place(target, pc);
    session_print(session, "%s", place);
    bool in_rom = target_in_rom(far_linear(pc));
    struct source_location line =
        in_rom ? show_way_in(session) : target_line(target, far_linear(pc));
    const struct cpu *cpu = machine_cpu(target->machine);
    session_print(session, "%s\n",
                  cpu_halted(cpu)      ? ", halted"
                  : cpu_repeating(cpu) ? ", between repetitions"
                                       : "");
    if (line.file)
        code_show_line(session, line, "");
    const struct source_span *span =
        source_span_at(target->source, target_offset(target, far_linear(pc)));
    if (!span || span->data || span->at.file != span->body.file || span->at.line != span->body.line)
        code_show_instruction(session, pc);
}

static void show_time(const struct session *session)
{
    const struct machine *machine = session->target->machine;
    uint64_t now = machine_clocks(machine);
    g_autofree char *beam = target_beam(session->target, cpu_clock(machine_cpu(machine)));
    session_print(session, "       %s%s clocks, to clock %s; frame %s, beam at %s\n",
                  now < session->clock ? "" : "+",
                  number_grouped((int64_t)(now - session->clock)).text,
                  number_grouped((int64_t)now).text,
                  number_grouped((int64_t)machine_frames(machine)).text, beam);
}

void stop_report(struct session *session, struct debugger_stop stop)
{
    session_start_line(session);
    show_reason(session, stop);
    show_place(session);
    struct register_file now;
    register_file_read(machine_cpu(session->target->machine), &now);
    g_autoptr(GString) changes = g_string_new(NULL);
    register_file_changes(&session->registers, &now, true, changes);
    if (changes->len)
        session_print(session, "      %s\n", changes->str);
    show_time(session);
    display_show_all(session);
    stop_remember(session);
    session->next_listed.file = NULL;
    session->disassembled = false;
    screen_show(session);
}
