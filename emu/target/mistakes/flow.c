/* Running what is no code, or is another routine's. */
#include <string.h>

#include "emu/target/mistakes/checker.h"
#include "emu/target/stray.h"

enum {
    LONGEST_SPELT_CODE = 8, /* bytes of DB with a label that may be an instruction NASM lacks */
    NEAR_END = 256,
    LONGEST_SEARCH = 1024, /* bytes of a routine */
    RECENT_CLOCKS = 5000,
    NEAR_INSTRUCTIONS = 4,
    PSP_CALL = 0x05,
    PSP_DISPATCHER = 0x50,
};

/* ---- What is no code ---- */

bool flow_is_system_data(uint32_t address)
{
    uint32_t in_psp = address - machine_linear(DOS_PSP_SEGMENT, 0);
    return address < BIOS_DATA_END || (in_psp > 0 && in_psp < PSP_DISPATCHER && in_psp != PSP_CALL);
}

static bool fell_here(const struct checker *checker)
{
    const struct effect *before = checker_effect(checker, checker->run.previous.address);
    return before && checker->run.previous.address + before->length == checker->run.now.address;
}

static const char *missing_end(const struct checker *checker)
{
    return checker->calls.depth ? "end the routine with RET"
           : source_format(checker->target.source) == EXECUTABLE_BOOT
               ? "end it with `jmp $`"
               : "end it with `mov ax, 4C00h` and `int 21h`";
}

/* DB also spells instructions, and INCBIN brings whole routines. */
static bool is_surely_data(const struct checker *checker, const struct source_span *span,
                           const struct variable *variable)
{
    g_autofree char *statement = source_statement(checker->target.source, span->offset);
    bool is_blank = variable_size(variable) >= 2 &&
                    !machine_peek16(checker->target.machine, checker->run.now.address);
    /* Size-coded programs keep variables in instructions that run only once. */
    bool may_be_spelt =
        checker->is_tiny && span->unit == 1 && variable_size(variable) <= LONGEST_SPELT_CODE;
    if (!variable->loaded || is_blank || (variable->is_named && !may_be_spelt))
        return true;
    if (!statement || g_ascii_strncasecmp(statement, "incbin", strlen("incbin")) == 0)
        return false;
    bool is_table = variable_size(variable) > LONGEST_SPELT_CODE && span->unit > 1;
    return strpbrk(statement, "'\"`") || (is_table && fell_here(checker));
}

static void meet_data(struct checker *checker, const struct source_span *span)
{
    struct mistake_moment from = checker->run.previous;
    const struct variable *variable = layout_variable(&checker->layout, checker->run.now.address);
    const struct source_span *before = layout_span(&checker->layout, from.address);
    bool first = from.address == checker->run.now.address;
    if (!first && before && before->data &&
        layout_variable(&checker->layout, from.address) == variable)
        return;
    /* A table may begin with the byte of a RET, to serve as one. */
    bool returns = checker_effect(checker, checker->run.now.address)->flow == FLOW_RETURN;
    enum gravity gravity = variable && !returns && is_surely_data(checker, span, variable)
                               ? GRAVITY_DERAILS
                               : GRAVITY_SUSPECT;
    struct mistake_moment end = checker->run.last_of_code;
    if (variable && checker->calls.depth && end.address &&
        checker->run.now.clock - end.clock < RECENT_CLOCKS && fell_here(checker)) {
        checker_report(checker, MISTAKE_DATA_EXECUTED, gravity, end,
                       "the program runs on from here into `%s`, which is data; %s",
                       variable->label->name, missing_end(checker));
        return;
    }
    g_autofree char *what = variable ? g_strdup_printf("`%s` is data, and", variable->label->name)
                                     : g_strdup("this data");
    g_autofree char *how =
        first ? g_strdup("the program starts here; put the data after the code, or jump over it")
              : g_strdup_printf(fell_here(checker)
                                    ? "%s runs on into it; an exit, RET or JMP is missing there"
                                    : "%s jumps to it",
                                checker_place(checker, from.address).text);
    checker_report(checker, MISTAKE_DATA_EXECUTED, gravity, checker->run.now,
                   "%s is executed as code: %s", what, how);
}

