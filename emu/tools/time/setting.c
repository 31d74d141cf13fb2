#include "emu/tools/time/setting.h"

#include <float.h>
#include <string.h>

#include "emu/base/number.h"
#include "emu/target/load.h"

enum { BYTE_BITS = 8, WORD_BITS = 16, DWORD_BITS = 32 };

char *setting_name(const struct setting *setting)
{
    return g_strstrip(g_strndup(setting->text, strcspn(setting->text, "=")));
}

/* A flag's name, such as `cf`, means a variable wherever the source has or uses one. */
static bool may_be_variable(const struct setting *setting)
{
    return !setting->which || setting->which->bits == 1;
}

static bool is_real(const struct setting *setting)
{
    return setting->which && setting->which->kind == REGISTER_ST;
}

static bool starts_name(char first)
{
    return g_ascii_isalpha(first) || (unsigned char)first >= 0x80 ||
           (first != '\0' && strchr("_.?@", first));
}

static bool parse_whole(const char *text, int64_t *value, GError **error)
{
    return number_parse(text, INT32_MIN, UINT32_MAX, value, error);
}

static bool parse_value(struct setting *setting, const char *value, GError **error)
{
    const char *dots = strstr(value, "..");
    setting->swept = dots != NULL;
    if (dots) {
        g_autofree char *low = g_strndup(value, (size_t)(dots - value));
        if (!parse_whole(low, &setting->low, error) ||
            !parse_whole(dots + strlen(".."), &setting->high, error))
            return false;
        return setting->low <= setting->high ||
               base_fail(error, BASE_ERROR_INPUT, "the range is empty; put the low end first");
    }
    if (is_real(setting))
        return number_parse_real(value, -DBL_MAX, DBL_MAX, &setting->real, error);
    if (starts_name(value[0])) {
        setting->label = value;
        return true;
    }
    bool parsed = parse_whole(value, &setting->low, error);
    setting->high = setting->low;
    return parsed;
}

static bool parse_one(struct setting *setting, GError **error)
{
    g_autofree char *name = setting_name(setting);
    const char *equals = strchr(setting->text, '=');
    if (!equals || !starts_name(name[0]))
        return base_fail(error, BASE_ERROR_INPUT, "write NAME=VALUE or NAME=LOW..HIGH");
    const struct register_name *which = register_find(name);
    if (which && which->kind != REGISTER_IP && which->kind != REGISTER_FPU)
        setting->which = which;
    setting->bits = setting->which ? MIN(which->bits, DWORD_BITS) : WORD_BITS;
    if (g_ascii_strcasecmp(name, "ip") == 0 || g_ascii_strcasecmp(name, "cs") == 0)
        return base_fail(error, BASE_ERROR_INPUT,
                         "CS and IP cannot be set; start elsewhere with FILE:LABEL");
    return parse_value(setting, equals + 1 + strspn(equals + 1, " "), error);
}

/* A variable's name may differ from another's by case alone, as it may in NASM. */
static size_t place_for(const struct settings *settings, const struct setting *setting)
{
    g_autofree char *name = setting_name(setting);
    size_t place = 0;
    for (; place < settings->count; place++) {
        g_autofree char *other = setting_name(&settings->all[place]);
        if ((!setting->which ? strcmp : g_ascii_strcasecmp)(name, other) == 0)
            break;
    }
    return place;
}

static uint64_t value_count(const struct setting *setting)
{
    return (uint64_t)(setting->high - setting->low) + 1;
}

static bool blame(const struct setting *setting, GError **error)
{
    g_prefix_error(error, "--set %s: ", setting->text);
    return false;
}

bool settings_parse(const char *const *texts, struct settings *settings, GError **error)
{
    *settings = (struct settings){.inputs = 1};
    for (; texts && *texts; texts++) {
        struct setting setting = {.text = *texts};
        if (!parse_one(&setting, error))
            return blame(&setting, error);
        size_t place = place_for(settings, &setting);
        if (place == TIMING_MAX_SETTINGS)
            return base_fail(error, BASE_ERROR_LIMIT,
                             "the limit is %d uses of --set; set the rest with --setup",
                             TIMING_MAX_SETTINGS);
        settings->all[place] = setting;
        settings->count = MAX(settings->count, place + 1);
    }
    for (size_t i = 0; i < settings->count; i++) {
        settings->inputs *= value_count(&settings->all[i]);
        if (settings->inputs > TIMING_MAX_INPUTS)
            return base_fail(error, BASE_ERROR_LIMIT,
                             "the sweep has more than the limit of %s inputs; narrow a range",
                             number_grouped(TIMING_MAX_INPUTS).text);
    }
    return true;
}

int settings_find_variable(const struct settings *settings, const char *name)
{
    int found = -1;
    for (size_t i = 0; i < settings->count; i++) {
        g_autofree char *own = setting_name(&settings->all[i]);
        if (may_be_variable(&settings->all[i]) && g_ascii_strcasecmp(own, name) == 0 &&
            (found < 0 || strcmp(own, name) == 0))
            found = (int)i;
    }
    return found;
}

