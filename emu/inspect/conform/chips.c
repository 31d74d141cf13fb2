#include "emu/inspect/conform/chips.h"

#include "emu/base/file.h"

enum opcode {
    PUSH_SP = 0x54,
    PUSHF = 0x9C,
    POPF = 0x9D,
    IRET = 0xCF,
    LOCK = 0xF0,
    GROUP_BYTE = 0xF6,
    GROUP_WORD = 0xF7,
    GROUP_JUMPS = 0xFF,
};

enum vector { DIVIDE_ERROR = 0, INVALID_OPCODE = 6, STACK_FAULT = 12, GENERAL_FAULT = 13 };

/* A test, as the rules see it. */
struct facts {
    const struct moo_test *test;
    const struct rig_outcome *outcome;
    uint8_t opcode, modrm, reg;
    bool locked;
};

static struct facts read_facts(const struct moo_test *test)
{
    static const uint8_t prefixes[] = {0x26, 0x2E, 0x36, 0x3E, LOCK, 0xF2, 0xF3};
    struct facts facts = {.test = test};
    const uint8_t *byte = test->bytes.items, *last = byte + test->bytes.count - 1;
    for (; byte < last && memchr(prefixes, *byte, sizeof prefixes); byte++)
        facts.locked |= *byte == LOCK;
    facts.opcode = byte[0];
    facts.modrm = byte < last ? byte[1] : 0;
    facts.reg = facts.modrm >> 3 & 7;
    return facts;
}

/* ---- Flags ---- */

json_t *chips_read_metadata(const char *test_path, GError **error)
{
    enum { SIZE_LIMIT = 4 << 20 };
    g_autofree char *folder = g_path_get_dirname(test_path);
    g_autofree char *path = g_build_filename(folder, "metadata.json", NULL);
    g_autoptr(GBytes) bytes = file_read(path, SIZE_LIMIT, error);
    if (!bytes) {
        g_prefix_error(error, "80286 tests need the suite's metadata.json beside them: ");
        return NULL;
    }
    json_t *metadata = json_loads(g_bytes_get_data(bytes, NULL), 0, NULL);
    if (json_is_object(json_object_get(metadata, "opcodes")))
        return metadata;
    json_decref(metadata);
    base_fail(error, BASE_ERROR_INPUT, "%s has no table of opcodes; fetch it again", path);
    return NULL;
}

static uint16_t defined_flags(const json_t *metadata, const struct facts *facts)
{
    char key[sizeof "FF"];
    g_snprintf(key, sizeof key, "%02X", facts->opcode);
    const json_t *form = json_object_get(json_object_get(metadata, "opcodes"), key);
    g_snprintf(key, sizeof key, "%u", facts->reg);
    if (json_object_get(form, "reg"))
        form = json_object_get(json_object_get(form, "reg"), key);
    const json_t *mask = json_object_get(form, "flags-mask");
    return json_is_integer(mask) ? (uint16_t)json_integer_value(mask) : UINT16_MAX;
}

static uint32_t stack_address(const struct moo_state *state, unsigned depth)
{
    return state->registers[MOO_SS] * 16U + (uint16_t)(state->registers[MOO_SP] + depth);
}

static uint8_t stack_byte(const struct moo_state *state, unsigned depth)
{
    for (uint32_t i = 0; i < state->ram.count; i++) {
        if (moo_cell(state->ram, i).address == stack_address(state, depth))
            return moo_cell(state->ram, i).value;
    }
    return 0;
}

/* In real mode bits 12 to 15 are clear on an 80286 and set on a 186. A 386 pops IOPL and NT. */
struct chips_flags chips_expect_flags(const json_t *metadata, enum cpu_model model,
                                      const struct moo_test *test)
{
    enum { FLAGS_IN_FRAME = 4, HIGH_FLAGS = 0xF000, IOPL_AND_NT = 0x7000 };
    struct facts facts = read_facts(test);
    struct chips_flags flags = {.defined = defined_flags(metadata, &facts)};
    bool interrupted = test->exception != MOO_NO_EXCEPTION;
    flags.pushed = interrupted || facts.opcode == PUSHF;
    for (unsigned i = 0; i < 2; i++)
        flags.pushed_at[i] = stack_address(&test->final, (interrupted ? FLAGS_IN_FRAME : 0) + i);
    if (model == CPU_186) {
        flags.flipped = HIGH_FLAGS;
    } else if (!interrupted && (facts.opcode == POPF || facts.opcode == IRET)) {
        unsigned depth = facts.opcode == IRET ? FLAGS_IN_FRAME : 0;
        flags.flipped = stack_byte(&test->initial, depth + 1) << 8 & IOPL_AND_NT;
    }
    return flags;
}

/* ---- Differences ---- */

static bool faults(const struct facts *facts, int on_80286, int on_core)
{
    return facts->test->exception == on_80286 && facts->outcome->exception == on_core;
}

static bool pushes_sp(const struct facts *facts)
{
    return facts->opcode == PUSH_SP ||
           (facts->opcode == GROUP_JUMPS && facts->modrm == (0xC0 | 6 << 3 | CPU_SP));
}

static bool wraps(const struct facts *facts)
{
    return facts->test->exception == GENERAL_FAULT && facts->outcome->exception != GENERAL_FAULT;
}

static bool overruns_stack(const struct facts *facts)
{
    return faults(facts, GENERAL_FAULT, STACK_FAULT);
}

enum { ON_186 = 1 << CPU_186, FROM_386 = 1 << CPU_386 | 1 << CPU_686 };

static const struct rule {
    unsigned models;
    bool (*applies)(const struct facts *facts);
    struct chips_difference difference;
} RULES[] = {
    {ON_186, pushes_sp, {"push-sp", "the 186 pushes SP after lowering it"}},
    {ON_186, wraps, {"no-limits", "the 186 has no limit on a segment or an instruction's length"}},
    {FROM_386, overruns_stack, {"stack-fault", "past the end of SS the 386 raises 12, not 13"}},
};

const struct chips_difference *chips_explain(enum cpu_model model, const struct moo_test *test,
                                             const struct rig_outcome *outcome)
{
    struct facts facts = read_facts(test);
    facts.outcome = outcome;
    for (size_t i = 0; outcome->finished && i < G_N_ELEMENTS(RULES); i++) {
        if ((RULES[i].models >> model & 1) && RULES[i].applies(&facts))
            return &RULES[i].difference;
    }
    return NULL;
}