static void meet_nothing(struct checker *checker)
{
    struct mistake_moment from = checker->run.previous;
    struct mistake_moment here = checker->run.now;
    bool fell = fell_here(checker);
    /* Size-coded programs end by running, jumping or returning to the zeros after them. */
    bool past_end =
        here.address - target_linear(&checker->target, source_size(checker->target.source)) <
        NEAR_END;
    bool after_bad_return =
        checker->run.derailment_found && checker->run.derailment.kind == MISTAKE_BAD_RETURN;
    bool sure = checker->layout.has_source ||
                (checker->run.derailed ? after_bad_return : !fell && !past_end);
    enum gravity gravity = sure ? GRAVITY_CRASH : GRAVITY_DERAILS;
    struct far_text to = far_text(target_far(&checker->target, checker->run.now.address));
    checker->run.now = from; /* there is no line to show in empty memory */
    if (fell)
        checker_report(
            checker, MISTAKE_RAN_OFF, gravity, from,
            "the program runs off its end after this, into memory that holds no code; %s",
            missing_end(checker));
    else
        checker_report(checker, MISTAKE_WILD_JUMP, gravity, from,
                       "this leads to %s, where there is no code", to.text);
    checker->run.now = here;
}

static bool is_no_code(const struct checker *checker, uint32_t address)
{
    bool is_untouched =
        (layout_state(&checker->layout, address) & (BYTE_GUARDED | BYTE_CHANGED)) == BYTE_GUARDED;
    return stray_is_nothing(&checker->target, address) ||
           (flow_is_system_data(address) && is_untouched);
}

void flow_step(struct checker *checker, struct effect *effect)
{
    uint32_t address = checker->run.now.address;
    unsigned state = layout_state(&checker->layout, address);
    const struct source_span *span = layout_span(&checker->layout, address);
    struct effect_history *history = &effect->history;
    if (!(state & BYTE_CODE) && fell_here(checker) &&
        checker_routine(checker, checker->run.previous.address))
        checker->run.last_of_code = checker->run.previous;
    if (history->trampled)
        checker_report(checker, MISTAKE_CODE_OVERWRITTEN,
                       history->surely ? GRAVITY_DERAILS : GRAVITY_SUSPECT, history->trampler,
                       "this write overwrites the program's code at %s, which then runs; check its "
                       "segment, its address and its count",
                       checker_place(checker, address).text);
    else if (span && span->data && !(state & BYTE_CHANGED) &&
             checker->ram[address] == layout_loaded_byte(&checker->layout, address))
        meet_data(checker, span);
    else if (checker_effect(checker, checker->run.previous.address) && is_no_code(checker, address))
        meet_nothing(checker);
    history->unseen = history->trampled = false;
}

/* ---- Running into the next routine ---- */

static bool is_called_from(const struct checker *checker, uint32_t routine, uint32_t entry)
{
    for (uint32_t at = entry - 1; at >= routine && entry - at < LONGEST_SEARCH; at--) {
        const struct effect *effect = checker_effect(checker, at);
        if (effect && effect->flow == FLOW_CALL && effect->target == entry)
            return true;
    }
    return false;
}

static bool is_waiting_caller(const struct checker *checker, uint32_t entry)
{
    for (unsigned i = 0; i < checker->calls.depth; i++) {
        const struct call_frame *frame = &checker->calls.frames[i];
        if (frame->kind == CALL_KIND_CALL && checker_routine(checker, frame->site) == entry)
            return frame->target != entry;
    }
    return false;
}

/* Those who mean it mostly say so. */
static bool is_said_to_fall(const struct checker *checker)
{
    const struct source_span *from = layout_span(&checker->layout, checker->run.previous.address);
    const struct source_span *to = layout_span(&checker->layout, checker->run.now.address);
    for (struct source_location at = from->at; at.file == to->at.file && at.line < to->at.line;
         at.line++) {
        if (g_regex_match_simple(";.*(\\bfall|\\bthrough|\\bthru|\\bruns? (on|into))",
                                 source_text(at), G_REGEX_CASELESS, 0))
            return true;
    }
    return false;
}

/* To run on into a routine is also the short way to call it last. What comes before then prepares
 * for it, whereas a routine that has lost its RET has just finished its work. */
