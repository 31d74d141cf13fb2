/* The commands that set and manage breakpoints and watchpoints. */
#include <inttypes.h>
#include <string.h>

#include "emu/front/cli/debug/session.h"
#include "emu/target/location.h"

/* ---- Parsing ---- */

static bool parse_port(struct session *session, const char **text, struct trap *trap,
                       GError **error)
{
    int64_t first, last;
    const char *dots = strstr(*text, ".."); /* cut off, as a dot can be part of a number */
    const char *log = strstr(*text, " log ");
    g_autofree char *start = dots && (!log || dots < log) ? g_strndup(*text, dots - *text) : NULL;
    const char *rest = start ? start : *text;
    if (!command_take_number(session, &rest, "the port", 0, UINT16_MAX, &first, error))
        return false;
    last = first;
    if (start) {
        rest = *text + strlen(start) + strlen("..");
        if (!command_take_number(session, &rest, "the last port", first, UINT16_MAX, &last, error))
            return false;
    }
    *text = rest;
    trap->where = first;
    trap->size = last - first + 1;
    trap->accesses = command_take(text, "read")    ? TRAP_READ
                     : command_take(text, "write") ? TRAP_WRITE
                                                   : TRAP_READ | TRAP_WRITE;
    trap->name = first == last ? g_strdup_printf("port %Xh", trap->where)
                               : g_strdup_printf("ports %Xh..%" PRIX64 "h", trap->where, last);
    return true;
}

static bool parse_pixel(struct session *session, const char **text, struct trap *trap,
                        GError **error)
{
    int64_t x, y;
    if (!command_take_number(session, text, "X", 0, VGA_MAX_WIDTH - 1, &x, error) ||
        !command_take_number(session, text, "Y", 0, VGA_MAX_HEIGHT - 1, &y, error))
        return false;
    trap->kind = TRAP_PIXEL;
    trap->where = x;
    trap->y = y;
    trap->name = g_strdup_printf("pixel %u,%u", trap->where, trap->y);
    return true;
}

static const struct event {
    const char *word;
    enum trap_kind kind;
    const char *what; /* its number, if it has only that */
    unsigned most;
} events[] = {
    {"port", TRAP_PORT, NULL, 0},
    {"pixel", TRAP_PIXEL, NULL, 0},
    {"retrace", TRAP_RETRACE, NULL, 0},
    {"int", TRAP_INTERRUPT, "interrupt", UINT8_MAX},
    {"interrupt", TRAP_INTERRUPT, "interrupt", UINT8_MAX},
    {"dac", TRAP_DAC, "DAC entry", VGA_COLORS - 1},
    {"scanline", TRAP_LINE, "scan line", VGA_MAX_HEIGHT - 1},
    {"line", TRAP_LINE, "scan line", VGA_MAX_HEIGHT - 1},
};

/* A word that wants a number and has none is left for a label. */
static const struct event *take_event(const char **text)
{
    for (size_t i = 0; i < G_N_ELEMENTS(events); i++) {
        const char *rest = *text;
        if (!command_take(&rest, events[i].word))
            continue;
        const char *after = rest;
        if (events[i].kind != TRAP_RETRACE &&
            (!*rest || strchr("+-,=(", *rest) || command_take(&after, "if")))
            return NULL;
        *text = rest;
        return &events[i];
    }
    return NULL;
}

static bool parse_event(struct session *session, const struct event *event, const char **text,
                        struct trap *trap, GError **error)
{
    trap->kind = event->kind;
    if (event->kind == TRAP_PORT || event->kind == TRAP_PIXEL)
        return (event->kind == TRAP_PORT ? parse_port : parse_pixel)(session, text, trap, error);
    if (event->kind == TRAP_RETRACE) {
        trap->name = g_strdup("vertical retrace");
        return true;
    }
    int64_t number;
    if (!command_take_number(session, text, event->what, 0, event->most, &number, error))
        return false;
    trap->where = number;
    trap->name = g_strdup_printf(event->kind == TRAP_INTERRUPT ? "%s %02Xh" : "%s %u", event->what,
                                 trap->where);
    return true;
}

