#include "emu/base/number.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { GROUP_DIGITS = 3 };
static const double most_seconds = 1e9; /* keeps any clock count within 64 bits */

static unsigned radix_of_letter(char letter)
{
    switch (g_ascii_tolower(letter)) {
    case 'h':
    case 'x':
        return 16;
    case 'd':
        return 10;
    case 'o':
    case 'q':
        return 8;
    case 'b':
        return 2;
    default:
        return 0;
    }
}

/* Takes the mark of the radix off `digits`. As in NASM, the greater radix wins: 0b8h is B8h. */
static unsigned take_radix(GString *digits)
{
    bool dollar = digits->str[0] == '$';
    unsigned prefix =
        digits->len > 2 && digits->str[0] == '0' ? radix_of_letter(digits->str[1]) : 0;
    unsigned suffix = digits->len > 1 ? radix_of_letter(digits->str[digits->len - 1]) : 0;
    if (dollar || prefix > suffix) {
        g_string_erase(digits, 0, dollar ? 1 : 2);
        return dollar ? 16 : prefix;
    }
    if (suffix)
        g_string_truncate(digits, digits->len - 1);
    return suffix ? suffix : 10;
}

/* A magnitude too great for 63 bits comes back as the greatest. */
static bool read_whole(const char *text, int64_t *value)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    bool negative = trimmed[0] == '-';
    g_autoptr(GString) digits = g_string_new(trimmed + (negative || trimmed[0] == '+'));
    if (strchr(digits->str, ',') && g_regex_match_simple("^\\d{1,3}(,\\d{3})+$", digits->str, 0, 0))
        g_string_replace(digits, ",", "", 0);
    g_string_replace(digits, "_", "", 0);
    unsigned radix = take_radix(digits);
    for (size_t i = 0; i < digits->len; i++)
        if ((unsigned)g_ascii_xdigit_value(digits->str[i]) >= radix)
            return false;
    uint64_t magnitude = g_ascii_strtoull(digits->str, NULL, radix);
    *value = (int64_t)MIN(magnitude, (uint64_t)INT64_MAX) * (negative ? -1 : 1);
    return digits->len > 0 && !g_str_has_suffix(trimmed, "x");
}

bool number_parse(const char *text, int64_t least, int64_t most, int64_t *value, GError **error)
{
    int64_t read = 0;
    if (!read_whole(text, &read))
        return base_fail(error, BASE_ERROR_INPUT,
                         "'%s' is not a whole number; write it like 19, 0x13 or 13h", text);
    if (read < least || read > most || read == INT64_MAX || read == -INT64_MAX)
        return base_fail(error, BASE_ERROR_INPUT, "%s is out of range; use %s to %s", text,
                         number_grouped(least).text, number_grouped(most).text);
    *value = read;
    return true;
}

static bool read_real(const char *text, double *value)
{
    int64_t whole = 0;
    if (read_whole(text, &whole)) {
        *value = (double)whole;
        return true;
    }
    char *end = NULL;
    *value = g_ascii_strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

bool number_parse_real(const char *text, double least, double most, double *value, GError **error)
{
    double read = 0;
    if (!read_real(text, &read))
        return base_fail(error, BASE_ERROR_INPUT,
                         "'%s' is not a number; write it like 8 or 4.77, with a point", text);
    if (read < least || read > most)
        return base_fail(error, BASE_ERROR_INPUT, "%s is out of range; use %g to %g", text, least,
                         most);
    *value = read;
    return true;
}

bool number_parse_seconds(const char *text, double *seconds, GError **error)
{
    bool milli = g_str_has_suffix(text, "ms");
    size_t unit = (size_t)milli + (size_t)g_str_has_suffix(text, "s");
    g_autofree char *number = g_strndup(text, strlen(text) - unit);
    double read = 0;
    if (!read_real(number, &read) || read < 0 || read > most_seconds)
        return base_fail(error, BASE_ERROR_INPUT,
                         "'%s' is not a time; write seconds like 2 or 0.5, or 500ms", text);
    *seconds = milli ? read / 1000 : read;
    return true;
}

struct number_text number_grouped(int64_t value)
{
    struct number_text plain;
    struct number_text grouped = {{0}};
    int length = snprintf(plain.text, sizeof plain.text, "%" PRId64, value);
    char *out = grouped.text;
    for (int i = 0; i < length; i++) {
        if (i > (value < 0) && (length - i) % GROUP_DIGITS == 0)
            *out++ = ',';
        *out++ = plain.text[i];
    }
    return grouped;
}
