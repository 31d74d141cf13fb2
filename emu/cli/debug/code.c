/* The commands that show source, instructions and calls. */
#include "emu/cli/debug/location.h"
#include "emu/cli/debug/session.h"

enum { LISTED_LINES = 10, LISTED_INSTRUCTIONS = 10, LONGEST_ROUTINE = 200, SHOWN_BYTES = 7 };

void code_show_line(const struct session *session, struct source_location line, const char *mark)
{
    session_print(session, "%-2s%4u %s\n", mark, line.line, source_text(line));
}

static bool is_next(const struct session *session, struct far_address address)
{
    return far_linear(address) == far_linear(target_pc(session->target));
}

unsigned code_show_instruction(const struct session *session, struct far_address address)
{
    const struct target *target = session->target;
    struct disassembly code = target_disassemble(target, address);
    g_autoptr(GString) bytes = g_string_new(NULL);
    for (unsigned i = 0; i < code.length; i++)
        g_string_append_printf(bytes, "%02X",
                               machine_peek(target->machine, far_linear(address) + i));
    session_print(session, "    %-2s %s  %-*s %s\n", is_next(session, address) ? "=>" : "",
                  far_text(address).text, 2 * SHOWN_BYTES, bytes->str, code.text);
    return code.length;
}

/* ---- list ---- */

static bool take_line(struct session *session, const char **text, struct source_location *line,
                      GError **error)
{
    if (**text && !location_parse_line(session->target, *text, line, text, error))
        return false;
    if (line->file)
        return true;
    const char *unused;
    g_autoptr(GArray) addresses =
        location_parse(session->target, **text ? *text : "pc", **text ? text : &unused, error);
    if (!addresses)
        return false;
    *line = target_line(session->target, g_array_index(addresses, uint32_t, 0));
    return line->file ||
           base_fail(error, BASE_ERROR_INPUT, "there is no source for that place; use disassemble");
}

static bool list(struct session *session, const char *text, GError **error)
{
    struct source_location line = session->next_listed;
    int64_t last = 0;
    if (*text || !line.file) {
        line.file = NULL;
        if (!take_line(session, &text, &line, error))
            return false;
        if (!command_take(&text, ","))
            line.line -= MIN(line.line, LISTED_LINES / 2);
        else if (!command_take_number(session, &text, "the last line", line.line, INT32_MAX, &last,
                                      error))
            return false;
        line.line = MAX(line.line, 1);
    }
    if (!command_end(text, error))
        return false;
    if (line.line > line.file->line_count)
        return base_fail(error, BASE_ERROR_INPUT, "%s has only %u lines", line.file->name,
                         line.file->line_count);
    struct source_location here =
        target_line(session->target, far_linear(target_pc(session->target)));
    last = MIN(last ? last : line.line + LISTED_LINES - 1, line.file->line_count);
    for (; line.line <= last; line.line++)
        code_show_line(session, line, line.file == here.file && line.line == here.line ? "=>" : "");
    session->next_listed = line;
    return true;
}

/* ---- disassemble ---- */

static const struct source_symbol *label_before(const struct target *target,
                                                struct far_address address,
                                                enum source_symbol_kind finest)
{
    return source_label_before(target->source, target_offset(target, far_linear(address)), finest);
}

/* The count of instructions from a routine's label to the next, or to data. */
static unsigned routine_length(const struct target *target, struct far_address address)
{
    const struct source_symbol *routine = label_before(target, address, SOURCE_LABEL);
    if (!routine || target_linear(target, routine->offset) != far_linear(address))
        return LISTED_INSTRUCTIONS;
    unsigned count = 0;
    for (bool code = true; code && count < LONGEST_ROUTINE; count++) {
        address.offset += target_disassemble(target, address).length;
        const struct source_span *span =
            source_span_at(target->source, target_offset(target, far_linear(address)));
        code = label_before(target, address, SOURCE_LABEL) == routine && span && !span->data;
    }
    return count;
}

static bool show_code(struct session *session, const char *text, GError **error)
{
    const struct target *target = session->target;
    struct far_address address =
        session->disassembled ? session->next_disassembled : target_pc(target);
    int64_t count = LISTED_INSTRUCTIONS;
    if (*text) {
        g_autoptr(GArray) addresses = location_parse(target, text, &text, error);
        if (!addresses)
            return false;
        address = target_far(target, g_array_index(addresses, uint32_t, 0));
        count = routine_length(target, address);
    }
    if ((command_take(&text, ",") &&
         !command_take_number(session, &text, "the count", 1, UINT16_MAX, &count, error)) ||
        !command_end(text, error))
        return false;
    for (; count > 0 && !cli_interrupted(); count--) {
        const struct source_symbol *label = label_before(target, address, SOURCE_LOCAL_LABEL);
        if (label && target_linear(target, label->offset) == far_linear(address))
            session_print(session, "%s:\n", label->name);
        address.offset += code_show_instruction(session, address);
    }
    session->next_disassembled = address;
    session->disassembled = true;
    return true;
}

/* ---- backtrace ---- */

static bool show_calls(struct session *session, const char *text, GError **error)
{
    int64_t most = CALL_STACK_MAX_DEPTH + 1;
    if ((*text && !command_take_number(session, &text, "the count", 1, INT32_MAX, &most, error)) ||
        !command_end(text, error))
        return false;
    const struct target *target = session->target;
    unsigned inferred;
    const struct call_stack *calls = debugger_calls(session->debugger, &inferred);
    g_autofree char *here = target_place(target, target_pc(target));
    session_print(session, "#0  %s\n", here);
    for (unsigned number = 1; number <= calls->depth && number < most; number++) {
        const struct call_frame *frame = &calls->frames[calls->depth - number];
        g_autofree char *place = target_place(target, target_far(target, frame->site));
        session_print(session, "#%-2u %s", number, place);
        if (frame->kind != CALL_KIND_CALL)
            session_print(session, ", by %s %02Xh",
                          frame->kind == CALL_KIND_INT ? "int" : "interrupt", frame->vector);
        session_print(session,
                      calls->depth - number < inferred ? ", inferred from the stack\n" : "\n");
    }
    return true;
}

static bool show_stop(struct session *session, const char *text, GError **error)
{
    if (!command_end(text, error))
        return false;
    stop_report(session, (struct debugger_stop){.reason = DEBUGGER_ARRIVED});
    return true;
}

const struct command code_commands[] = {
    {"list", "l", list, "[PLACE[,LAST]]", "Show source", NULL, COMMAND_GOES_ON | COMMAND_MONITOR},
    {"disassemble", "disas", show_code, "[PLACE[,COUNT]]", "Show instructions", NULL,
     COMMAND_GOES_ON | COMMAND_MONITOR},
    {"backtrace", "bt where", show_calls, "[N]", "Show the calls that led here", NULL,
     COMMAND_MONITOR},
    {"frame", "f", show_stop, "", "Show where the program is", NULL, COMMAND_MONITOR},
    {0},
};
