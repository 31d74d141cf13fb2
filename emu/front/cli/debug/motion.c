/* The commands that move the machine. */
#include "emu/base/number.h"
#include "emu/capture/keys.h"
#include "emu/front/cli/debug/session.h"

static bool move(struct session *session, const char *text, enum debugger_motion motion,
                 bool backwards, GError **error)
{
    int64_t count = motion == DEBUGGER_FINISH ? session->frame + 1 : 1;
    if ((*text && !command_take_number(session, &text, "the count", 1, INT32_MAX, &count, error)) ||
        !command_end(text, error))
        return false;
    struct debugger *debugger = session->debugger;
    struct debugger_stop stop;
    for (bool again = true; again;) {
        stop = (backwards ? debugger_backward : debugger_forward)(debugger, motion);
        again = --count > 0 && (motion == DEBUGGER_CONTINUE
                                    ? stop.reason == DEBUGGER_TRAPPED && !stop.trap->temporary
                                    : stop.reason == DEBUGGER_ARRIVED);
        if (again && !debugger_pulse(debugger, false)) {
            stop = (struct debugger_stop){.reason = DEBUGGER_INTERRUPTED};
            again = false;
        }
    }
    if (stop.reason == DEBUGGER_NO_CALLER && debugger_clock(debugger) == session->clock)
        return base_fail(error, BASE_ERROR_INPUT, "this is the outermost routine; use continue");
    stop_report(session, stop);
    return true;
}

#define MOTION(name, motion)                                                                       \
    static bool name##_forward(struct session *session, const char *text, GError **error)          \
    {                                                                                              \
        return move(session, text, motion, false, error);                                          \
    }                                                                                              \
    static bool name##_backward(struct session *session, const char *text, GError **error)         \
    {                                                                                              \
        return move(session, text, motion, true, error);                                           \
    }

MOTION(continue, DEBUGGER_CONTINUE)
MOTION(step, DEBUGGER_STEP)
MOTION(stepi, DEBUGGER_STEP_INSTRUCTION)
MOTION(next, DEBUGGER_NEXT)
MOTION(nexti, DEBUGGER_NEXT_INSTRUCTION)
MOTION(finish, DEBUGGER_FINISH)

static bool is_return(const struct disassembly *code)
{
    return g_str_has_prefix(code->text, "ret") || g_str_has_prefix(code->text, "iret");
}

bool motion_leave_loop(struct session *session)
{
    struct debugger *debugger = session->debugger;
    uint32_t start = far_linear(target_pc(session->target));
    struct debugger_stop stop;
    for (bool again = true; again;) {
        struct disassembly code = target_disassemble(session->target, target_pc(session->target));
        stop = debugger_forward(debugger, DEBUGGER_NEXT);
        again = stop.reason == DEBUGGER_ARRIVED && !is_return(&code) &&
                far_linear(target_pc(session->target)) <= start;
        if (again && !debugger_pulse(debugger, false)) {
            stop = (struct debugger_stop){.reason = DEBUGGER_INTERRUPTED};
            again = false;
        }
    }
    stop_report(session, stop);
    return true;
}

static bool run(struct session *session, const char *text, GError **error)
{
    if (!command_end(text, error))
        return false;
    debugger_go_to(session->debugger, past_start(session->debugger->past));
    stop_remember(session);
    return continue_forward(session, "", error);
}

static bool go_to(struct session *session, const char *text, GError **error)
{
    const struct past *past = session->debugger->past;
    int64_t clock;
    if (command_take(&text, "start"))
        clock = (int64_t)past_start(past);
    else if (command_take(&text, "end"))
        clock = (int64_t)past_end(past);
    else if (number_parse(text, 0, INT64_MAX, &clock, NULL)) /* as printed, with commas */
        text = "";
    else if (!command_take_number(session, &text, "the clock", 0, INT64_MAX, &clock, error))
        return false;
    if (!command_end(text, error))
        return false;
    stop_report(session, debugger_go_to(session->debugger, clock));
    return true;
}

static bool go_to_start(struct session *session, const char *text, GError **error)
{
    return command_end(text, error) && go_to(session, "start", error);
}

