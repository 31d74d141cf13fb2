#include "emu/tools/time/setting.h"

#include <float.h>
#include <string.h>

#include "emu/base/number.h"

const char *const timing_register_names[CPU_REGISTER_COUNT] = {"ax", "cx", "dx", "bx",
                                                               "sp", "bp", "si", "di"};
const char *const timing_segment_names[CPU_SEGMENT_COUNT] = {"es", "cs", "ss", "ds", "fs", "gs"};
static const char *const byte_names[] = {"al", "cl", "dl", "bl", "ah", "ch", "dh", "bh"};
static const char *const st_names[] = {"st0", "st1", "st2", "st3", "st4", "st5", "st6", "st7"};

enum { BYTE_BITS = 8, WORD_BITS = 16, DWORD_BITS = 32, SPLIT_REGISTERS = 4 };

char *setting_name(const struct setting *setting)
{
    return g_strstrip(g_strndup(setting->text, strcspn(setting->text, "=")));
}

static bool find_name(const char *name, const char *const *names, unsigned count, unsigned *index)
{
    for (*index = 0; *index < count; ++*index)
        if (g_ascii_strcasecmp(name, names[*index]) == 0)
            return true;
    return false;
}

static void classify(struct setting *setting, const char *name)
{
    unsigned *index = &setting->index;
    setting->kind = SETTING_REGISTER;
    setting->bits = WORD_BITS;
    if (find_name(name, timing_register_names, CPU_REGISTER_COUNT, index))
        return;
    if (g_ascii_tolower(name[0]) == 'e' &&
        find_name(name + 1, timing_register_names, CPU_REGISTER_COUNT, index)) {
        setting->bits = DWORD_BITS;
    } else if (find_name(name, byte_names, G_N_ELEMENTS(byte_names), index)) {
        setting->bits = BYTE_BITS;
        setting->shift = *index / SPLIT_REGISTERS * BYTE_BITS;
        *index %= SPLIT_REGISTERS;
    } else if (find_name(name, timing_segment_names, CPU_SEGMENT_COUNT, index)) {
        setting->kind = SETTING_SEGMENT;
    } else if (find_name(name, st_names, G_N_ELEMENTS(st_names), index)) {
        setting->kind = SETTING_ST;
        setting->bits = DWORD_BITS;
    } else {
        setting->kind = g_ascii_strcasecmp(name, "flags") == 0 ? SETTING_FLAGS : SETTING_VARIABLE;
    }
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
    if (setting->kind == SETTING_ST)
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
    classify(setting, name);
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
        if ((setting->kind == SETTING_VARIABLE ? strcmp : g_ascii_strcasecmp)(name, other) == 0)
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
        if (settings->all[i].kind == SETTING_VARIABLE && g_ascii_strcasecmp(own, name) == 0 &&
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
    setting->index = setting_slot(slots, index);
    if (!symbol || (symbol->kind == SOURCE_CONSTANT && symbol->value == setting->index))
        return true;
    if (symbol->kind == SOURCE_CONSTANT)
        return base_fail(error, BASE_ERROR_INPUT,
                         "%s is a constant in %s, and no variable; change it there or through -D",
                         symbol->name, source_path(source));
    const struct source_span *span = source_span_at(source, symbol->offset);
    setting->index = (uint16_t)symbol->value;
    if (span && span->unit)
        setting->bits = MIN(span->unit * BYTE_BITS, DWORD_BITS);
    return true;
}

static bool bind_label(struct setting *setting, const struct source *source, GError **error)
{
    const struct source_symbol *symbol = source_find_symbol(source, setting->label, NULL);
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
    int64_t least = -(most + 1) / 2;
    return (setting->low >= least && setting->high <= most) ||
           base_fail(error, BASE_ERROR_INPUT, "it holds %u bits; use %s to %s", setting->bits,
                     number_grouped(least).text, number_grouped(most).text);
}

bool settings_bind(struct settings *settings, const struct source *source, uint16_t slots,
                   GError **error)
{
    for (size_t i = 0; i < settings->count; i++) {
        struct setting *setting = &settings->all[i];
        if ((setting->kind == SETTING_VARIABLE &&
             !bind_variable(setting, source, slots, i, error)) ||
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

static void apply_one(const struct setting *setting, int64_t value, struct machine *machine,
                      uint16_t segment)
{
    struct cpu *cpu = machine_cpu(machine);
    uint32_t mask = (uint32_t)(((uint64_t)1 << setting->bits) - 1) << setting->shift;
    uint32_t bits = (uint32_t)value << setting->shift & mask;
    switch (setting->kind) {
    case SETTING_VARIABLE:
        bits = GUINT32_TO_LE(bits);
        machine_write(machine, machine_linear(segment, (uint16_t)setting->index), &bits,
                      setting->bits / BYTE_BITS);
        break;
    case SETTING_REGISTER:
        cpu_set_register(cpu, setting->index, (cpu_register(cpu, setting->index) & ~mask) | bits);
        break;
    case SETTING_SEGMENT:
        cpu_set_segment(cpu, setting->index, (uint16_t)bits);
        break;
    case SETTING_FLAGS:
        cpu_set_flags(cpu, bits);
        break;
    case SETTING_ST:
        x87_set_st(cpu_x87(cpu), setting->index, setting->swept ? (double)value : setting->real);
        break;
    }
}

void settings_apply(const struct settings *settings, const struct timing_run *run,
                    struct machine *machine, uint16_t segment)
{
    for (size_t i = 0; i < settings->count; i++)
        apply_one(&settings->all[i], run->values[i], machine, segment);
}
