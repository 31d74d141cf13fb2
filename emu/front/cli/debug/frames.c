/* The commands that show the calls that have not returned. */
#include "emu/front/cli/debug/session.h"

static unsigned outermost(const struct session *session)
{
    unsigned inferred;
    return debugger_calls(session->debugger, &inferred)->depth;
}

/* Returns where that frame is. */
static struct far_address show_frame(const struct session *session, unsigned number)
{
    const struct target *target = session->target;
    unsigned inferred;
    const struct call_stack *calls = debugger_calls(session->debugger, &inferred);
    const struct call_frame *frame = number ? &calls->frames[calls->depth - number] : NULL;
    struct far_address address = frame ? target_far(target, frame->site) : target_pc(target);
    g_autofree char *place = target_place(target, address);
    session_print(session, "#%-2u %s", number, place);
    if (frame && frame->kind != CALL_KIND_CALL)
        session_print(session, ", by %s %02Xh", frame->kind == CALL_KIND_INT ? "int" : "interrupt",
                      frame->vector);
    session_print(session, calls->depth - number < inferred ? ", inferred from the stack\n" : "\n");
    return address;
}

static bool take_count(struct session *session, const char *text, int64_t *count, GError **error)
{
    return (!*text ||
            command_take_number(session, &text, "the count", 1, INT32_MAX, count, error)) &&
           command_end(text, error);
}

static bool show_calls(struct session *session, const char *text, GError **error)
{
    int64_t most = INT32_MAX;
    command_take(&text, "full");
    if (!take_count(session, text, &most, error))
        return false;
    for (unsigned number = 0; number <= outermost(session) && number < most; number++)
        show_frame(session, number);
    return true;
}

static void choose(struct session *session, unsigned number)
{
    struct far_address address = show_frame(session, number);
    struct source_location line = target_line(session->target, far_linear(address));
    if (line.file)
        code_show_line(session, line, "");
    else
        code_show_instruction(session, address);
    session->frame = session->gdb < 0 ? number : 0; /* gdb moves the machine without a report */
    session->next_listed.file = NULL;
    session->disassembled = false;
}

struct far_address frame_address(const struct session *session)
{
    if (!session->frame)
        return target_pc(session->target);
    unsigned inferred;
    const struct call_stack *calls = debugger_calls(session->debugger, &inferred);
    unsigned index = calls->depth - MIN(session->frame, calls->depth);
    return target_far(session->target, calls->frames[index].site);
}

bool frame_select(struct session *session, const char *text, GError **error)
{
    int64_t number = session->frame;
    if ((*text && !command_take_number(session, &text, "the frame", 0, outermost(session), &number,
                                       error)) ||
        !command_end(text, error))
        return false;
    if (number)
        choose(session, number);
    else
        stop_report(session, (struct debugger_stop){.reason = DEBUGGER_ARRIVED});
    return true;
}

static bool climb(struct session *session, const char *text, int direction, GError **error)
{
    int64_t count = 1;
    if (!take_count(session, text, &count, error))
        return false;
    int64_t number = CLAMP(session->frame + direction * count, 0, (int64_t)outermost(session));
    if (number == session->frame)
        return base_fail(error, BASE_ERROR_INPUT, "this is the %s frame; see 'backtrace'",
                         direction > 0 ? "outermost" : "innermost");
    choose(session, number);
    return true;
}

static bool up(struct session *session, const char *text, GError **error)
{
    return climb(session, text, 1, error);
}

static bool down(struct session *session, const char *text, GError **error)
{
    return climb(session, text, -1, error);
}

const struct command frame_commands[] = {
    {"backtrace", "bt where", show_calls, "[N]", "Show the calls that led here", NULL,
     COMMAND_MONITOR},
    {"frame", "f", frame_select, "[N]", "Show where the program is, or choose a caller",
     "list, disassemble and finish start from the chosen frame. Registers stay as they are now.\n",
     COMMAND_MONITOR},
    {"up", "", up, "[N]", "Choose the caller's frame", NULL, COMMAND_REPEATS},
    {"down", "", down, "[N]", "Choose the frame that it called", NULL, COMMAND_REPEATS},
    {0},
};
