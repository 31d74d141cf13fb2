#include "emu/tools/debug/format.h"

#include <inttypes.h>

static int64_t signed_value(const struct expression_value *value)
{
    unsigned spare = value->size ? 64 - 8 * value->size : 0;
    return (int64_t)((uint64_t)value->number << spare) >> spare;
}

static char *binary_text(uint64_t number, unsigned bits)
{
    GString *text = g_string_new(NULL);
    for (; number || text->len < MAX(bits, 1); number >>= 1)
        g_string_prepend_c(text, number & 1 ? '1' : '0');
    return g_string_free(text, false);
}

static char *usual_text(const struct expression_value *value)
{
    int64_t number = value->number;
    if (value->is_real)
        return g_strdup_printf("%.18Lg", value->real);
    if (number < 0 && !value->size)
        return g_strdup_printf("-0x%" PRIX64 " (%" PRId64 ")", -(uint64_t)number, number);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "0x%0*" PRIX64 " (%" PRIu64, 2 * (int)value->size, number, number);
    if (value->has_segment)
        g_string_append_printf(text, ", at %s",
                               far_text((struct far_address){value->segment, number}).text);
    else if (signed_value(value) < 0)
        g_string_append_printf(text, ", %" PRId64, signed_value(value));
    return g_string_free(g_string_append_c(text, ')'), false);
}

/* The bits of a dword or a qword are taken as a float or a double. */
static char *real_text(const struct expression_value *value)
{
    union {
        int64_t bits;
        float narrow;
        double wide;
    } real = {value->number};
    if (value->is_real || value->size < sizeof real.narrow)
        return g_strdup_printf("%.18Lg", value->is_real ? value->real : signed_value(value));
    return value->size == sizeof real.narrow ? g_strdup_printf("%.9g", (double)real.narrow)
                                             : g_strdup_printf("%.17g", real.wide);
}

char *format_value(const struct expression_value *value, char letter)
{
    switch (letter) {
    case 'x':
        return g_strdup_printf("0x%0*" PRIX64, 2 * (int)value->size, value->number);
    case 'd':
        return g_strdup_printf("%" PRId64, signed_value(value));
    case 'u':
        return g_strdup_printf("%" PRIu64, value->number);
    case 'o':
        return g_strdup_printf("%#" PRIo64, value->number);
    case 'f':
        return real_text(value);
    case 't':
        return binary_text(value->number, 8 * value->size);
    case 'c':
        return g_ascii_isprint(value->number) ? g_strdup_printf("'%c'", (char)value->number)
                                              : g_strdup_printf("0x%02X", (uint8_t)value->number);
    default:
        return usual_text(value);
    }
}

char *format_string(const struct target *target, struct far_address address)
{
    GString *text = g_string_new(NULL);
    for (uint8_t byte = 1; byte && byte != '$' && text->len < FORMAT_LONGEST_STRING;
         address.offset++) {
        byte = machine_peek(target->machine, far_linear(address));
        g_string_append_c(text, (char)byte);
    }
    return g_string_free(text, false);
}
