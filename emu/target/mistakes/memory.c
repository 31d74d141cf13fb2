/* Accesses that miss what they were aimed at. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/target/mistakes/checker.h"

enum {
    PSP_SIZE = 0x100,
    LONGEST_INSTRUCTION = 15,
    VECTOR_USER_TIMER = 0x1C,
    LEAST_SPRAY = 16, /* bytes of code in a row; a patch is shorter */
};

static const char *name_of(const struct variable *variable)
{
    return variable->label->name;
}

static struct place segment_name(unsigned segment)
{
    return checker_upper(register_segments[segment]);
}

/* ---- Segments ---- */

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
                   name_of(variable), variable->segment, name.text, value, why);
}

bool memory_check_segment(struct checker *checker, struct variable *variable,
                          const struct effect_memory *use)
{
    const struct thread *thread = &checker->run.thread;
    if (!(checker->run.known_segments >> use->segment & 1))
        return true;
    uint16_t value = checker->run.segments[use->segment];
    bool right = value == variable->segment;
    variable->history.reached |= right;
    if (G_UNLIKELY(thread->in_handler) && use->segment != CPU_CS && use->segment != CPU_SS &&
        !thread->segment_loads[use->segment].address && (!right || in_user_timer(checker))) {
        checker_report(checker, MISTAKE_HANDLER_SEGMENT, GRAVITY_HARMFUL, checker->run.now,
                       "the handler reaches `%s` through %s, which it has not loaded: %s; write "
                       "[cs:%s], or save and load %s",
                       name_of(variable), segment_name(use->segment).text,
                       in_user_timer(checker) ? "a real BIOS calls INT 1Ch with segments of its own"
                                              : "that is whatever the interrupted code had",
                       name_of(variable), segment_name(use->segment).text);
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

/* ---- Overruns ---- */

/* One write or loop may set several variables on purpose, and then ends where one of them does. */
static bool covers_exactly(const struct checker *checker, const struct variable *aim)
{
    const struct variable *last = layout_variable(&checker->layout, aim->history.written_to - 1);
    return last && last->end == aim->history.written_to &&
           (last->start != aim->end || variable_is_array(last));
}

/* It matters once the program uses what it has trampled. */
static void use_trampled(struct checker *checker, struct variable *variable, bool replaces)
{
    const struct variable *aim = variable->history.trampler;
    variable->history.trampler = NULL;
    if (!replaces && !covers_exactly(checker, aim))
        checker_report(checker, MISTAKE_OVERRUN, GRAVITY_HARMFUL, variable->history.trampled,
                       "this writes past the end of `%s`, which has %s byte%s, into `%s`",
                       name_of(aim), number_grouped(variable_size(aim)).text,
                       variable_size(aim) == 1 ? "" : "s", name_of(variable));
}

/* Variables in a row are also how structures are written, with the first standing for all. */
static bool is_overrun(const struct effect *effect, const struct variable *aim,
                       const struct variable *victim)
{
    const char *dot = victim->label->name + strlen(name_of(aim));
    if (g_str_has_prefix(name_of(victim), name_of(aim)) && *dot == '.')
        return false;
    if (variable_is_array(aim))
        return aim->history.written_to >= aim->end || variable_size(victim) != variable_size(aim) ||
               (effect && !effect->address_lanes);
    bool too_wide = effect && !effect->address_lanes && effect->memory[0].size > variable_size(aim);
    return too_wide && victim->has_value &&
           !(aim->used_narrow && (aim->read_wide || effect->immediate));
}

static void trample_code(struct checker *checker, uint32_t address, bool surely)
{
    checker->run.trampled = true;
    for (uint32_t at = address; at + LONGEST_INSTRUCTION > address && at > 0; at--) {
        struct effect *victim = checker_effect(checker, at);
        if (victim && at + victim->length > address && !victim->history.trampled) {
            victim->history.trampled = true;
            victim->history.surely = surely;
            victim->history.trampler = checker->run.now;
        }
    }
}

/* Whether a line has given the pointer of a write a label of code, as a patch does. */
static bool is_aimed_at_code(const struct checker *checker, const struct effect_memory *use)
{
    const struct effect *writer =
        checker_effect(checker, checker->run.thread.origins[use->base].writer);
    return use->addressed ||
           (writer && writer->kind == EFFECT_MOVE && writer->immediate &&
            layout_state(
                &checker->layout,
                machine_linear(checker->run.segments[CPU_CS],
                               machine_peek16(checker->target.machine,
                                              checker->run.thread.origins[use->base].writer +
                                                  writer->length - 2))) &
                BYTE_CODE);
}

static void write_system(struct checker *checker, const struct effect *effect, uint32_t address)
{
    const struct effect_memory *use = effect->memory;
    bool fills = effect->string && effect->repeats && effect->memory_count == 1;
    if (address >= machine_linear(DOS_PSP_SEGMENT, 0)) {
        if (!use->addressed && !checker->run.system_write.address) {
            checker->run.system_write = checker->run.now;
            checker->run.system_address = address;
        }
    } else if (fills || (use->size == 1 && !effect->repeats)) {
        checker_report(checker, MISTAKE_SYSTEM_OVERWRITTEN, GRAVITY_HARMFUL, checker->run.now,
                       "this writes over the vector of INT %02Xh, at 0000:%04X; check %s",
                       address / 4, address, segment_name(use->segment).text);
    }
}

static void note_stray(struct checker *checker, uint32_t address)
{
    checker->run.stray_write = checker->run.now;
    checker->run.stray_address = address;
    checker->run.waited = false;
    layout_change(&checker->layout, address, 1, BYTE_KEPT, 0);
}

void memory_written(struct checker *checker, const struct effect *effect, struct variable *aim,
                    const struct access *access)
{
    uint32_t address = access->address;
    unsigned state = layout_state(&checker->layout, address);
    struct variable *victim = layout_variable(&checker->layout, address);
    if (aim && address >= aim->start && address - aim->start < TARGET_SEGMENT_SIZE) {
        if (victim && victim != aim && access->changes && !victim->history.trampler &&
            is_overrun(effect, aim, victim)) {
            victim->history.trampler = aim;
            victim->history.trampled = checker->run.now;
        }
        aim->history.written_to = MAX(aim->history.written_to, address + 1);
    }
    if (state & BYTE_CODE && access->changes &&
        (aim || !is_aimed_at_code(checker, effect->memory))) {
        bool sprays = effect && address >= LEAST_SPRAY &&
                      layout_state(&checker->layout, address - LEAST_SPRAY) & BYTE_CHANGED &&
                      layout_state(&checker->layout, address - 1) & BYTE_CHANGED;
        trample_code(checker, address, aim || sprays);
    } else if (effect && state & BYTE_GUARDED && !victim && !(state & BYTE_CODE) &&
               access->changes) {
        write_system(checker, effect, address);
    } else if (effect && !aim && !victim && state & BYTE_UNWRITTEN && checker->run.in_mode_13h &&
               !checker->run.drew && !checker->run.stray_address &&
               !checker->run.thread.in_handler && effect->memory[0].segment != CPU_SS) {
        note_stray(checker, address);
    }
}

/* ---- String instructions ---- */

static void report_direction(struct checker *checker, const struct variable *variable)
{
    checker_report(checker, MISTAKE_DIRECTION, GRAVITY_HARMFUL, checker->run.now,
                   "DF is still set, so this runs backwards from the start of `%s`, out of it; put "
                   "CLD after the code that uses STD",
                   name_of(variable));
}

static void step_string(struct checker *checker, struct effect *effect,
                        const struct effect_memory *use)
{
    struct origin *origin = &checker->run.thread.origins[use->base];
    if (origin->went_back && checker->run.backwards && origin->variable)
        report_direction(checker, origin->variable);
    origin->went_back = origin->at_start && checker->run.backwards && !effect->repeats;
    origin->at_start = false;
}

bool memory_step(struct checker *checker, struct effect *effect)
{
    bool aimed = true;
    if (effect->pointer && G_UNLIKELY(effect->pointer->history.trampler))
        use_trampled(checker, effect->pointer, false);
    for (const struct effect_memory *use = effect->memory;
         use < effect->memory + effect->memory_count; use++) {
        struct variable *variable = checker_aim(checker, use);
        if (!variable)
            continue;
        aimed &= memory_check_segment(checker, variable, use);
        if (G_UNLIKELY(variable->history.trampler) && (use->reads || !variable_is_array(variable)))
            use_trampled(checker, variable, !use->reads);
        if (effect->string)
            step_string(checker, effect, use);
    }
    return aimed;
}

static void check_span(struct checker *checker, const struct effect *effect,
                       const struct effect_memory *use, uint32_t size)
{
    const struct origin *origin = &checker->run.thread.origins[use->base];
    uint16_t segment = checker->run.segments[use->segment],
             offset = checker_register(checker, use->base);
    bool backwards = checker->run.backwards;
    uint16_t lowest = backwards ? offset + use->size - size : offset;
    uint16_t to_itself = checker->run.now.address - machine_linear(segment, lowest);
    /* From wherever DI is, that is the short way to clear all of it. */
    bool fills_segment = size + 2 * use->size - TARGET_SEGMENT_SIZE <= 2U * use->size;
    bool own_segment = checker->run.now.address - machine_linear(segment, 0) < TARGET_SEGMENT_SIZE;
    if (backwards && origin->at_start && origin->variable)
        report_direction(checker, origin->variable);
    else if (use->writes && own_segment && to_itself < size &&
             (checker->layout.has_source || effect->memory_count == 1))
        checker_report(checker, MISTAKE_CODE_OVERWRITTEN,
                       checker->layout.has_source ? GRAVITY_DERAILS : GRAVITY_SUSPECT,
                       checker->run.now,
                       "this overwrites the program itself: it writes %s bytes from %04X:%04X, and "
                       "ES is the program's own segment; for the screen, load ES with A000h",
                       number_grouped(size).text, segment, offset);
    else if (use->writes && lowest + size > TARGET_SEGMENT_SIZE && !fills_segment &&
             checker_register(checker, CPU_CX) != UINT16_MAX &&
             (machine_linear(segment, 0) < MACHINE_VIDEO_START ||
              machine_vga(checker->target.machine)->access.linear))
        checker_report(checker, backwards ? MISTAKE_DIRECTION : MISTAKE_STRING_WRAP,
                       GRAVITY_HARMFUL, checker->run.now,
                       backwards
                           ? "DF is still set, so this writes %s bytes backwards from %04X:%04X, "
                             "and wraps round its segment; put CLD after the code that uses STD"
                           : "this writes %s bytes from %04X:%04X, and so wraps round to the start "
                             "of its segment; check CX, DI and the size of each item",
                       number_grouped(size).text, segment, offset);
}

void memory_before_repeat(struct checker *checker, const struct effect *effect, uint32_t address)
{
    uint32_t count = checker_register(checker, CPU_CX);
    if (effect->kind != EFFECT_MOVE || count < 2)
        return;
    struct mistake_moment now = checker->run.now;
    checker->run.now =
        (struct mistake_moment){address, cpu_clock(checker->cpu) - checker->run.zero};
    const struct effect_memory *source = &effect->memory[effect->memory_count - 1];
    /* The source comes first, since its variable tells more. */
    check_span(checker, effect, source, count * source->size);
    if (source != effect->memory)
        check_span(checker, effect, effect->memory, count * source->size);
    checker->run.now = now;
}

/* ---- The end ---- */

void memory_finish(struct checker *checker, enum machine_stop stop)
{
    const struct target *target = &checker->target;
    if (checker->run.system_write.address && stop == MACHINE_STOP_EXIT) {
        checker->run.now = checker->run.last_call;
        checker_report(checker, MISTAKE_SYSTEM_OVERWRITTEN, GRAVITY_HARMFUL,
                       checker->run.system_write,
                       "this writes over the PSP at offset %02Xh, which DOS needs when the program "
                       "exits; check its segment and its address",
                       checker->run.system_address - machine_linear(DOS_PSP_SEGMENT, 0));
    }
    if (checker->run.stray_address && !checker->run.drew &&
        (stop == MACHINE_STOP_EXIT || checker->run.waited)) {
        checker->run.now = checker->run.stray_write;
        checker->calls.depth = 0;
        checker_report(
            checker, MISTAKE_NOTHING_DRAWN, GRAVITY_HARMFUL, checker->run.stray_write,
            "the program sets mode 13h, but nothing reached video memory; this writes to %s, which "
            "nothing reads. The screen is the segment A000h, as in [es:di] with ES = A000h",
            far_text(target_far(target, checker->run.stray_address)).text);
    }
}
