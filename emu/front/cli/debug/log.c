/* Text with values in it: that of a breakpoint that logs, and of printf. Each {EXPRESSION},
 * {/d EXPRESSION} or {%04x EXPRESSION} is filled in. */
#include <inttypes.h>
#include <string.h>

#include "emu/front/cli/debug/session.h"

static const char FORMATS[] = "xduotcf";

/* One of printf's conversions, as far as its letter. */
struct conversion {
    bool left, zeros, prefixed;
    int width;
    char letter;
};

static bool take_conversion(const char **text, struct conversion *conversion, GError **error)
{
    enum { WIDEST = 999 };
    size_t flags = strspn(++*text, "-0#");
    *conversion = (struct conversion){memchr(*text, '-', flags), memchr(*text, '0', flags),
                                      memchr(*text, '#', flags), 0, 0};
    *text += flags;
    for (; g_ascii_isdigit(**text) && conversion->width <= WIDEST / 10; ++*text)
        conversion->width = 10 * conversion->width + g_ascii_digit_value(**text);
    *text += strspn(*text, "hl");
    conversion->letter = **text;
    if (!**text || !strchr("diuxXocfgs", *(*text)++))
        return base_fail(error, BASE_ERROR_INPUT,
                         "use %%x, %%d, %%u, %%o, %%c, %%s or %%f, with a width up to %d", WIDEST);
    return true;
}

static char *converted(const struct session *session, const struct expression *expression,
                       const struct conversion *conversion)
{
    struct far_address address;
    unsigned size;
    struct expression_value value;
    if (conversion->letter == 's')
        return expression_address(expression, CPU_DS, &address, &size, NULL)
                   ? data_string(session, address)
                   : NULL;
    if (!expression_evaluate(expression, &value, NULL))
        return NULL;
    switch (conversion->letter) {
    case 'x':
        return g_strdup_printf(conversion->prefixed ? "%#" PRIx64 : "%" PRIx64, value.number);
    case 'X':
        return g_strdup_printf(conversion->prefixed ? "%#" PRIX64 : "%" PRIX64, value.number);
    case 'o':
        return g_strdup_printf(conversion->prefixed ? "%#" PRIo64 : "%" PRIo64, value.number);
    case 'c':
        return g_strdup_printf("%c", (char)value.number);
    case 'i':
        return data_text(&value, 'd');
    case 'g':
        return data_text(&value, 'f');
    default:
        return data_text(&value, conversion->letter);
    }
}

/* Zeros go after a sign or 0x. */
static void append_padded(GString *line, const char *text, const struct conversion *conversion)
{
    size_t start = line->len;
    g_string_append(line, text);
    bool zeros = conversion->zeros && !conversion->left;
    if (zeros)
        start += g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : *text == '-';
    for (int length = (int)strlen(text); length < conversion->width; length++)
        g_string_insert_c(line, conversion->left ? -1 : (gssize)start, zeros ? '0' : ' ');
}

/* From after the opening brace to after the closing one. */
static bool fill_in_value(const struct session *session, const char **text, GString *line,
                          GError **error)
{
    struct conversion conversion = {0};
    char format = **text == '/' && (*text)[1] && strchr(FORMATS, (*text)[1]) ? (*text)[1] : 0;
    if (format)
        *text += strlen("/d");
    else if (**text == '%' && !take_conversion(text, &conversion, error))
        return false;
    g_autoptr(Expression) expression =
        expression_parse(session->target, *text, EXPRESSION_VALUE, text, error);
    if (!expression)
        return false;
    if (*(*text)++ != '}')
        return base_fail(error, BASE_ERROR_INPUT, "expected } after {%s",
                         expression_text(expression));
    struct expression_value value;
    g_autofree char *shown = NULL;
    if (conversion.letter)
        shown = converted(session, expression, &conversion);
    else if (expression_evaluate(expression, &value, NULL))
        shown = data_text(&value, format);
    append_padded(line, shown ? shown : "?", &conversion);
    return true;
}

static bool fill_in(const struct session *session, const char *text, GString *line, GError **error)
{
    for (const char *open; (open = strchr(text, '{'));) {
        g_string_append_len(line, text, open - text);
        text = open + 1;
        if (!fill_in_value(session, &text, line, error))
            return false;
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

/* Moves past one conversion and its value, and writes them in braces. */
static bool brace_value(const struct session *session, const char **format, const char **values,
                        GString *line, GError **error)
{
    const char *start = *format;
    struct conversion conversion;
    if (!take_conversion(format, &conversion, error))
        return false;
    if (!command_take(values, ","))
        return base_fail(error, BASE_ERROR_INPUT, "give a value for each %% of the format");
    g_autoptr(Expression) value =
        expression_parse(session->target, *values, EXPRESSION_VALUE, values, error);
    if (value)
        g_string_append_printf(line, "{%.*s %s}", (int)(*format - start), start,
                               expression_text(value));
    return value;
}

/* Appends "FORMAT", VALUE... as text for fill_in(). */
static bool brace_format(const struct session *session, const char *text, GString *line,
                         GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^\"((?:[^\\\\\"]|\\\\.)*+)\"\\s*", text, 0, 0);
    if (g_strv_length(parts) < 2)
        return base_fail(error, BASE_ERROR_INPUT, "expected a format, as in \"x=%%d\\n\",si");
    g_autofree char *whole = g_strcompress(parts[1]);
    const char *values = parts[2] ? parts[2] : "";
    for (const char *format = whole; *format;) {
        if (*format == '%' && format[1] != '%') {
            if (!brace_value(session, &format, &values, line, error))
                return false;
            continue;
        }
        if (*format == '{')
            g_string_append(line, "{%c '{'}");
        else
            g_string_append_c(line, *format);
        format += *format == '%' ? 2 : 1;
    }
    return command_end(values, error);
}

char *log_from_dprintf(const struct session *session, const char *text, GError **error)
{
    g_auto(GStrv) parts = g_regex_split_simple("^(.*?)\\s*,\\s*(?=\")", text, 0, 0);
    if (g_strv_length(parts) < 3) {
        base_fail(error, BASE_ERROR_INPUT, "write it as: dprintf draw,\"x=%%d\\n\",si");
        return NULL;
    }
    g_autoptr(GString) line = g_string_new(parts[1]);
    g_string_append(line, " log ");
    return brace_format(session, parts[2], line, error) ? g_strchomp(g_strdup(line->str)) : NULL;
}

/* The next line of the debugger's own must not join an unfinished one. */
static void print_text(struct session *session, const char *text)
{
    session_print(session, *text && !g_str_has_suffix(text, "\n") ? "%s\n" : "%s", text);
}

static bool print_formatted(struct session *session, const char *text, GError **error)
{
    g_autoptr(GString) braced = g_string_new(NULL), line = g_string_new(NULL);
    if (!brace_format(session, text, braced, error) || !fill_in(session, braced->str, line, error))
        return false;
    print_text(session, line->str);
    return true;
}

static bool echo(struct session *session, const char *text, GError **error)
{
    if (!g_regex_match_simple("^(?:[^\\\\]|\\\\.)*+$", text, 0, 0))
        return base_fail(error, BASE_ERROR_INPUT, "write a last backslash as \\\\");
    g_autofree char *line = g_strcompress(text);
    print_text(session, line);
    return true;
}

const struct command log_commands[] = {
    {"printf", "", print_formatted, "\"FORMAT\",...", "Print a line of values, as C does", NULL,
     COMMAND_MONITOR},
    {"echo", "", echo, "TEXT", "Print a line", NULL, COMMAND_MONITOR},
    {0},
};
