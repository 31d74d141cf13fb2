/* The commands that show source and instructions. */
#include <string.h>

#include "emu/front/cli/debug/session.h"
#include "emu/target/location.h"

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
    uint32_t address = far_linear(frame_address(session));
    if (**text && !location_parse_first(session->target, *text, text, &address, error))
        return false;
    *line = target_line(session->target, address);
    return line->file ||
           base_fail(error, BASE_ERROR_INPUT, "there is no source for that place; use disassemble");
}

static bool list(struct session *session, const char *text, GError **error)
{
    struct source_location line = session->next_listed;
    int64_t last = 0;
    if (command_take(&text, "-") && line.file) {
        if (session->first_listed <= 1)
            return base_fail(error, BASE_ERROR_INPUT, "that was the start of %s", line.file->name);
        last = session->first_listed - 1;
        line.line = MAX(last - LISTED_LINES + 1, 1);
    } else if (*text || !line.file) {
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
    session->first_listed = line.line;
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

/* Until either the count or the bytes run out. */
static void show_instructions(struct session *session, struct far_address address, int64_t count,
                              int64_t bytes, bool with_source)
{
    const struct target *target = session->target;
    for (; count > 0 && bytes > 0 && !cli_interrupted(); count--) {
        const struct source_symbol *label = label_before(target, address, SOURCE_LOCAL_LABEL);
        if (label && target_linear(target, label->offset) == far_linear(address))
            session_print(session, "%s:\n", label->name);
        struct source_location line = target_line(target, far_linear(address));
        if (with_source && line.file && !target_continues_line(target, far_linear(address)))
            code_show_line(session, line, "");
        unsigned length = code_show_instruction(session, address);
        address.offset += length;
        bytes -= length;
    }
    session->next_disassembled = address;
    session->disassembled = true;
}

/* What follows the comma: the address to stop before, or + and a length. */
static bool take_length(struct session *session, const char **text, struct far_address start,
                        int64_t *bytes, GError **error)
{
    if (command_take(text, "+"))
        return command_take_number(session, text, "the length", 1, UINT16_MAX, bytes, error);
    uint32_t end;
    if (!location_parse_first(session->target, *text, text, &end, error))
        return false;
    *bytes = (int64_t)end - far_linear(start);
    return (*bytes > 0 && *bytes <= UINT16_MAX) ||
           base_fail(error, BASE_ERROR_INPUT,
                     "the end must be after the start, within 64 KiB; x/Ni shows N instructions");
}

static bool show_code(struct session *session, const char *text, GError **error)
{
    const struct target *target = session->target;
    struct far_address address =
        session->disassembled ? session->next_disassembled : frame_address(session);
    int64_t count = LISTED_INSTRUCTIONS, bytes = INT32_MAX;
    bool with_source = false;
    if (command_take(&text, "/")) {
        size_t length = strspn(text, "mrs"); /* r asks for the bytes, which always show */
        with_source = strspn(text, "r") < length;
        text += length + strspn(text + length, " \t");
    }
    if (*text) {
        uint32_t start;
        if (!location_parse_first(target, text, &text, &start, error))
            return false;
        address = target_far(target, start);
        count = *text == ',' ? INT32_MAX : routine_length(target, address);
    }
    if ((command_take(&text, ",") && !take_length(session, &text, address, &bytes, error)) ||
        !command_end(text, error))
        return false;
    show_instructions(session, address, count, bytes, with_source);
    return true;
}

const struct command code_commands[] = {
    {"list", "l", list, "[PLACE[,LAST] | -]", "Show source", NULL,
     COMMAND_GOES_ON | COMMAND_MONITOR},
    {"disassemble", "disas", show_code, "[PLACE[,END|,+BYTES]]", "Show instructions", NULL,
     COMMAND_GOES_ON | COMMAND_MONITOR},
    {0},
};
