/* Returns that go astray, and a stack that leaves its room. */
#include "emu/source/disassembly.h"
#include "emu/target/mistakes/checker.h"
#include "emu/target/stray.h"

enum {
    LEAST_LEAK_TURNS = 16,
    RUNAWAY_CALLS = 100,
    MOST_BORROWED = 0x100, /* size-coded programs pop their first values from the PSP */
    OPCODE_RETF_POPPING = 0xCA,
    OPCODE_IRET = 0xCF,
};

/* ---- The room ---- */

void stack_jumped_back(struct checker *checker, struct effect *jump, uint32_t target)
{
    struct stack_watch *stack = &checker->run.stack;
    jump->history.drifts = jump->history.stack_depth == stack->depth ? 0 : jump->history.drifts + 1;
    jump->history.stack_depth = stack->depth;
    if (jump->history.drifts > stack->leak_turns) {
        stack->leak_turns = jump->history.drifts;
        stack->leak_start = target;
        stack->leak_end = checker->run.now.address;
    }
}

/* The first PUSH, or POP, of the leaking loop whose operand has too many of them; else its jump. */
static uint32_t find_unmatched(const struct checker *checker, enum effect_kind kind)
{
    const struct stack_watch *stack = &checker->run.stack;
    int excess[CPU_REGISTER_COUNT + 1] = {0};
    uint32_t first[CPU_REGISTER_COUNT + 1] = {0};
    for (uint32_t at = stack->leak_start; at < stack->leak_end; at++) {
        const struct effect *effect = checker_effect(checker, at);
        if (!effect || (effect->kind != EFFECT_PUSH && effect->kind != EFFECT_POP))
            continue;
        excess[effect->to] += effect->kind == kind ? 1 : -1;
        if (effect->kind == kind && !first[effect->to])
            first[effect->to] = at;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(excess); i++) {
        if (excess[i] > 0)
            return first[i];
    }
    return stack->leak_end;
}

static void report_overflow(struct checker *checker, uint32_t top)
{
    const struct stack_watch *stack = &checker->run.stack;
    const struct variable *victim = layout_variable(&checker->layout, top);
    g_autofree char *what =
        victim ? g_strdup_printf("`%s`", victim->label->name) : g_strdup("the program's code");
    struct mistake_moment guilty = checker->run.now;
    const char *why = "give it more room";
    if (checker->calls.depth >= RUNAWAY_CALLS) {
        guilty.address = checker->calls.frames[checker->calls.depth - 1].site;
        why = "this call is made again and again, and never returns";
    } else if (stack->leak_turns >= LEAST_LEAK_TURNS) {
        guilty.address = find_unmatched(checker, EFFECT_PUSH);
        why = "each turn of this loop pushes more than it pops";
    } else if (stack->home) {
        guilty.address = stack->home->start;
        why = "give it more room, for the BIOS, DOS and interrupts use it too";
    }
    checker_report(checker, MISTAKE_STACK_OVERFLOW, GRAVITY_DERAILS, guilty,
                   "the stack has grown by %d bytes, into %s; %s", stack->depth, what, why);
}

void stack_moved(struct checker *checker)
{
    struct stack_watch *stack = &checker->run.stack;
    const struct layout *layout = &checker->layout;
    uint16_t ss = checker->run.segments[CPU_SS], sp = checker->run.sp;
    int growth = (int16_t)(stack->sp - sp);
    if (stack->loaded || ss != stack->ss) {
        uint32_t first = machine_linear(ss, sp - 1);
        stack->home = layout_variable(layout, first);
        stack->free = layout_state(layout, first) & BYTE_CODE ||
                      (!stack->home && target_owns(&checker->target, first));
        stack->depth = growth = 0;
        stack->loaded = stack->bounded = false;
    }
    stack->ss = ss;
    stack->sp = sp;
    stack->depth += growth;
    uint32_t top = machine_linear(ss, sp);
    const struct variable *variable = layout_variable(layout, top);
    if (growth > 0 && stack->depth > 0 && !stack->free &&
        (layout_state(layout, top) & BYTE_CODE || (variable && variable != stack->home))) {
        report_overflow(checker, top);
        stack->free = true;
    } else if (stack->bounded && stack->depth < -MOST_BORROWED &&
               stack->leak_turns >= LEAST_LEAK_TURNS) {
        checker_report(
            checker, MISTAKE_STACK_UNDERFLOW, GRAVITY_DERAILS,
            (struct mistake_moment){find_unmatched(checker, EFFECT_POP), checker->run.now.clock},
            "each turn of this loop pops more than it pushes, and SP has gone %d bytes past the "
            "top of the stack",
            -stack->depth);
        stack->bounded = false;
    }
}

