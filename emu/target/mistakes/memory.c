/* Accesses that miss what they were aimed at. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/target/mistakes/checker.h"

enum {
    LONGEST_INSTRUCTION = 15,
    LEAST_SPRAY = 16, /* bytes of code in a row; a patch is shorter */
};

static const char *name_of(const struct variable *variable)
{
    return variable->label->name;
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
    bool is_too_small = aim->read_wide && !aim->used_narrow;
    /* A write to the neighbour spoils such a variable in turn, unless the two are halves of one. */
    bool shares_bytes =
        is_too_small && !variable_is_array(aim) && variable_size(variable) > variable_size(aim);
    if ((replaces && !shares_bytes) || covers_exactly(checker, aim))
        return;
    if (is_too_small)
        checker_report(
            checker, MISTAKE_OVERRUN, GRAVITY_HARMFUL,
            (struct mistake_moment){aim->start, variable->history.trampled.clock},
            "`%s` has too few bytes for the way it is read and written, so %s writes into `%s`",
            name_of(aim), checker_place(checker, variable->history.trampled.address).text,
            name_of(variable));
    else
        checker_report(checker, MISTAKE_OVERRUN, GRAVITY_HARMFUL, variable->history.trampled,
                       "this writes past the end of `%s`, which has %s byte%s, into `%s`; check "
                       "the count and the index, or the size at %s",
                       name_of(aim), number_grouped(variable_size(aim)).text,
                       variable_size(aim) == 1 ? "" : "s", name_of(variable),
                       checker_place(checker, aim->start).text);
}

/* Variables in a row are also how structures are written, with the first standing for all. */
static bool is_overrun(const struct effect *effect, const struct variable *aim,
                       const struct variable *victim)
{
    if (g_str_has_prefix(name_of(victim), name_of(aim)) &&
        name_of(victim)[strlen(name_of(aim))] == '.')
        return false;
    bool is_direct = effect && !effect->address_lanes;
    if (variable_is_array(aim)) {
        bool walked_out = aim->history.written_to >= aim->end;
        return walked_out || is_direct || variable_size(victim) != variable_size(aim);
    }
    bool too_wide = is_direct && effect->memory[0].size > variable_size(aim);
    bool is_pair = is_direct && aim->used_narrow && (aim->read_wide || effect->immediate);
    return too_wide && victim->has_value && !is_pair;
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
    if (use->names_address)
        return true;
    return writer && writer->kind == EFFECT_MOVE && writer->immediate &&
           layout_state(&checker->layout,
                        machine_linear(checker->run.segments[CPU_CS], writer->value)) &
               BYTE_CODE;
}

static void write_system(struct checker *checker, const struct effect *effect, uint32_t address)
{
    const struct effect_memory *use = effect->memory;
    bool fills = effect->repeats && effect->memory_count == 1;
    if (address >= machine_linear(DOS_PSP_SEGMENT, 0)) {
        if (!use->addressed && !checker->run.system_write.address) {
            checker->run.system_write = checker->run.now;
            checker->run.system_address = address;
        }
    } else if (fills || (use->size == 1 && !effect->repeats)) {
        checker_report(checker, MISTAKE_SYSTEM_OVERWRITTEN, GRAVITY_HARMFUL, checker->run.now,
                       "this writes over the vector of INT %02Xh, at 0000:%04X; check %s",
                       address / 4, address, checker_upper(register_segments[use->segment]).text);
    }
}

static void note_stray(struct checker *checker, uint32_t address)
{
    checker->run.stray_write = checker->run.now;
    checker->run.stray_address = address;
    checker->run.waited = false;
    layout_change(&checker->layout, address, 1, BYTE_KEPT, 0);
}

/* An address that no label went into cannot be meant to hit the program. */
static bool is_numeric(const struct checker *checker, const struct effect_memory *use)
{
    const struct origin *origins = checker->run.thread.origins;
    return !use->names_address && origins[use->base].is_number &&
           (use->index == NO_REGISTER || origins[use->index].is_number);
}

