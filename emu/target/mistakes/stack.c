/* A stack that leaves its room. */
#include "emu/base/number.h"
#include "emu/target/mistakes/checker.h"

enum {
    LEAST_LEAK_TURNS = 16,
    RUNAWAY_CALLS = 100,
    MOST_BORROWED = 0x100, /* size-coded programs pop their first values from the PSP */
    LONGEST_SEARCH = 4096, /* bytes of a loop */
};

/* Whether a POP restores what a PUSH saved. The opcodes of segments and of the flags are
 * neighbours. */
static bool is_pair(const struct effect *push, const struct effect *pop)
{
    if (push->to != NO_REGISTER || pop->to != NO_REGISTER || push->length > 1)
        return push->to == pop->to;
    return (uint8_t)push->opcode + 1 == (uint8_t)pop->opcode;
}

void stack_jumped_back(struct checker *checker, struct effect *jump, uint32_t target)
{
    struct stack_watch *stack = &checker->run.stack;
    jump->history.drifts = jump->history.stack_depth == stack->depth ? 0 : jump->history.drifts + 1;
    jump->history.stack_depth = stack->depth;
    if (jump->history.drifts > stack->leak_turns) {
        if (stack->leak_end != checker->run.now.address)
            stack->leak_clock = checker->run.now.clock;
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
    for (uint32_t at = stack->leak_start;
         at < MIN(stack->leak_end, stack->leak_start + LONGEST_SEARCH); at++) {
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

static void report_leak(struct checker *checker, enum gravity gravity, const char *into)
{
    const struct stack_watch *stack = &checker->run.stack;
    /* The words of the earlier turns are under those of this one. */
    const struct stack_word *word =
        checker_stack_word(checker, stack->sp + MIN(stack->depth / 4, SHADOWED_WORDS / 2) * 2);
    bool is_argument = word->pusher && word->left_by;
    uint32_t guilty = is_argument ? word->left_by : find_unmatched(checker, EFFECT_PUSH);
    if (guilty == stack->leak_end && word->pusher)
        guilty = word->pusher;
    checker_report(checker, MISTAKE_STACK_OVERFLOW, gravity, checker_blame(checker, guilty),
                   "the stack has grown by %s bytes%s; each turn of %s",
                   number_grouped(stack->depth).text, into,
                   is_argument ? "a loop leaves the arguments that this RET does not take"
                               : "this loop pushes more than it pops");
}

static void report_overflow(struct checker *checker, uint32_t top)
{
    const struct stack_watch *stack = &checker->run.stack;
    const struct variable *victim = layout_variable(&checker->layout, top);
    g_autofree char *into = victim ? g_strdup_printf(", into `%s`", victim->label->name)
                                   : g_strdup(", into the program's code");
    struct mistake_moment guilty = checker->run.now;
    const char *why = "give it more room";
    if (checker->calls.depth >= RUNAWAY_CALLS) {
        guilty.address = checker->calls.frames[checker->calls.depth - 1].site;
        why = "this call is made again and again, and never returns";
    } else if (stack->leak_turns >= LEAST_LEAK_TURNS) {
        report_leak(checker, GRAVITY_DERAILS, into);
        return;
    } else if (stack->home) {
        guilty.address = stack->home->start;
        why = "give it more room, for the BIOS, DOS and interrupts use it too";
    }
    checker_report(checker, MISTAKE_STACK_OVERFLOW, GRAVITY_DERAILS, guilty,
                   "the stack has grown by %s bytes%s; %s", number_grouped(stack->depth).text, into,
                   why);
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
    stack->depth =
        CLAMP(stack->depth + growth, -TARGET_SEGMENT_SIZE * 16, TARGET_SEGMENT_SIZE * 16);
    uint32_t top = machine_linear(ss, sp);
    const struct variable *variable = layout_variable(layout, top);
    bool is_taken = layout_state(layout, top) & BYTE_CODE || (variable && variable != stack->home);
    if (growth > 0 && stack->depth > 0 && !stack->free && is_taken) {
        report_overflow(checker, top);
        stack->free = true;
    } else if (stack->bounded && stack->depth < -MOST_BORROWED &&
               stack->leak_turns >= LEAST_LEAK_TURNS) {
        checker_report(
            checker, MISTAKE_STACK_UNDERFLOW, GRAVITY_DERAILS,
            checker_blame(checker, find_unmatched(checker, EFFECT_POP)),
            "each turn of this loop pops more than it pushes, and SP has gone %d bytes past the "
            "top of the stack",
            -stack->depth);
        stack->bounded = false;
    }
}

/* Notes the signs that tell a slip from a way to leave two routines at once. */
void stack_popping(struct checker *checker, const struct effect *effect)
{
    struct stack_watch *stack = &checker->run.stack;
    uint16_t sp = checker->run.sp;
    if (!checker->run.known_sp)
        return;
    const struct call_frame *frame =
        checker->calls.depth ? &checker->calls.frames[checker->calls.depth - 1] : NULL;
    const struct stack_word *word = checker_stack_word(checker, sp);
    const struct effect *pusher =
        word->sp == sp && word->pusher ? checker_effect(checker, word->pusher) : NULL;
    bool is_empty = !frame && stack->bounded && stack->depth + (int16_t)(stack->sp - sp) <= 0;
    if (frame && frame->ss == stack->ss && (uint16_t)(frame->sp - sp) < effect->stack_change) {
        stack->return_popper = checker->run.now.address;
        checker_report(checker, MISTAKE_STACK_UNDERFLOW, GRAVITY_SUSPECT, checker->run.now,
                       "this pops the routine's return address: more is popped than was pushed");
    } else if (is_empty && checker_in_plain_code(checker)) {
        checker_report(checker, MISTAKE_STACK_UNDERFLOW, GRAVITY_HARMFUL, checker->run.now,
                       "this pops what nothing has pushed: the stack is empty");
        stack->bounded = false;
    } else if (pusher && word->pusher != checker->run.previous.address) {
        checker->run.thread.mispaired |= !is_pair(pusher, effect);
    }
}

/* A loop that is still leaking when the run ends would fill the stack in time. */
void stack_finish(struct checker *checker)
{
    const struct stack_watch *stack = &checker->run.stack;
    const struct effect *jump = checker_effect(checker, stack->leak_end);
    bool goes_on = jump && jump->history.drifts >= LEAST_LEAK_TURNS &&
                   stack->depth >= jump->history.stack_depth &&
                   stack->depth >= 2 * (int)jump->history.drifts;
    bool is_slow =
        checker->run.now.clock - stack->leak_clock > machine_hz(checker->target.machine) / 4;
    if (goes_on && is_slow && checker->layout.has_source && !checker->reads_stack &&
        !checker->options.for_tests)
        report_leak(checker, GRAVITY_HARMFUL, "");
}
