/* Checks an option's value by its kind. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/base/text.h"
#include "emu/front/cli/internal.h"

static const double least_real = 1e-6, most_real = 1e9;

static bool read_choice(struct cli_value *value, GError **error)
{
    const char *const *choices = value->option->choices;
    for (value->integer = 0; choices[value->integer]; value->integer++) {
        if (g_ascii_strcasecmp(choices[value->integer], value->text) == 0)
            return true;
    }
    g_autofree char *all = text_either(choices);
    return base_fail(error, BASE_ERROR_INPUT, "'%s' is unknown; choose %s", value->text, all);
}

static bool read_integer(struct cli_value *value, int64_t least, GError **error)
{
    int64_t most = value->option->most ? (int64_t)value->option->most : INT64_MAX;
    int64_t number = 0;
    bool valid = number_parse(value->text, least, most, &number, error);
    value->integer = (uint64_t)number;
    return valid;
}

bool cli_read_value(struct cli_value *value, GError **error)
{
    const struct cli_option *option = value->option;
    switch (option->kind) {
    case CLI_FLAG:
    case CLI_TEXT:
        return true;
    case CLI_CHOICE:
        return read_choice(value, error);
    case CLI_INTEGER:
    case CLI_COUNT:
        return read_integer(value, option->kind == CLI_COUNT, error);
    case CLI_REAL:
        return number_parse_real(value->text, MAX(option->least, least_real),
                                 option->most ? (double)option->most : most_real, &value->real,
                                 error);
    case CLI_SECONDS:
        return number_parse_seconds(value->text, &value->real, error);
    default:
        return *value->text || base_fail(error, BASE_ERROR_INPUT, "the name is empty");
    }
}
