/* Segment registers that hold the wrong value, and accesses through the wrong one. */
#include "emu/target/mistakes/checker.h"

enum {
    VECTOR_USER_TIMER = 0x1C,

    NEAR_BYTES = 24,
    SEGMENT_BIOS_DATA = 0x40,
    LOWEST_SPARE_SEGMENT = 0x1000, /* programs take round ones from here up without asking */
};

static struct place segment_name(unsigned segment)
{
    return checker_upper(register_segments[segment]);
}

static bool is_screen(uint16_t segment)
{
    return segment >= SEGMENT_GRAPHICS && segment < SEGMENT_VIDEO_END;
}

static bool is_known(const struct checker *checker, unsigned segment)
{
    return checker->run.known_segments >> segment & 1;
}

/* ---- Variables ---- */

static bool in_user_timer(const struct checker *checker)
{
    for (unsigned i = checker->calls.depth; i-- > 0;) {
        const struct call_frame *frame = &checker->calls.frames[i];
        if (frame->kind != CALL_KIND_CALL)
            return frame->vector == VECTOR_USER_TIMER;
    }
    return false;
}

/* A program may keep a copy of its data, or its .bss, at the same offsets of another segment. */
static bool is_surely_astray(const struct checker *checker, const struct variable *variable,
                             const struct effect_memory *use, uint32_t address)
{
    if (!variable->loaded && !variable->history.reached)
        return address < machine_linear(DOS_PSP_SEGMENT, PSP_SIZE) &&
               source_format(checker->target.source) != EXECUTABLE_BOOT;
    if (address >= MACHINE_RAM_SIZE || address < machine_linear(DOS_PSP_SEGMENT, PSP_SIZE))
        return use->reads || use->variable || variable->history.reached;
    return target_owns(&checker->target, address) ||
           (layout_state(&checker->layout, address) & BYTE_UNWRITTEN &&
            (use->reads || use->variable));
}

static void report_segment(struct checker *checker, const struct variable *variable,
                           unsigned segment)
{
    uint16_t value = checker->run.segments[segment];
    struct mistake_moment load = checker->run.thread.segment_loads[segment],
                          guilty = checker->run.now;
    uint32_t origin = source_origin(checker->target.source);
    struct place name = segment_name(segment);
    g_autofree char *why = NULL;
    if (load.address && origin &&
        machine_linear(value, 0) == machine_linear(variable->segment, origin)) {
        why = g_strdup_printf("ORG %Xh and this %s add up; use one of them", origin, name.text);
        guilty = load;
    } else if (load.address) {
        why = g_strdup_printf("%s loaded it", checker_place(checker, load.address).text);
    } else if (source_format(checker->target.source) == EXECUTABLE_EXE &&
               value == DOS_PSP_SEGMENT) {
        why = g_strdup(
            "it still points at the PSP, as DOS starts an .EXE; load it with the data's segment");
    } else {
        why = g_strdup(source_format(checker->target.source) == EXECUTABLE_COM
                           ? "a .COM program needs `org 100h`"
                           : "the program never loaded it");
    }
    checker_report(checker, MISTAKE_WRONG_SEGMENT, GRAVITY_HARMFUL, guilty,
                   "`%s` is in segment %04Xh, but is reached through %s = %04Xh: %s",
                   variable->label->name, variable->segment, name.text, value, why);
}

bool segments_check(struct checker *checker, struct variable *variable,
                    const struct effect_memory *use)
{
    const struct thread *thread = &checker->run.thread;
    if (!is_known(checker, use->segment))
        return true;
    uint16_t value = checker->run.segments[use->segment];
    bool right = value == variable->segment;
    variable->history.reached |= right;
    if (G_UNLIKELY(thread->in_handler) && use->segment != CPU_CS && use->segment != CPU_SS &&
        !thread->segment_loads[use->segment].address && (!right || in_user_timer(checker))) {
        uint32_t routine = checker_routine(checker, checker->run.now.address);
        if (checker->run.explained_handler == routine)
            return right;
        checker->run.explained_handler = routine;
        checker_report(checker, MISTAKE_HANDLER_SEGMENT, GRAVITY_HARMFUL, checker->run.now,
                       "the handler reaches `%s` through %s, which it has not loaded: %s; write "
                       "[cs:%s], or save and load %s",
                       variable->label->name, segment_name(use->segment).text,
                       in_user_timer(checker) ? "a real BIOS calls INT 1Ch with segments of its own"
                                              : "that is whatever the interrupted code had",
                       variable->label->name, segment_name(use->segment).text);
        return right;
    }
    if (right ||
        !is_surely_astray(checker, variable, use, machine_linear(value, variable->label->value)))
        return true;
    /* One wrong load misleads every line after it. */
    uint32_t load = 1 + thread->segment_loads[use->segment].address;
    if (checker->run.explained_load != load)
        report_segment(checker, variable, use->segment);
    checker->run.explained_load = load;
    return false;
}

/* ---- The screen's segment, which never gets to ES ---- */

static bool is_followed_by_load(const struct checker *checker, uint32_t address, unsigned from)
{
    for (uint32_t at = address; at < address + NEAR_BYTES; at++) {
        const struct effect *effect = checker_effect(checker, at);
        if (effect && effect->loaded_segments && effect->from == from)
            return true;
    }
    return false;
}