static void write_unaimed(struct checker *checker, const struct effect *effect,
                          const struct access *access)
{
    uint32_t address = access->address;
    const struct effect_memory *use = effect->memory;
    unsigned state = layout_state(&checker->layout, address);
    const struct variable *victim = layout_variable(&checker->layout, address);
    if (address < 4 * SYSTEM_VECTORS) {
        checker->run.vector_writes[address / 4].moment = checker->run.now;
        checker->run.vector_writes[address / 4].bytes |= 1U << address % 4;
    }
    segments_written(checker, use, address);
    bool is_first_stray =
        checker->run.in_mode_13h && !checker->run.drew && !checker->run.stray_address;
    if (state & BYTE_CODE) {
        bool sprays = layout_state(&checker->layout, address - LEAST_SPRAY) &
                      layout_state(&checker->layout, address - 1) & BYTE_CHANGED;
        if (access->changes && !is_aimed_at_code(checker, use))
            trample_code(checker, address, sprays || is_numeric(checker, use));
    } else if (victim) {
        if (checker_in_plain_code(checker) && access->changes && victim->loaded &&
            is_numeric(checker, use))
            checker_report(checker, MISTAKE_OVERRUN, GRAVITY_HARMFUL, checker->run.now,
                           "this writes into `%s`, by an address that is not made from its label; "
                           "check %s and the offset",
                           name_of(victim), checker_upper(register_segments[use->segment]).text);
    } else if (state & BYTE_GUARDED) {
        if (access->changes)
            write_system(checker, effect, address);
    } else if (state & BYTE_UNWRITTEN && is_first_stray && !checker->run.thread.in_handler &&
               use->segment != CPU_SS && !use->reads) {
        note_stray(checker, address);
    }
}

void memory_written(struct checker *checker, const struct effect *effect, struct variable *aim,
                    const struct access *access)
{
    if (!aim) {
        write_unaimed(checker, effect, access);
        return;
    }
    uint32_t address = access->address;
    struct variable *victim = layout_variable(&checker->layout, address);
    if (address - aim->start < TARGET_SEGMENT_SIZE) {
        if (victim && victim != aim && access->changes && !victim->history.trampler &&
            is_overrun(effect, aim, victim)) {
            victim->history.trampler = aim;
            victim->history.trampled = checker->run.now;
        }
        aim->history.written_to = MAX(aim->history.written_to, address + 1);
    }
    unsigned state = layout_state(&checker->layout, address);
    if (access->changes && state & BYTE_CODE)
        trample_code(checker, address, true);
    else if (access->changes && effect && state & BYTE_GUARDED && !victim)
        write_system(checker, effect, address);
}

/* ---- String instructions ---- */

/* `what` goes on from "runs backwards". The fault is the other routine's if STD was there. */
static void report_direction(struct checker *checker, const char *what)
{
    struct mistake_moment std = checker->run.thread.std;
    if (std.address && !checker_in_this_routine(checker, std.address))
        checker_report(checker, MISTAKE_DIRECTION, GRAVITY_HARMFUL, std,
                       "DF is still set after this STD, so %s runs backwards%s; put CLD after the "
                       "code that needs it",
                       checker_place(checker, checker->run.now.address).text, what);
    else
        checker_report(
            checker, MISTAKE_DIRECTION, GRAVITY_HARMFUL, checker->run.now,
            "DF is still set, so this runs backwards%s; put CLD after the code that uses STD",
            what);
}

static void report_leaving(struct checker *checker, const struct variable *variable)
{
    g_autofree char *what =
        g_strdup_printf(" from the start of `%s`, out of it", name_of(variable));
    report_direction(checker, what);
}

static void step_string(struct checker *checker, struct effect *effect,
                        const struct effect_memory *use)
{
    struct origin *origin = &checker->run.thread.origins[use->base];
    if (origin->went_back && checker->run.backwards && origin->variable)
        report_leaving(checker, origin->variable);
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
        if (G_UNLIKELY(checker->run.thread.unused_segments >> use->segment & 1))
            segments_first_use(checker, use);
        struct variable *variable = checker_aim(checker, use);
        if (use->segment == CPU_DS && use->writes && !variable &&
            checker->run.thread.origins[use->base].on_screen)
            segments_write_by_screen_offset(checker, use);
        if (!variable)
            continue;
        aimed &= segments_check(checker, variable, use);
        if (G_UNLIKELY(variable->history.trampler) && (use->reads || !variable_is_array(variable)))
            use_trampled(checker, variable, !use->reads);
        if (effect->string)
            step_string(checker, effect, use);
    }
    if (G_UNLIKELY(checker->run.backwards) && effect->string && checker->run.thread.std_returned &&
        checker_in_plain_code(checker))
        report_direction(checker, "");
    return aimed;
}

