/* The topics of `info`. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/front/cli/debug/session.h"
#include "emu/target/location.h"
#include "emu/tools/debug/vga_report.h"

enum { COLORS_IN_ROW = 8, MEBIBYTE = 1 << 20 };

static void show_row(const struct session *session, enum register_kind kind, unsigned bits)
{
    const struct cpu *cpu = machine_cpu(session->target->machine);
    const char *gap = "";
    for (const struct register_name *which = register_names; which->name; which++) {
        if (which->kind != kind || which->bits != bits || !register_exists(cpu, which))
            continue;
        session_print(session, "%s%s=%0*X", gap, which->name, (int)(bits + 3) / 4,
                      register_read(cpu, which));
        gap = " ";
    }
}

static bool info_registers(struct session *session, const char *text, GError **error)
{
    if (*text) {
        g_autofree char *line = g_strconcat("print ", text, NULL);
        g_autoptr(GRegex) gap = g_regex_new("(?<!^print)[ ,]+", 0, 0, NULL);
        g_autofree char *list = g_regex_replace_literal(gap, line, -1, 0, ",", 0, NULL);
        return command_run(session, list, error);
    }
    const struct cpu *cpu = machine_cpu(session->target->machine);
    show_row(session, REGISTER_GENERAL, cpu_config(cpu)->model >= CPU_386 ? 32 : 16);
    session_print(session, "\n");
    show_row(session, REGISTER_SEGMENT, 16);
    session_print(session, " ip=%04X\nflags=%04X ", cpu_ip(cpu), cpu_flags(cpu));
    show_row(session, REGISTER_FLAGS, 1);
    session_print(session, "\n");
    return true;
}

static bool info_float(struct session *session, const char *text, GError **error)
{
    struct cpu *cpu = machine_cpu(session->target->machine);
    if (!register_exists(cpu, register_find("st0")))
        return base_fail(error, BASE_ERROR_INPUT, "machine %s has no FPU; that needs --machine 386",
                         machine_current_type(session->target->machine)->name);
    const struct x87 *x87 = cpu_x87(cpu);
    for (unsigned i = 0; i < X87_REGISTER_COUNT; i++) {
        if (x87_st_tag(x87, i) == X87_TAG_EMPTY)
            session_print(session, "st%u = empty\n", i);
        else
            session_print(session, "st%u = %.18Lg\n", i, x87_st(x87, i));
    }
    session_print(session, "control=%04X status=%04X tags=%04X\n", x87_control_word(x87),
                  x87_status_word(x87), x87_tag_word(x87));
    return command_end(text, error);
}

static bool info_vga(struct session *session, const char *text, GError **error)
{
    g_autofree char *report = vga_report(session->target);
    session_print(session, "%s", report);
    return command_end(text, error);
}

static bool info_palette(struct session *session, const char *text, GError **error)
{
    int64_t first = 0;
    unsigned count = *text ? 1 : VGA_COLORS;
    if (*text &&
        !command_take_number(session, &text, "the entry", 0, VGA_COLORS - 1, &first, error))
        return false;
    for (unsigned i = 0; i < count; i++) {
        const uint8_t *color = vga_dac_entry(machine_vga(session->target->machine), first + i);
        if (i % COLORS_IN_ROW == 0)
            session_print(session, "%3u:", (unsigned)first + i);
        session_print(session, " %2u,%2u,%2u%s", color[0], color[1], color[2],
                      (i + 1) % COLORS_IN_ROW && i + 1 < count ? "" : "\n");
    }
    return command_end(text, error);
}

static bool info_history(struct session *session, const char *text, GError **error)
{
    const struct past *past = session->debugger->past;
    session_print(session, "At clock %s of %s to %s, kept in %.1f MiB.\n",
                  number_grouped((int64_t)debugger_clock(session->debugger)).text,
                  number_grouped((int64_t)past_start(past)).text,
                  number_grouped((int64_t)past_end(past)).text,
                  (double)past_bytes(past) / MEBIBYTE);
    return command_end(text, error);
}

static bool info_line(struct session *session, const char *text, GError **error)
{
    const struct target *target = session->target;
    uint32_t address = far_linear(frame_address(session));
    if (*text && !location_parse_first(target, text, NULL, &address, error))
        return false;
    g_autofree char *place = target_place(target, target_far(target, address));
    session_print(session, "%s\n", place);
    return true;
}

static bool show_labels(const struct session *session, const char *part, bool of_data)
{
    const struct target *target = session->target;
    size_t count;
    const struct source_symbol *symbols = source_symbols(target->source, &count);
    for (const struct source_symbol *symbol = symbols; symbol < symbols + count; symbol++) {
        if (symbol->kind != SOURCE_LABEL || !strstr(symbol->name, part))
            continue;
        const struct source_span *span = source_span_at(target->source, symbol->offset);
        if ((!span || span->data) == of_data)
            session_print(session, "%s  %s\n", far_text(target_label_address(target, symbol)).text,
                          symbol->name);
    }
    return true;
}

static bool info_functions(struct session *session, const char *text, GError **error)
{
    (void)error;
    return show_labels(session, text, false);
}

static bool info_variables(struct session *session, const char *text, GError **error)
{
    (void)error;
    return show_labels(session, text, true);
}

const struct command info_topics[] = {
    {"registers", "r all-registers", info_registers, "[NAME]...", "The processor's registers", NULL,
     COMMAND_MONITOR},
    {"float", "fpu", info_float, "", "The FPU's", NULL, COMMAND_MONITOR},
    {"vga", "", info_vga, "", "The VGA's, decoded", NULL, COMMAND_MONITOR},
    {"palette", "dac", info_palette, "[N]", "The DAC's red, green and blue", NULL, COMMAND_MONITOR},
    {"breakpoints", "b watchpoints", info_breakpoints, "", "Those that are set", NULL, 0},
    {"display", "", info_display, "", "What is printed at every stop", NULL, COMMAND_MONITOR},
    {"frame", "f", frame_select, "", "Where the program is", NULL, COMMAND_MONITOR},
    {"line", "address symbol source", info_line, "[PLACE]", "Its name, line and address", NULL,
     COMMAND_MONITOR},
    {"functions", "", info_functions, "[TEXT]", "Labels of code that contain it", NULL,
     COMMAND_MONITOR},
    {"variables", "", info_variables, "[TEXT]", "Labels of data that contain it", NULL,
     COMMAND_MONITOR},
    {"history", "record", info_history, "", "How far the past goes", NULL, COMMAND_MONITOR},
    {0},
};