void segments_missed_screen(struct checker *checker, struct mistake_moment load)
{
    const struct effect *effect = checker_effect(checker, load.address);
    bool may_be_there = !is_known(checker, CPU_ES) || !is_known(checker, CPU_DS);
    for (unsigned i = 0; i < CPU_SEGMENT_COUNT; i++)
        may_be_there |= checker->run.segments[i] == effect->value;
    if (may_be_there || effect->to == NO_REGISTER ||
        is_followed_by_load(checker, load.address, effect->to))
        return;
    checker_report(checker, MISTAKE_WRONG_SEGMENT, GRAVITY_HARMFUL, load,
                   "%04Xh, the screen's segment, is loaded here, but is lost before it reaches a "
                   "segment register; add `mov es, %s`",
                   effect->value, register_words[effect->to]);
    checker->run.explained_load = 1 + checker->run.thread.segment_loads[CPU_ES].address;
}

/* ---- A write that lacks its ES: ---- */

static void report_override(struct checker *checker)
{
    checker_report(checker, MISTAKE_WRONG_SEGMENT, GRAVITY_HARMFUL, checker->run.plain_write,
                   "this writes through DS to the program's own segment, but the screen is in ES; "
                   "put `es:` before the address");
}

void segments_drew(struct checker *checker, const struct effect_memory *use)
{
    struct origin *origin = &checker->run.thread.origins[use->base];
    if (origin->off_screen)
        report_override(checker);
    origin->on_screen = use->base != NO_REGISTER;
}

static bool is_beside_screen(const struct checker *checker, const struct effect_memory *use)
{
    const uint16_t *segments = checker->run.segments;
    return use->segment == CPU_DS && use->base != NO_REGISTER && !use->names_address &&
           is_known(checker, CPU_DS) && is_known(checker, CPU_ES) &&
           segments[CPU_DS] == segments[CPU_CS] && is_screen(segments[CPU_ES]);
}

void segments_write_by_screen_offset(struct checker *checker, const struct effect_memory *use)
{
    if (checker->layout.has_source && is_beside_screen(checker, use)) {
        checker->run.plain_write = checker->run.now;
        report_override(checker);
    }
}

/* This may be a buffer past the program's end, so it takes a second sign. */
void segments_written(struct checker *checker, const struct effect_memory *use, uint32_t address)
{
    struct thread *thread = &checker->run.thread;
    if (!checker_in_plain_code(checker) || !is_beside_screen(checker, use) ||
        layout_variable(&checker->layout, address))
        return;
    checker->run.plain_write = checker->run.now;
    thread->origins[use->base].off_screen = true;
    checker->run.plain_write_waits =
        checker_in_this_routine(checker, thread->segment_loads[CPU_ES].address);
}

void segments_check_unused(struct checker *checker)
{
    if (checker->run.plain_write_waits &&
        checker_in_this_routine(checker, checker->run.plain_write.address)) {
        if (checker->run.thread.unused_segments >> CPU_ES & 1)
            report_override(checker);
        checker->run.plain_write_waits = false;
    }
}

/* ---- Loads ---- */

/* A register that a routine saves, and then uses without setting it, was meant as scratch. */
static bool holds_no_segment(const struct checker *checker, struct origin origin)
{
    const struct effect *writer = checker_effect(checker, origin.writer);
    if (!writer || writer->width == 1)
        return writer || !origin.writer;
    bool is_own = checker_in_this_routine(checker, origin.writer);
    bool is_of_bios = writer->flow == FLOW_INT && writer->value != VECTOR_DOS;
    return !is_own && origin.saved && (origin.is_number || is_of_bios);
}

void segments_loading(struct checker *checker, const struct effect *effect)
{
    struct thread *thread = &checker->run.thread;
    unsigned loaded = effect->loaded_segments;
    if (loaded & 1U << CPU_ES)
        segments_check_unused(checker);
    checker->run.known_segments &= ~loaded;
    thread->unused_segments |= loaded;
    thread->doubtful_segments &= ~loaded;
    /* An .EXE has its segments as numbers, and a boot sector owns all of memory. */
    bool is_judged =
        checker_in_plain_code(checker) && source_format(checker->target.source) == EXECUTABLE_COM;
    if (is_judged && effect->kind == EFFECT_MOVE && effect->from != NO_REGISTER &&
        holds_no_segment(checker, thread->origins[effect->from]))
        thread->doubtful_segments |= loaded;
    for (; loaded; loaded &= loaded - 1)
        thread->segment_loads[g_bit_nth_lsf(loaded, -1)] = checker->run.now;
}

void segments_first_use(struct checker *checker, const struct effect_memory *use)
{
    struct thread *thread = &checker->run.thread;
    uint16_t value = checker->run.segments[use->segment];
    thread->unused_segments &= ~(1U << use->segment);
    if (!(thread->doubtful_segments >> use->segment & 1) || !is_known(checker, use->segment))
        return;
    bool is_spare = value >= LOWEST_SPARE_SEGMENT && value % 0x10 == 0;
    bool is_usual = value >= SEGMENT_GRAPHICS || value == SEGMENT_BIOS_DATA ||
                    value == checker->run.segments[CPU_CS];
    bool is_vector = !value && (use->addressed || use->base == CPU_BX || !use->writes);
    if (is_spare || is_usual || is_vector)
        return;
    checker_report(checker, MISTAKE_WRONG_SEGMENT, use->writes ? GRAVITY_DERAILS : GRAVITY_HARMFUL,
                   thread->segment_loads[use->segment],
                   "this loads %s with %04Xh, a leftover that is no segment of the program's, and "
                   "memory is then reached through it; set the register first",
                   segment_name(use->segment).text, value);
}