static bool parse_code(struct session *session, const char **text, struct trap *trap,
                       GError **error)
{
    const char *after = *text;
    bool here = !**text || command_take(&after, "if");
    trap->addresses = here ? location_parse(session->target, "pc", NULL, error)
                           : location_parse(session->target, *text, text, error);
    if (!trap->addresses)
        return false;
    g_autofree char *place = target_place(
        session->target, target_far(session->target, g_array_index(trap->addresses, uint32_t, 0)));
    trap->name = trap->addresses->len == 1
                     ? g_steal_pointer(&place)
                     : g_strdup_printf("%s and %u more", place, trap->addresses->len - 1);
    return true;
}

/* As in gdb, a register or a formula is watched for its value, and anything else is memory. */
static bool parse_watched(struct session *session, const char **text, struct trap *trap,
                          GError **error)
{
    /* gdb's way to ask for memory, which is what a variable means here. */
    if (g_str_has_prefix(*text, "-l"))
        *text += strcspn(*text, " ");
    const char *start = *text;
    g_autoptr(Expression) place =
        expression_parse(session->target, start, EXPRESSION_ADDRESS, text, error);
    struct expression_value value;
    if (!place || !expression_evaluate(place, &value, error))
        return false;
    trap->name = g_strdup(expression_text(place));
    const struct register_name *which = register_find(trap->name + (*trap->name == '$'));
    if (trap->accesses == TRAP_CHANGE && !expression_is_memory(place) &&
        (which || !value.has_segment) && !g_ascii_isdigit(*trap->name)) {
        trap->kind = TRAP_VALUE;
        trap->size = value.size;
        trap->value = expression_parse(session->target, start, EXPRESSION_VALUE, text, error);
        return trap->value;
    }
    struct far_address address;
    unsigned item;
    if (!expression_address(place, CPU_DS, &address, &item, error))
        return false;
    int64_t size = MAX(item, 1);
    trap->kind = TRAP_MEMORY;
    trap->where = far_linear(address);
    if (command_take(text, ",") &&
        !command_take_number(session, text, "the size", 1, MACHINE_ROM_END - trap->where, &size,
                             error))
        return false;
    trap->size = size;
    return true;
}

static bool parse_condition(struct session *session, const char **text, struct trap *trap,
                            GError **error)
{
    struct expression *condition =
        expression_parse(session->target, *text, EXPRESSION_VALUE, text, error);
    if (condition && **text == '=') {
        expression_free(condition);
        return base_fail(error, BASE_ERROR_INPUT, "a condition compares with ==, not =");
    }
    if (!condition)
        return false;
    expression_free(trap->condition);
    trap->condition = condition;
    return true;
}

static bool parse_clauses(struct session *session, const char *text, struct trap *trap,
                          GError **error)
{
    if (command_take(&text, "if") && !parse_condition(session, &text, trap, error))
        return false;
    if (!command_take(&text, "log"))
        return command_end(text, error);
    size_t length = strlen(text);
    bool quoted = length > 1 && text[0] == '"' && text[length - 1] == '"';
    trap->log = g_strndup(text + quoted, length - 2 * quoted);
    return log_check(session, trap->log, error);
}

/* `accesses` is 0 for a breakpoint. */
static struct trap *parse_trap(struct session *session, const char *text, unsigned accesses,
                               GError **error)
{
    g_autoptr(Trap) trap = g_new0(struct trap, 1);
    const struct event *event = take_event(&text);
    trap->accesses = event ? 0 : accesses;
    bool parsed = event      ? parse_event(session, event, &text, trap, error)
                  : accesses ? parse_watched(session, &text, trap, error)
                             : parse_code(session, &text, trap, error);
    return parsed && parse_clauses(session, text, trap, error) ? g_steal_pointer(&trap) : NULL;
}

struct trap *trap_for_writes(struct session *session, const char *text, GError **error)
{
    const char *rest = text;
    g_autoptr(Expression) first =
        expression_parse(session->target, text, EXPRESSION_ADDRESS, &rest, NULL);
    const char *after = rest;
    struct expression_value value;
    bool is_pixel = first && *rest && !command_take(&after, "if") &&
                    expression_evaluate(first, &value, NULL) && !value.has_segment;
    g_autofree char *whole = g_strconcat(is_pixel ? "pixel " : "", text, NULL);
    g_autoptr(Trap) trap = parse_trap(session, whole, TRAP_WRITE, error);
    if (!trap)
        return NULL;
    struct vga_pixel pixel;
    if (trap->kind == TRAP_PORT)
        trap->accesses = TRAP_WRITE;
    if (!trap_springs_after(trap) || trap->log) {
        base_fail(error, BASE_ERROR_INPUT, "give X,Y, an address, 'dac N' or 'port N'");
        return NULL;
    }
    if (trap->kind != TRAP_PIXEL)
        return g_steal_pointer(&trap);
    if (!vga_pixel(machine_vga(session->target->machine), trap->where, trap->y, &pixel)) {
        base_fail(error, BASE_ERROR_INPUT, "%s is outside the picture; see 'info vga'", trap->name);
        return NULL;
    }
    trap_fix_pixel(trap, &pixel);
    return g_steal_pointer(&trap);
}