static void check_source(struct checker *checker, const struct variable *variable, uint32_t size)
{
    uint32_t end = variable->start + size;
    const struct variable *last = layout_variable(&checker->layout, end - 1);
    bool takes_whole_ones = last && last->end == end;
    /* A label may stand alone for all that follows it, up to the end of the program. */
    bool is_open =
        !variable_is_array(variable) || (!last && !target_owns(&checker->target, variable->end));
    if (checker_in_plain_code(checker) && end > variable->end + 1 && !takes_whole_ones && !is_open)
        checker_report(
            checker, MISTAKE_OVERRUN, GRAVITY_HARMFUL, checker->run.now,
            "this copies %s bytes from `%s`, which has only %s; check CX and the size of each item",
            number_grouped(size).text, name_of(variable),
            number_grouped(variable_size(variable)).text);
}

static void check_destination(struct checker *checker, const struct effect *effect, uint32_t size)
{
    const struct effect_memory *use = effect->memory;
    uint16_t segment = checker->run.segments[CPU_ES], offset = checker_register(checker, CPU_DI);
    uint16_t lowest = checker->run.backwards ? offset + use->size - size : offset;
    uint16_t to_itself = checker->run.now.address - machine_linear(segment, lowest);
    bool own_segment = checker->run.now.address - machine_linear(segment, 0) < TARGET_SEGMENT_SIZE;
    bool may_unpack = !checker->layout.has_source && effect->memory_count == 2;
    if (own_segment && to_itself < size && !may_unpack) {
        checker_report(checker, MISTAKE_CODE_OVERWRITTEN,
                       checker->layout.has_source ? GRAVITY_DERAILS : GRAVITY_SUSPECT,
                       checker->run.now,
                       "this overwrites the program itself: it writes %s bytes from %04X:%04X, and "
                       "ES is the program's own segment; for the screen, load ES with A000h",
                       number_grouped(size).text, segment, offset);
        return;
    }
    /* From wherever DI is, that is the short way to clear all of it. */
    bool fills_segment = size + 2 * use->size - TARGET_SEGMENT_SIZE <= 2U * use->size ||
                         checker_register(checker, CPU_CX) == UINT16_MAX;
    /* A picture that scrolls through the planes wraps as the card does. */
    bool may_scroll = segment >= SEGMENT_GRAPHICS && segment < SEGMENT_TEXT &&
                      !machine_vga(checker->target.machine)->access.linear;
    if (lowest + size <= TARGET_SEGMENT_SIZE || fills_segment || may_scroll)
        return;
    if (checker->run.backwards)
        report_direction(checker, ", and wraps round its segment");
    else
        checker_report(checker, MISTAKE_STRING_WRAP, GRAVITY_HARMFUL, checker->run.now,
                       "this writes %s bytes from %04X:%04X, and so wraps round to the start "
                       "of its segment; check CX, DI and the size of each item",
                       number_grouped(size).text, segment, offset);
}

void memory_before_repeat(struct checker *checker, const struct effect *effect)
{
    uint32_t count = checker_register(checker, CPU_CX);
    if (count < 2 || !effect->memory_count)
        return;
    /* The source comes first, since its variable tells more. */
    for (unsigned i = effect->memory_count; i-- > 0;) {
        const struct effect_memory *use = &effect->memory[i];
        const struct origin *origin = &checker->run.thread.origins[use->base];
        if (origin->at_start && origin->variable && checker->run.backwards)
            report_leaving(checker, origin->variable);
        else if (use->writes)
            check_destination(checker, effect, count * use->size);
        else if (origin->at_start && origin->variable)
            check_source(checker, origin->variable, count * use->size);
    }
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
        (stop == MACHINE_STOP_EXIT || stop == MACHINE_STOP_STUCK || checker->run.waited)) {
        checker->run.now = checker->run.stray_write;
        checker->calls.depth = 0;
        checker_report(
            checker, MISTAKE_NOTHING_DRAWN, GRAVITY_HARMFUL, checker->run.stray_write,
            "the program sets mode 13h, but nothing reached video memory; this writes to %s, which "
            "nothing reads. The screen is the segment A000h, as in [es:di] with ES = A000h",
            far_text(target_far(target, checker->run.stray_address)).text);
    }
}
