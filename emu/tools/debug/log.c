/* The part of format.h that fills values into text. */
#include <inttypes.h>
#include <string.h>

#include "emu/tools/debug/format.h"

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

static char *converted(const struct target *target, const struct expression *expression,
                       const struct conversion *conversion)
{
    struct far_address address;
    struct expression_value value;
    if (conversion->letter == 's')
        return expression_address(expression, CPU_DS, &address, &(unsigned){0}, NULL)
                   ? format_string(target, address)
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
        return format_value(&value, 'd');
    case 'g':
        return format_value(&value, 'f');
    default:
        return format_value(&value, conversion->letter);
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
static bool fill_in(struct phrase *log, GString *line)
{
    struct conversion conversion = {0};
    char letter = 0;
    if (*log->text == '/' && log->text[1] && strchr(FORMAT_LETTERS, log->text[1])) {
        letter = log->text[1];
        log->text += strlen("/d");
    } else if (*log->text == '%' && !take_conversion(&log->text, &conversion, log->error)) {
        return false;
    }
    g_autoptr(Expression) expression = phrase_expression(log, EXPRESSION_VALUE, NULL);
    if (!expression)
        return false;
    if (*log->text++ != '}')
        return phrase_fail(log, "expected } after {%s", expression_text(expression));
    struct expression_value value;
    g_autofree char *shown = NULL;
    if (conversion.letter)
        shown = converted(log->target, expression, &conversion);
    else if (expression_evaluate(expression, &value, NULL))
        shown = format_value(&value, letter);
    append_padded(line, shown ? shown : "?", &conversion);
    return true;
}

char *format_log(const struct target *target, const char *log, GError **error)
{
    struct phrase left = {target, log, error};
    g_autoptr(GString) line = g_string_new(NULL);
    while (*left.text) {
        if (*left.text++ != '{')
            g_string_append_c(line, left.text[-1]);
        else if (!fill_in(&left, line))
            return NULL;
    }
    return g_strdup(line->str);
}

/* Moves past one conversion and its value, and writes them in braces. */
static bool brace_value(const char **format, struct phrase *values, GString *log)
{
    const char *start = *format;
    if (!take_conversion(format, &(struct conversion){0}, values->error))
        return false;
    if (!phrase_take(values, ","))
        return phrase_fail(values, "give a value for each %% of the format");
    g_autoptr(Expression) value = phrase_expression(values, EXPRESSION_VALUE, NULL);
    if (value)
        g_string_append_printf(log, "{%.*s %s}", (int)(*format - start), start,
                               expression_text(value));
    return value;
}

char *format_log_of_printf(struct phrase *phrase)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^\"((?:[^\\\\\"]|\\\\.)*+)\"\\s*", phrase->text, 0, 0);
    if (g_strv_length(parts) < 2) {
        phrase_fail(phrase, "expected a format, as in \"x=%%d\\n\",si");
        return NULL;
    }
    phrase->text += strlen(phrase->text) - (parts[2] ? strlen(parts[2]) : 0);
    g_autofree char *whole = g_strcompress(parts[1]);
    g_autoptr(GString) log = g_string_new(NULL);
    for (const char *format = whole; *format;) {
        if (*format != '%' || format[1] == '%') {
            g_string_append(log, *format == '{' ? "{%c '{'}" : (char[]){*format, '\0'});
            format += *format == '%' ? 2 : 1;
        } else if (!brace_value(&format, phrase, log)) {
            return NULL;
        }
    }
    return phrase_end(phrase) ? g_strdup(log->str) : NULL;
}