/* ---- Setting ---- */

static bool set_trap(struct session *session, const char *text, unsigned accesses, bool temporary,
                     GError **error)
{
    struct trap *trap = parse_trap(session, text, accesses, error);
    if (!trap)
        return false;
    trap->temporary = temporary;
    debugger_add(session->debugger, trap);
    session_print(session, "%s %u: %s\n", trap_title(trap), trap->number, trap->name);
    return true;
}

static bool set_break(struct session *session, const char *text, GError **error)
{
    return set_trap(session, text, 0, false, error);
}

static bool set_temporary(struct session *session, const char *text, GError **error)
{
    return set_trap(session, text, 0, true, error);
}

static bool set_printing(struct session *session, const char *text, GError **error)
{
    g_autofree char *usual = log_from_dprintf(session, text, error);
    return usual && set_break(session, usual, error);
}

static bool set_watch(struct session *session, const char *text, GError **error)
{
    return set_trap(session, text, TRAP_CHANGE, false, error);
}

static bool set_read_watch(struct session *session, const char *text, GError **error)
{
    return set_trap(session, text, TRAP_READ, false, error);
}

static bool set_access_watch(struct session *session, const char *text, GError **error)
{
    return set_trap(session, text, TRAP_READ | TRAP_WRITE, false, error);
}

static bool run_until(struct session *session, const char *text, GError **error)
{
    if (!*text)
        return motion_leave_loop(session);
    struct trap *trap = parse_trap(session, text, 0, error);
    if (!trap)
        return false;
    g_ptr_array_add(session->debugger->traps, trap);
    struct debugger_stop stop = debugger_forward(session->debugger, DEBUGGER_CONTINUE);
    if (stop.trap == trap)
        stop.reason = DEBUGGER_ARRIVED;
    g_ptr_array_remove(session->debugger->traps, trap);
    stop_report(session, stop);
    return true;
}

const char *trap_title(const struct trap *trap)
{
    return trap->kind == TRAP_MEMORY || trap->kind == TRAP_VALUE ? "Watchpoint" : "Breakpoint";
}

const struct command trap_commands[] = {
    {"break", "b br", set_break, "[PLACE] [if C] [log T]", "Stop at a place or an event",
     "PLACE is a label, LINE, FILE:LINE, *ADDRESS or one of these:\n"
     "  port N[..M] [read|write]   after an access to a port\n"
     "  int N                      at the handler of an interrupt\n"
     "  pixel X,Y                  after a write to the memory that shows there\n"
     "  dac N                      after a write to a colour\n"
     "  scanline N                 when the beam reaches a scan line\n"
     "  retrace                    when the vertical retrace begins\n"
     "'if' takes an expression. 'log' prints the rest of the line, with each {EXPRESSION} filled\n"
     "in, and goes on: break draw if cx > 8 log x={si} colour={/d al}\n",
     0},
    {"tbreak", "tb", set_temporary, "PLACE", "The same, once", NULL, 0},
    {"dprintf", "", set_printing, "PLACE,\"FORMAT\",...", "Print there and go on; as break's log",
     NULL, 0},
    {"until", "u advance", run_until, "[PLACE]", "Run to a place or an event: until retrace",
     "Alone, it runs to a later line or to the return, which leaves a loop.\n", COMMAND_REPEATS},
    {"watch", "wa", set_watch, "WHAT[,SIZE]", "Stop when memory or a value changes",
     "WHAT is a variable, an address or [memory]; 'if' and 'log' are as for break.\n"
     "A register or a formula can be watched too, but that goes an instruction at a time.\n",
     0},
    {"rwatch", "", set_read_watch, "WHAT[,SIZE]", "Stop when memory is read", NULL, 0},
    {"awatch", "", set_access_watch, "WHAT[,SIZE]", "Stop when memory is read or written", NULL, 0},
    {0},
};
