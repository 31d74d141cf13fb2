#include "emu/target/registers.h"

#include <string.h>

/* clang-format off */
#define GENERAL(name, index) \
    {name, REGISTER_GENERAL, index, 0, 16, false}, {"e" name, REGISTER_GENERAL, index, 0, 32, true}
#define HALVES(letter, index) \
    {letter "l", REGISTER_GENERAL, index, 0, 8, false}, \
    {letter "h", REGISTER_GENERAL, index, 8, 8, false}
#define FLAG(name, bit) {name, REGISTER_FLAGS, 0, bit, 1, false}
#define ST(index) {"st" #index, REGISTER_ST, index, 0, 80, true}
/* clang-format on */

enum { FPU_STATUS, FPU_CONTROL, FPU_DEPTH };

const char *const register_words[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
const char *const register_segments[] = {"es", "cs", "ss", "ds", "fs", "gs"};

/* clang-format off */
const struct register_name register_names[] = {
    GENERAL("ax", CPU_AX), GENERAL("bx", CPU_BX), GENERAL("cx", CPU_CX), GENERAL("dx", CPU_DX),
    GENERAL("si", CPU_SI), GENERAL("di", CPU_DI), GENERAL("bp", CPU_BP), GENERAL("sp", CPU_SP),
    HALVES("a", CPU_AX), HALVES("b", CPU_BX), HALVES("c", CPU_CX), HALVES("d", CPU_DX),
    {"cs", REGISTER_SEGMENT, CPU_CS, 0, 16, false}, {"ds", REGISTER_SEGMENT, CPU_DS, 0, 16, false},
    {"es", REGISTER_SEGMENT, CPU_ES, 0, 16, false}, {"ss", REGISTER_SEGMENT, CPU_SS, 0, 16, false},
    {"fs", REGISTER_SEGMENT, CPU_FS, 0, 16, true}, {"gs", REGISTER_SEGMENT, CPU_GS, 0, 16, true},
    {"ip", REGISTER_IP, 0, 0, 16, false}, {"pc", REGISTER_IP, 0, 0, 16, false},
    /* gdb has only the 32-bit names of these two, whatever the processor. */
    {"eip", REGISTER_IP, 0, 0, 16, false},
    {"flags", REGISTER_FLAGS, 0, 0, 16, false}, {"eflags", REGISTER_FLAGS, 0, 0, 32, false},
    FLAG("cf", 0), FLAG("pf", 2), FLAG("af", 4), FLAG("zf", 6), FLAG("sf", 7), FLAG("tf", 8),
    FLAG("if", 9), FLAG("df", 10), FLAG("of", 11),
    ST(0), ST(1), ST(2), ST(3), ST(4), ST(5), ST(6), ST(7),
    {"fpu_status", REGISTER_FPU, FPU_STATUS, 0, 16, true},
    {"fpu_control", REGISTER_FPU, FPU_CONTROL, 0, 16, true},
    {"fpu_depth", REGISTER_FPU, FPU_DEPTH, 0, 8, true},
    {0},
};
/* clang-format on */

const struct register_name *register_find(const char *name)
{
    for (const struct register_name *which = register_names; which->name; which++) {
        if (g_ascii_strcasecmp(which->name, name) == 0)
            return which;
    }
    return NULL;
}

bool register_exists(const struct cpu *cpu, const struct register_name *which)
{
    return !which->needs_386 || cpu_config(cpu)->model >= CPU_386;
}

bool register_is_clock(const char *name)
{
    return g_ascii_strcasecmp(name, "clock") == 0 || g_ascii_strcasecmp(name, "clocks") == 0;
}

static uint32_t mask_of(const struct register_name *which)
{
    return UINT32_MAX >> (32 - which->bits);
}

static uint32_t read_fpu(const struct x87 *x87, unsigned index)
{
    if (index != FPU_DEPTH)
        return index == FPU_STATUS ? x87_status_word(x87) : x87_control_word(x87);
    unsigned depth = 0;
    for (unsigned i = 0; i < X87_REGISTER_COUNT; i++)
        depth += x87_st_tag(x87, i) != X87_TAG_EMPTY;
    return depth;
}

uint32_t register_in_file(const struct register_file *file, const struct register_name *which)
{
    uint32_t whole = which->kind == REGISTER_GENERAL   ? file->general[which->index]
                     : which->kind == REGISTER_SEGMENT ? file->segments[which->index]
                     : which->kind == REGISTER_IP      ? file->ip
                     : which->kind == REGISTER_FPU     ? read_fpu(&file->x87, which->index)
                                                       : file->flags;
    return whole >> which->shift & mask_of(which);
}

static uint32_t read_whole(const struct cpu *cpu, const struct register_name *which)
{
    return which->kind == REGISTER_GENERAL   ? cpu_register(cpu, which->index)
           : which->kind == REGISTER_SEGMENT ? cpu_segment(cpu, which->index)
           : which->kind == REGISTER_IP      ? cpu_ip(cpu)
           : which->kind == REGISTER_FPU     ? read_fpu(cpu_x87((struct cpu *)cpu), which->index)
                                             : cpu_flags(cpu);
}

uint32_t register_read(const struct cpu *cpu, const struct register_name *which)
{
    return read_whole(cpu, which) >> which->shift & mask_of(which);
}

void register_write(struct cpu *cpu, const struct register_name *which, uint32_t value)
{
    uint32_t mask = mask_of(which) << which->shift;
    uint32_t whole = (read_whole(cpu, which) & ~mask) | (value << which->shift & mask);
    if (whole == read_whole(cpu, which))
        return;
    switch (which->kind) {
    case REGISTER_GENERAL:
        cpu_set_register(cpu, which->index, whole);
        break;
    case REGISTER_SEGMENT:
        cpu_set_segment(cpu, which->index, whole);
        break;
    case REGISTER_IP:
        cpu_jump(cpu, cpu_segment(cpu, CPU_CS), whole);
        break;
    default:
        cpu_set_flags(cpu, whole);
    }
}

void register_file_read(struct cpu *cpu, struct register_file *file)
{
    for (unsigned i = 0; i < CPU_REGISTER_COUNT; i++)
        file->general[i] = cpu_register(cpu, i);
    for (unsigned i = 0; i < CPU_SEGMENT_COUNT; i++)
        file->segments[i] = cpu_segment(cpu, i);
    file->ip = cpu_ip(cpu);
    file->flags = cpu_flags(cpu);
    file->clock = cpu_clock(cpu);
    file->x87 = *cpu_x87(cpu);
}

static void add_change(GString *text, const struct register_name *which, uint32_t old, uint32_t now,
                       bool with_old)
{
    int digits = (which->bits + 3) / 4;
    if (old != now && with_old)
        g_string_append_printf(text, " %s=%0*X->%0*X", which->name, digits, old, digits, now);
    else if (old != now)
        g_string_append_printf(text, " %s=%0*X", which->name, digits, now);
}

static bool st_differs(const struct x87 *a, const struct x87 *b, unsigned index)
{
    bool empty = x87_st_tag(a, index) == X87_TAG_EMPTY;
    if (empty || x87_st_tag(b, index) == X87_TAG_EMPTY)
        return x87_st_tag(a, index) != x87_st_tag(b, index);
    struct x87_real x = x87_st_bits(a, index), y = x87_st_bits(b, index);
    return x.significand != y.significand || x.sign_exponent != y.sign_exponent;
}

static void add_st_change(GString *text, const struct register_name *which, const struct x87 *old,
                          const struct x87 *now)
{
    if (memcmp(old, now, sizeof *now) == 0 || !st_differs(old, now, which->index))
        return;
    if (x87_st_tag(now, which->index) == X87_TAG_EMPTY)
        g_string_append_printf(text, " %s=empty", which->name);
    else
        g_string_append_printf(text, " %s=%.10Lg", which->name, x87_st(now, which->index));
}

void register_file_changes(const struct register_file *old, const struct register_file *now,
                           bool with_old, GString *text)
{
    for (const struct register_name *which = register_names; which->name; which++) {
        /* A general register shows as 16 bits, unless the upper ones changed. */
        unsigned i = which->index;
        bool shown = which->kind == REGISTER_GENERAL
                         ? which->bits == ((old->general[i] ^ now->general[i]) >> 16 ? 32 : 16)
                         : which->kind == REGISTER_SEGMENT || which->bits == 1;
        if (shown)
            add_change(text, which, register_in_file(old, which), register_in_file(now, which),
                       with_old);
        else if (which->kind == REGISTER_ST)
            add_st_change(text, which, &old->x87, &now->x87);
    }
}