static bool bind_variable(struct setting *setting, const struct source *source, uint16_t slots,
                          size_t index, GError **error)
{
    g_autofree char *name = setting_name(setting);
    const struct source_symbol *symbol = source_find_symbol(source, name, NULL);
    if (!symbol && setting->which)
        return true;
    setting->which = NULL;
    setting->bits = WORD_BITS;
    uint16_t slot = setting_slot(slots, index);
    setting->offset = slot - source_origin(source);
    setting->created = !symbol || (symbol->kind == SOURCE_CONSTANT && symbol->value == slot);
    if (setting->created)
        return target_is_flat(source) ||
               (symbol ? base_fail(error, BASE_ERROR_INPUT,
                                   "an .EXE has no room to create it; define it in %s",
                                   source_path(source))
                       : source_find_symbol(source, name, error) != NULL);
    if (symbol->kind == SOURCE_CONSTANT)
        return base_fail(error, BASE_ERROR_INPUT,
                         "%s is a constant in %s, and no variable; change it there or through -D",
                         symbol->name, source_path(source));
    unsigned unit = source_symbol_unit(source, symbol);
    setting->offset =
        target_is_flat(source) ? (uint16_t)symbol->value - source_origin(source) : symbol->offset;
    if (unit)
        setting->bits = MIN(unit * BYTE_BITS, DWORD_BITS);
    return true;
}

static bool bind_label(struct setting *setting, const struct source *source, GError **error)
{
    const struct source_symbol *symbol = source_find_symbol(source, setting->label, NULL);
    const struct source_section *segment =
        symbol ? NULL : source_find_segment(source, setting->label);
    bool wants_segment = setting->which && setting->which->kind == REGISTER_SEGMENT;
    setting->is_segment = !target_is_flat(source) &&
                          (segment || (symbol && wants_segment && symbol->kind != SOURCE_CONSTANT));
    if (setting->is_segment) {
        setting->low = setting->high = segment ? segment->offset : symbol->offset;
        return true;
    }
    if (symbol) {
        setting->low = setting->high = (int32_t)symbol->value;
        return true;
    }
    /* NASM would want 0A000h, but people type A000h. */
    if (g_ascii_tolower(setting->label[strlen(setting->label) - 1]) == 'h' &&
        parse_whole(setting->label, &setting->low, NULL)) {
        setting->high = setting->low;
        return true;
    }
    return source_find_symbol(source, setting->label, error) != NULL;
}

static bool check_width(const struct setting *setting, GError **error)
{
    int64_t most = ((int64_t)1 << setting->bits) - 1;
    int64_t least = setting->bits > 1 ? -(most + 1) / 2 : 0;
    return (setting->is_segment ? setting->bits >= WORD_BITS
                                : setting->low >= least && setting->high <= most) ||
           base_fail(error, BASE_ERROR_INPUT, "it holds %u bit%s; use %s to %s", setting->bits,
                     setting->bits > 1 ? "s" : "", number_grouped(least).text,
                     number_grouped(most).text);
}

bool settings_bind(struct settings *settings, const struct source *source, uint16_t slots,
                   GError **error)
{
    for (size_t i = 0; i < settings->count; i++) {
        struct setting *setting = &settings->all[i];
        if ((may_be_variable(setting) && !bind_variable(setting, source, slots, i, error)) ||
            (setting->label && !bind_label(setting, source, error)) || !check_width(setting, error))
            return blame(setting, error);
    }
    return true;
}

void settings_choose(const struct settings *settings, struct timing_run *run)
{
    uint64_t rest = run->input;
    for (size_t i = settings->count; i-- > 0;) {
        const struct setting *setting = &settings->all[i];
        run->values[i] = setting->low + (int64_t)(rest % value_count(setting));
        rest /= value_count(setting);
    }
}

static void apply_one(const struct setting *setting, int64_t value, const struct target *target)
{
    struct cpu *cpu = machine_cpu(target->machine);
    if (setting->is_segment)
        value = target_segment(target, (uint32_t)value);
    uint32_t bytes = GUINT32_TO_LE((uint32_t)value);
    if (!setting->which)
        machine_write(target->machine, target_linear(target, setting->offset), &bytes,
                      setting->bits / BYTE_BITS);
    else if (is_real(setting))
        x87_set_st(cpu_x87(cpu), setting->which->index,
                   setting->swept ? (double)value : setting->real);
    else
        register_write(cpu, setting->which, (uint32_t)value);
}

void settings_apply(const struct settings *settings, const struct timing_run *run,
                    const struct target *target)
{
    for (size_t i = 0; i < settings->count; i++)
        apply_one(&settings->all[i], run->values[i], target);
}