static bool has_lost_its_end(const struct checker *checker, const struct effect *last)
{
    uint32_t entry = checker->run.now.address;
    if (!checker_in_plain_code(checker) || is_called_from(checker, last->place.routine, entry))
        return false;

    bool ends_loop = last->flow == FLOW_MAY_JUMP && last->target < entry &&
                     checker_routine(checker, last->target) == last->place.routine;
    if (is_waiting_caller(checker, entry))
        return ends_loop || last->flow != FLOW_MAY_JUMP; /* else a recursion, with its way out */
    bool finishes = ends_loop || effect_store(last) || last->kind == EFFECT_OUT;
    bool restores = effect_is_pop(last) && !checker->run.thread.mispaired;
    return checker->calls.depth && (restores || (finishes && checker->shared_entries == 1));
}

static bool is_followed_by_int(const struct checker *checker, uint32_t address)
{
    const struct effect *effect = checker_effect(checker, address);
    for (unsigned i = 0; effect && i < NEAR_INSTRUCTIONS && effect->flow != FLOW_INT &&
                         !(i && effect->place.is_entry);
         i++)
        effect = checker_effect(checker, address += effect->length);
    return effect && effect->flow == FLOW_INT;
}

/* AH = 4Ch has just been lost, unread. */
void flow_missed_exit(struct checker *checker, struct mistake_moment load)
{
    if (!is_followed_by_int(checker, load.address))
        checker_report(checker, MISTAKE_RAN_OFF, GRAVITY_DERAILS, load,
                       "this prepares DOS's exit, but the program runs on; `int 21h` must follow");
}

void flow_entered(struct checker *checker)
{
    if (!fell_here(checker))
        return;
    const struct effect *last = checker_effect(checker, checker->run.previous.address);
    struct effect *entry = checker_effect(checker, checker->run.now.address);
    bool is_start = !checker->calls.depth && entry->place.is_jumped_to;
    if (last->flow == FLOW_JUMP || last->flow == FLOW_RETURN || !last->place.routine || is_start ||
        entry->history.run_into)
        return;
    entry->history.run_into = true;
    if (last->telling_lanes && !(last->telling_lanes & LANES_LOW))
        flow_missed_exit(checker, checker->run.previous);
    const struct source_symbol *label = layout_label_at(&checker->layout, checker->run.now.address);
    bool prepares =
        last->flow == FLOW_CALL || (last->kind == EFFECT_MOVE && last->to != NO_REGISTER);
    if (label && label->kind == SOURCE_LABEL && !prepares && !is_said_to_fall(checker))
        checker_report(checker, MISTAKE_RAN_OFF,
                       has_lost_its_end(checker, last) ? GRAVITY_DERAILS : GRAVITY_SUSPECT,
                       checker->run.previous,
                       "the program runs on from here into the routine `%s`; %s", label->name,
                       missing_end(checker));
}

/* ---- Faults ---- */

void checker_explain_garbage(struct checker *checker)
{
    enum mistake_kind kind = checker->run.derailment.kind;
    /* A stack may take long to grow through the variables to the code. */
    bool lasts = checker->run.derailed || kind == MISTAKE_STACK_OVERFLOW;
    /* Running into the next routine makes no garbage, and a binary may end in some on purpose. */
    bool explains =
        checker->layout.has_source ? kind != MISTAKE_RAN_OFF : kind == MISTAKE_BAD_RETURN;
    /* Data before the code often does no harm, and the program then runs as it would on a PC. */
    bool may_recover = kind == MISTAKE_DATA_EXECUTED &&
                       (checker->run.sound_steps || machine_exit_code(checker->target.machine) < 0);
    if (checker->run.derailment_found && lasts && explains && !may_recover)
        checker_add(checker, &checker->run.derailment, GRAVITY_CRASH);
}

void flow_finish(struct checker *checker, enum machine_stop stop)
{
    const struct machine_notice *notice = machine_stop_notice(checker->target.machine);
    bool derailed = checker->run.derailed && checker->run.derailment_found;
    if (stop == MACHINE_STOP_FAULT ||
        (derailed && (stop == MACHINE_STOP_UNSUPPORTED || stop == MACHINE_STOP_STUCK)))
        checker_report(checker, MISTAKE_FAULT, GRAVITY_CRASH,
                       (struct mistake_moment){notice->address, checker->run.now.clock}, "%s",
                       notice->text);
}