/* ---- Returns ---- */

struct return_seen {
    const char *name;
    uint16_t slot; /* where it took its address from */
    uint32_t target;
    bool far;
};

static struct return_seen read_return(const struct checker *checker, uint32_t target)
{
    const struct effect *effect = checker_effect(checker, checker->run.now.address);
    const uint8_t *end = checker->ram + checker->run.now.address + effect->length;
    bool pops = effect->immediate;
    uint8_t opcode = end[pops ? -3 : -1];
    unsigned words = opcode == OPCODE_IRET ? 3 : opcode >= OPCODE_RETF_POPPING ? 2 : 1;
    unsigned taken = words * effect->width + (pops ? end[-2] | end[-1] << 8 : 0);
    return (struct return_seen){words == 3   ? "IRET"
                                : words == 2 ? "RETF"
                                             : "RET",
                                checker->run.sp - taken, target, words > 1};
}

/* Whether the program could mean to go there: by an address that it pushed, or worked out. */
static bool is_destination(const struct checker *checker, uint32_t target, bool needs_label)
{
    const struct layout *layout = &checker->layout;
    unsigned state = layout_state(layout, target);
    const struct source_span *span = layout_span(layout, target);
    if (state & BYTE_CODE)
        return layout_label_at(layout, target) ||
               (!needs_label && span->offset == target_offset(&checker->target, target));
    if (span && span->data)
        return state & BYTE_CHANGED || (layout_label_at(layout, target) && checker->ram[target]);
    return !stray_is_nothing(&checker->target, target) && !flow_is_system_data(target);
}

/* Popping the return address is a way to leave two routines at once. Those who mean it have another
 * way out as well, or drop it with ADD SP. */
static bool only_ever_skips_caller(const struct checker *checker, const struct call_frame *frame)
{
    const struct target *target = &checker->target;
    const struct effect *before = checker_effect(checker, checker->run.previous.address);
    const struct source_symbol *routine =
        source_label_before(target->source, target_offset(target, frame->target), SOURCE_LABEL);
    if (!routine || !before || (before->kind != EFFECT_POP && before->kind != EFFECT_POP_ALL) ||
        frame->target > checker->run.now.address)
        return false;
    const struct source_span *span = layout_span(&checker->layout, frame->target);
    const struct source_span *last = layout_span(&checker->layout, checker->run.now.address);
    for (; span && last && span < last; span++) {
        uint32_t address = target_linear(target, span->offset);
        struct disassembly code = target_disassemble(target, target_far(target, address));
        bool leaves = code.relative && code.flow != DISASSEMBLY_CALL &&
                      (uint16_t)(code.target - target_far(target, frame->target).offset) >
                          checker->run.now.address - frame->target;
        if (!span->data && (code.flow >= DISASSEMBLY_RETURN || leaves))
            return false;
    }
    return last;
}

static char *explain_return(const struct checker *checker, const struct call_frame *frame,
                            const struct return_seen *seen, int excess)
{
    const struct stack_word *word = &checker->run.stack.words[seen->slot / 2 % SHADOWED_WORDS];
    if (excess > 0 && word->sp == seen->slot && word->pusher)
        return g_strdup_printf("the word that %s pushed is still on the stack, with no POP",
                               checker_place(checker, word->pusher).text);
    if (excess > 0)
        return g_strdup_printf("%d bytes more were pushed than popped", excess);
    if (excess < 0)
        return g_strdup_printf("%d bytes more were popped than pushed", -excess);
    if (!frame)
        return g_strdup("no CALL led here; a JMP or a missing exit did");
    if (frame->kind != CALL_KIND_CALL && !seen->far)
        return g_strdup("an interrupt's handler must end with IRET");
    uint16_t ip = machine_peek16(checker->target.machine, machine_linear(frame->ss, frame->sp));
    if ((frame->return_address - ip) % 16 == 0 && frame->return_address - ip < MACHINE_ROM_END)
        return g_strdup(seen->far ? "a near CALL needs RET" : "a far CALL needs RETF");
    return g_strdup("its return address has been written over");
}

