/* The text of a breakpoint that logs: words, with each {EXPRESSION} or {/d EXPRESSION} filled in.
 */
#include <inttypes.h>
#include <string.h>

#include "emu/cli/debug/session.h"

static const char FORMATS[] = "xdutc";

static bool fill_in(const struct session *session, const char *text, GString *line, GError **error)
{
    for (const char *open; (open = strchr(text, '{'));) {
        g_string_append_len(line, text, open - text);
        char format = open[1] == '/' && open[2] && strchr(FORMATS, open[2]) ? open[2] : 0;
        g_autoptr(Expression) expression = expression_parse(
            session->target, open + strlen(format ? "{/d" : "{"), EXPRESSION_VALUE, &text, error);
        if (!expression)
            return false;
        if (*text++ != '}')
            return base_fail(error, BASE_ERROR_INPUT, "expected } after {%s",
                             expression_text(expression));
        struct expression_value value;
        g_autofree char *shown = expression_evaluate(expression, &value, NULL)
                                     ? data_text(&value, format)
                                     : g_strdup("?");
        g_string_append(line, shown);
    }
    g_string_append(line, text);
    return true;
}

bool log_check(const struct session *session, const char *text, GError **error)
{
    g_autoptr(GString) line = g_string_new(NULL);
    return fill_in(session, text, line, error);
}

void log_print(void *context, const struct trap *trap)
{
    struct session *session = context;
    session_start_line(session);
    g_autoptr(GString) line = g_string_new(*trap->log ? "" : trap->name);
    fill_in(session, trap->log, line, NULL);
    session_print(session, "[%u] clock %" PRIu64 ": %s\n", trap->number,
                  debugger_clock(session->debugger), line->str);
}

/* One conversion, from its percent sign. Widths are dropped, and %x keeps its 0x. */
static bool convert(const struct session *session, const char **format, const char **values,
                    GString *line, GError **error)
{
    *format += 1 + strspn(*format + 1, "0123456789#-hl");
    char letter = **format == 'i' ? 'd' : g_ascii_tolower(**format);
    if (letter == '%') {
        g_string_append_c(line, '%');
        return true;
    }
    if (!letter || !strchr(FORMATS, letter) || !command_take(values, ","))
        return base_fail(error, BASE_ERROR_INPUT,
                         "use %%x, %%d, %%u or %%c, and give a value for each");
    g_autoptr(Expression) value =
        expression_parse(session->target, *values, EXPRESSION_VALUE, values, error);
    if (letter == 'x' && g_str_has_suffix(line->str, "0x"))
        g_string_truncate(line, line->len - strlen("0x"));
    if (value)
        g_string_append_printf(line, "{/%c %s}", letter, expression_text(value));
    return value;
}

char *log_from_dprintf(const struct session *session, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("\\s*,\\s*\"(.*?)(?:\\\\n)?\"\\s*", text, 0, 0);
    if (g_strv_length(parts) < 2) {
        base_fail(error, BASE_ERROR_INPUT, "write it as: dprintf draw,\"x=%%d\\n\",si");
        return NULL;
    }
    g_autoptr(GString) line = g_string_new(parts[0]);
    g_string_append(line, " log ");
    const char *values = parts[2] ? parts[2] : "";
    for (const char *format = parts[1]; *format; format++) {
        if (*format != '%')
            g_string_append_c(line, *format);
        else if (!convert(session, &format, &values, line, error))
            return NULL;
    }
    return command_end(values, error) ? g_strdup(line->str) : NULL;
}
