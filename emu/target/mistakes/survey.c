/* What the whole of a program tells before it runs: its routines, how each variable is meant, and
 * whether it is size-coded. */
#include "emu/target/mistakes/checker.h"

enum {
    MOST_TINY = 1024, /* bytes */
    OPCODE_MOV_AH = 0xB4,
    OPCODE_MOV_AX = 0xB8,
};

static void note_variables(const struct effect *effect)
{
    const struct effect_memory *use = effect->memory;
    if (effect->pointer && effect->kind == EFFECT_MOVE && effect->to != NO_REGISTER)
        effect->pointer->is_named = true;
    if (!use->variable)
        return;
    bool wide = use->size > variable_size(use->variable);
    use->variable->is_named |= use->reads && !use->writes;
    use->variable->read_wide |= wide && !use->writes;
    use->variable->used_narrow |= !wide;
    use->variable->has_value |= use->writes;
}

static void note_target(const struct checker *checker, uint32_t address)
{
    const struct effect *effect = checker->effects[address];
    struct effect *target = checker_effect(checker, effect->target);
    if (!target)
        return;
    /* A call of the next instruction only pushes its address. */
    bool calls = effect->flow == FLOW_CALL && effect->target != address + effect->length;
    bool starts = effect->flow == FLOW_JUMP && address == call_stack_next_address(checker->cpu);
    target->place.is_entry |= calls || starts;
    target->place.is_jumped_to |= !calls;
}

static bool has_global_label(const struct checker *checker, uint32_t address)
{
    const struct source_symbol *label = layout_label_at(&checker->layout, address);
    return label && label->kind == SOURCE_LABEL;
}

static void find_routines(struct checker *checker, const GArray *code)
{
    const struct effect *before = NULL;
    uint32_t routine = 0, end = 0;
    for (unsigned i = 0; i < code->len; i++) {
        uint32_t address = g_array_index(code, uint32_t, i);
        struct effect *effect = checker->effects[address];
        bool is_run_into =
            before && end == address && before->flow != FLOW_JUMP && before->flow != FLOW_RETURN;
        /* Handlers, and routines that a table leads to, are not called by name. */
        bool is_apart =
            !is_run_into && !effect->place.is_jumped_to && has_global_label(checker, address);
        if (effect->place.is_entry || is_apart || !before)
            routine = address;
        effect->place.routine = routine;
        checker->shared_entries +=
            effect->place.is_entry && is_run_into && before->flow != FLOW_INT;
        bool copies_sp = effect->kind == EFFECT_MOVE && effect->from == CPU_SP;
        bool makes_frame = before && before->kind == EFFECT_PUSH && effect->to == CPU_BP;
        checker->reads_stack |= copies_sp && !makes_frame;
        before = effect;
        end = address + effect->length;
    }
}

/* A program that spends bytes on DOS's proper exit does not count them. */
static bool loads_exit_call(const struct source *source)
{
    const uint8_t *bytes = source_bytes(source);
    for (size_t i = 2; i < source_size(source); i++) {
        if (bytes[i] == DOS_EXIT &&
            (bytes[i - 1] == OPCODE_MOV_AH || bytes[i - 2] == OPCODE_MOV_AX))
            return true;
    }
    return false;
}

void survey_program(struct checker *checker)
{
    const struct source *source = checker->target.source;
    g_autoptr(GArray) code = g_array_new(false, false, sizeof(uint32_t));
    size_t count;
    for (const struct source_span *span = source_spans(source, &count); count > 0;
         count--, span++) {
        uint32_t address = target_linear(&checker->target, span->offset);
        if (layout_state(&checker->layout, address) & BYTE_CODE) {
            note_variables(checker_decode(checker, address));
            g_array_append_val(code, address);
        }
    }
    for (unsigned i = 0; i < code->len; i++)
        note_target(checker, g_array_index(code, uint32_t, i));
    find_routines(checker, code);
    checker->is_tiny = source_size(source) <= MOST_TINY && !loads_exit_call(source);
    checker->is_plain = checker->layout.has_source && !checker->is_tiny && !checker->midway &&
                        !checker->options.for_tests;
}