static void report_return(struct checker *checker, const struct call_frame *frame,
                          const struct return_seen *seen, int excess, enum gravity gravity)
{
    g_autofree char *why = explain_return(checker, frame, seen, excess);
    g_autofree char *caller =
        frame && !machine_in_rom(frame->site) && frame->kind != CALL_KIND_HARDWARE
            ? g_strdup_printf("its caller at %s", checker_place(checker, frame->site).text)
            : g_strdup(frame ? "what was interrupted" : "DOS");
    checker_report(checker, MISTAKE_BAD_RETURN, gravity, checker->run.now,
                   "%s does not return to %s, but goes to %s: %s", seen->name, caller,
                   far_text(target_pc(&checker->target)).text, why);
}

/* Within one segment a near RET finds its way back, but leaves the rest on the stack. */
static void check_rest_is_taken(struct checker *checker, const struct call_frame *frame)
{
    const struct effect *call =
        frame->kind == CALL_KIND_CALL ? checker_effect(checker, frame->site) : NULL;
    if ((frame->kind != CALL_KIND_CALL || (call && call->far)) &&
        checker->run.sp == (uint16_t)(frame->sp + 2))
        checker_report(
            checker, MISTAKE_BAD_RETURN, GRAVITY_HARMFUL, checker->run.now, "RET leaves %s",
            call ? "CS on the stack: a far CALL needs RETF"
                 : "CS and the flags on the stack: an interrupt's handler must end with IRET");
}

/* A CALL to the next instruction, or over data, only fetches an address, which is then popped. */
static bool was_no_call(const struct checker *checker, const struct call_frame *frame)
{
    const struct source_span *after = layout_span(&checker->layout, frame->return_address);
    return frame->kind == CALL_KIND_CALL && (int16_t)(checker->run.sp - frame->sp) > 2 &&
           (frame->target == frame->return_address || (after && after->data));
}

void stack_returned(struct checker *checker, const struct call_frame *frame, uint32_t target)
{
    while (frame && target != frame->return_address && was_no_call(checker, frame))
        frame = frame > checker->calls.frames ? frame - 1 : NULL;
    if (frame && target == frame->return_address) {
        check_rest_is_taken(checker, frame);
        return;
    }
    if (checker->calls.depth >= CALL_STACK_MAX_CALLS)
        return;
    const struct stack_watch *stack = &checker->run.stack;
    struct return_seen seen = read_return(checker, target);
    bool same_stack = frame ? frame->ss == stack->ss : stack->bounded;
    int excess = !same_stack ? 0
                 : frame     ? (int16_t)(frame->sp - seen.slot)
                             : stack->depth + (uint16_t)(stack->sp - seen.slot);
    const struct effect *before = checker_effect(checker, checker->run.previous.address);
    bool pushed = before && before->kind == EFFECT_PUSH;
    bool has_source = checker->layout.has_source;

    if (target == machine_linear(DOS_PSP_SEGMENT, 0)) {
        if (stray_is_false_exit(&checker->target, frame))
            report_return(checker, frame, &seen, excess, GRAVITY_CRASH);
        return;
    }
    for (unsigned i = 0; frame && excess < 0 && i + 1 < checker->calls.depth; i++) {
        if (checker->calls.frames[i].return_address == target) {
            bool sure =
                has_source && !checker->options.for_tests && only_ever_skips_caller(checker, frame);
            report_return(checker, frame, &seen, excess, sure ? GRAVITY_HARMFUL : GRAVITY_SUSPECT);
            return;
        }
    }
    if (is_destination(checker, target, excess != 0 && !pushed)) {
        if (excess != 0 && !pushed && !has_source)
            report_return(checker, frame, &seen, excess, GRAVITY_SUSPECT);
        return;
    }
    /* A binary may end by running through empty memory to the PSP, but not from inside a routine.
     */
    report_return(checker, frame, &seen, excess,
                  has_source || frame ? GRAVITY_DERAILS : GRAVITY_SUSPECT);
}