/* A copy only passes on what something else drew, so its source is the next thing to ask about. */
static void suggest_source(const struct session *session, const struct trap *trap)
{
    struct disassembly code = target_disassemble(session->target, target_pc(session->target));
    const struct cpu *cpu = machine_cpu(session->target->machine);
    if (!g_regex_match_simple("^(rep\\w* )?movs[bwd]$", code.text, 0, 0))
        return;
    uint32_t destination = machine_linear(cpu_segment(cpu, CPU_ES), cpu_register(cpu, CPU_DI));
    struct far_address source = {cpu_segment(cpu, CPU_DS),
                                 cpu_register(cpu, CPU_SI) + (trap->access.address - destination)};
    session_print(session, "It is a copy: 'who %s' finds what wrote its source.\n",
                  far_text(source).text);
}

static bool who(struct session *session, const char *text, GError **error)
{
    g_autoptr(Trap) trap = trap_for_writes(session, text, error);
    if (!trap)
        return false;
    struct debugger_stop stop = debugger_last(session->debugger, trap);
    if (stop.reason == DEBUGGER_HISTORY_START) {
        session_print(session, "Nothing has written %s since clock %s.\n", trap->name,
                      number_grouped((int64_t)past_start(session->debugger->past)).text);
        return true;
    }
    stop_report(session, stop);
    if (stop.reason == DEBUGGER_TRAPPED && trap->kind != TRAP_DAC && trap->kind != TRAP_PORT)
        suggest_source(session, trap);
    return true;
}

static bool press_keys(struct session *session, const char *text, GError **error)
{
    struct machine *machine = session->target->machine;
    g_autoptr(GArray) events = keys_parse(text, error);
    if (!events)
        return false;
    if (machine_replaying(machine))
        return base_fail(error, BASE_ERROR_INPUT,
                         "the past has its own keys; 'goto end' returns to the present");
    keys_queue(events, machine, machine_seconds(machine));
    return true;
}

const struct command motion_commands[] = {
    {"continue", "c cont fg", continue_forward, "[N]", "Run to the next breakpoint, or the Nth",
     NULL, COMMAND_REPEATS},
    {"step", "s", step_forward, "[N]", "One instruction, into calls and macros",
     "The BIOS, DOS and hardware interrupts run unseen, unless they meet a breakpoint.\n",
     COMMAND_REPEATS},
    {"next", "n", next_forward, "[N]", "One line, over calls and macros", NULL, COMMAND_REPEATS},
    {"stepi", "si", stepi_forward, "[N]", "One instruction, into everything", NULL,
     COMMAND_REPEATS},
    {"nexti", "ni", nexti_forward, "[N]", "One instruction, over calls", NULL, COMMAND_REPEATS},
    {"finish", "fin", finish_forward, "", "Run until this routine returns", NULL, COMMAND_REPEATS},
    {"reverse-continue", "rc", continue_backward, "[N]", "Go back to the last breakpoint", NULL,
     COMMAND_REPEATS},
    {"reverse-step", "rs", step_backward, "[N]", "Undo a step", NULL, COMMAND_REPEATS},
    {"reverse-next", "rn", next_backward, "[N]", "Undo a next", NULL, COMMAND_REPEATS},
    {"reverse-stepi", "rsi", stepi_backward, "[N]", "Undo a stepi", NULL, COMMAND_REPEATS},
    {"reverse-nexti", "rni", nexti_backward, "[N]", "Undo a nexti", NULL, COMMAND_REPEATS},
    {"reverse-finish", "rf", finish_backward, "", "Go back to this routine's call", NULL,
     COMMAND_REPEATS},
    {"who", "", who, "X,Y | ADDRESS", "Go back to what last wrote a pixel or memory",
     "It also takes 'dac N' and 'port N', and a condition: who 10,20 if al == 4\n"
     "It stops before the instruction, so the same command again finds the write before that.\n",
     COMMAND_REPEATS},
    {"goto", "", go_to, "CLOCK | start | end", "Go to a time, past all breakpoints",
     "'end' is the furthest that the program has run.\n", 0},
    {"start", "starti kill", go_to_start, "", "Go back to the start", NULL, 0},
    {"run", "r", run, "", "Go back to the start and continue", NULL, 0},
    {"keys", "", press_keys, "SCRIPT", "Press keys as --keys does, timed from now", NULL,
     COMMAND_MONITOR},
    {0},
};
