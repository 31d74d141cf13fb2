/* Returns that go astray. */
#include "emu/target/mistakes/checker.h"
#include "emu/target/stray.h"

enum {
    OPCODE_RETF_POPPING = 0xCA,
    OPCODE_IRET = 0xCF,
    MOST_ARGUMENTS = 16,
    ARGUMENT_BYTES = 32,   /* of code before a CALL */
    LONGEST_SEARCH = 2048, /* bytes of a routine */
};

struct return_seen {
    const struct call_frame *frame; /* or NULL */
    const char *name;
    uint16_t slot; /* where it took its address from */
    uint32_t target;
    bool far;
    int excess;                    /* bytes pushed since the call, and not popped */
    const struct stack_word *word; /* in that slot, or NULL if it is not known */
};

static struct return_seen read_return(struct checker *checker, const struct effect *effect,
                                      const struct call_frame *frame, uint32_t target)
{
    const struct stack_watch *stack = &checker->run.stack;
    uint8_t opcode =
        machine_peek(checker->target.machine,
                     checker->run.now.address + effect->length - (effect->immediate ? 3 : 1));
    unsigned words = opcode == OPCODE_IRET ? 3 : opcode >= OPCODE_RETF_POPPING ? 2 : 1;
    struct return_seen seen = {.frame = frame,
                               .name = words == 3   ? "IRET"
                                       : words == 2 ? "RETF"
                                                    : "RET",
                               .slot = checker->run.sp - words * effect->width - effect->value,
                               .target = target,
                               .far = words > 1};
    if (frame && frame->ss == stack->ss)
        seen.excess = (int16_t)(frame->sp - seen.slot);
    else if (!frame && stack->bounded)
        seen.excess = stack->depth + (uint16_t)(stack->sp - seen.slot);
    const struct stack_word *word = checker_stack_word(checker, seen.slot);
    seen.word = seen.excess > 0 && word->sp == seen.slot && word->pusher ? word : NULL;
    return seen;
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
static bool skips_caller_by_mistake(const struct checker *checker, const struct call_frame *frame)
{
    uint32_t popper = checker->run.stack.return_popper, here = checker->run.now.address;
    const struct effect *before = checker_effect(checker, checker->run.previous.address);
    if (!checker->layout.has_source || checker->options.for_tests || !before ||
        !effect_is_pop(before) || !checker_in_this_routine(checker, popper))
        return false;

    if (checker->run.thread.mispaired && checker_in_plain_code(checker))
        return true;
    if (here - frame->target > LONGEST_SEARCH)
        return false;
    for (uint32_t at = frame->target; at < here; at++) {
        const struct effect *effect = checker_effect(checker, at);
        if (!effect || !effect->place.routine)
            continue;
        bool jumps = effect->flow == FLOW_JUMP || effect->flow == FLOW_MAY_JUMP;
        if (effect->flow == FLOW_RETURN ||
            (jumps && (effect->target > popper || effect->target < frame->target)))
            return false;
    }
    return true;
}

static char *explain_return(const struct checker *checker, const struct return_seen *seen)
{
    const struct call_frame *frame = seen->frame;
    if (seen->word && seen->word->left_by)
        return g_strdup_printf("the argument that %s pushed is still on the stack, since the RET "
                               "at %s does not take it",
                               checker_place(checker, seen->word->pusher).text,
                               checker_place(checker, seen->word->left_by).text);
    if (seen->word)
        return g_strdup_printf("the word that %s pushed is still on the stack, with no POP",
                               checker_place(checker, seen->word->pusher).text);
    if (seen->excess > 0)
        return g_strdup_printf("%d bytes more were pushed than popped", seen->excess);
    if (seen->excess < 0)
        return g_strdup_printf("%d bytes more were popped than pushed", -seen->excess);
    if (!frame)
        return g_strdup("no CALL led here; a JMP or a missing exit did");
    if (frame->kind != CALL_KIND_CALL && !seen->far)
        return g_strdup("an interrupt's handler must end with IRET");
    uint16_t ip = machine_peek16(checker->target.machine, machine_linear(frame->ss, frame->sp));
    if ((frame->return_address - ip) % 16 == 0 && frame->return_address - ip < MACHINE_ROM_END)
        return g_strdup(seen->far ? "a near CALL needs RET" : "a far CALL needs RETF");
    return g_strdup("its return address has been written over");
}

/* The RET, unless the stack went wrong in another routine that shares it or was called. */
static struct mistake_moment find_guilty(const struct checker *checker,
                                         const struct return_seen *seen)
{
    if (seen->word && seen->word->left_by)
        return checker_blame(checker, seen->word->left_by);
    if (seen->word && !checker_in_this_routine(checker, seen->word->pusher))
        return checker_blame(checker, seen->word->pusher);
    uint32_t popper = checker->run.stack.return_popper;
    if (seen->excess < 0 && popper && !checker_in_this_routine(checker, popper))
        return checker_blame(checker, popper);
    return checker->run.now;
}

static void report_return(struct checker *checker, const struct return_seen *seen,
                          enum gravity gravity)
{
    const struct call_frame *frame = seen->frame;
    g_autofree char *why = explain_return(checker, seen);
    g_autofree char *caller =
        frame && !machine_in_rom(frame->site) && frame->kind != CALL_KIND_HARDWARE
            ? g_strdup_printf("its caller at %s", checker_place(checker, frame->site).text)
            : g_strdup(frame ? "what was interrupted" : "DOS");
    struct mistake_moment guilty = find_guilty(checker, seen);
    g_autofree char *name =
        guilty.address == checker->run.now.address
            ? g_strdup(seen->name)
            : g_strdup_printf("the %s at %s", seen->name,
                              checker_place(checker, checker->run.now.address).text);
    checker_report(checker, MISTAKE_BAD_RETURN, gravity, guilty,
                   "%s does not return to %s, but goes to %s: %s", name, caller,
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

/* Whether the word on top of the stack after a return looks like an argument of that call. */
static bool leaves_arguments(struct checker *checker, const struct effect *ret,
                             const struct call_frame *frame)
{
    const struct stack_word *word = checker_stack_word(checker, checker->run.stack.sp);
    const struct effect *pusher = checker_effect(checker, word->pusher),
                        *entry = checker_effect(checker, frame->target);
    bool has_frame = entry && entry->kind == EFFECT_PUSH && entry->to == CPU_BP;
    if (!pusher || frame->site - word->pusher > ARGUMENT_BYTES)
        return false;
    if (!ret->value)
        return has_frame && word->pusher + pusher->length == frame->site;
    /* Under the arguments may lie a register that the caller saved. The routine never reads that.
     */
    int from_bp = (uint16_t)(checker->run.stack.sp - frame->sp) + 2;
    for (uint32_t at = frame->target;
         has_frame && at < MIN(checker->run.now.address, frame->target + LONGEST_SEARCH); at++) {
        const struct effect *effect = checker_effect(checker, at);
        if (effect && effect->memory[0].base == CPU_BP && effect->memory[0].displacement >= from_bp)
            return true;
    }
    return !has_frame;
}

/* A RET must take as many bytes as were pushed for the call, unless the caller pops them next. */
static void check_arguments(struct checker *checker, const struct effect *effect,
                            const struct call_frame *frame)
{
    const struct stack_watch *stack = &checker->run.stack;
    const struct call_frame *outer = frame > checker->calls.frames ? frame - 1 : NULL;
    bool takes_too_much = outer ? outer->ss == stack->ss && (int16_t)(outer->sp - stack->sp) < 0
                                : stack->bounded && stack->depth < 0;
    if (effect->value && takes_too_much && checker->layout.has_source &&
        !checker->options.for_tests)
        checker_report(checker, MISTAKE_STACK_UNDERFLOW, GRAVITY_DERAILS,
                       checker_blame(checker, frame->site),
                       "the routine takes %u bytes of arguments off the stack, more than were "
                       "pushed for this call",
                       effect->value);

    const struct effect *next = checker_effect(checker, frame->return_address);
    if (!next || next->stack_change > 0 || !leaves_arguments(checker, effect, frame))
        return;
    for (unsigned i = 0; i < MOST_ARGUMENTS; i++) {
        uint16_t sp = stack->sp + 2 * i;
        struct stack_word *word = checker_stack_word(checker, sp);
        if (word->sp != sp || frame->site - word->pusher > ARGUMENT_BYTES)
            break;
        word->left_by = checker->run.now.address;
    }
}

/* Whether the program pushed the word for RET to take, rather than to keep it. */
static bool may_be_meant(const struct checker *checker, const struct return_seen *seen)
{
    const struct effect *before = checker_effect(checker, checker->run.previous.address);
    bool just_pushed = before && before->kind == EFFECT_PUSH;
    const struct effect *call = seen->frame ? checker_effect(checker, seen->frame->site) : NULL;
    bool is_too_far = seen->far && call && call->flow == FLOW_CALL && !call->far &&
                      seen->slot == seen->frame->sp && seen->frame->ss == checker->run.stack.ss;
    bool is_no_address =
        seen->word &&
        (seen->word->origin.is_number || seen->word->origin.variable || seen->word->left_by) &&
        !seen->far;
    bool is_slip = seen->excess && checker->run.thread.mispaired;
    if (!just_pushed && checker->layout.has_source &&
        (is_too_far || (checker_in_plain_code(checker) && (is_no_address || is_slip))))
        return false;
    return is_destination(checker, seen->target, seen->excess && !just_pushed);
}

static bool goes_to_outer_caller(const struct checker *checker, const struct return_seen *seen)
{
    for (unsigned i = 0; seen->frame && seen->excess < 0 && i + 1 < checker->calls.depth; i++) {
        if (checker->calls.frames[i].return_address == seen->target)
            return true;
    }
    return false;
}

static void check_stray_return(struct checker *checker, const struct return_seen *seen)
{
    const struct call_frame *frame = seen->frame;
    if (seen->target == machine_linear(DOS_PSP_SEGMENT, 0)) {
        /* Code that was made at run time is as a binary. */
        if ((frame || checker_routine(checker, checker->run.now.address)) &&
            stray_is_false_exit(&checker->target, frame))
            report_return(checker, seen, GRAVITY_CRASH);
        else if (frame && seen->excess < 0 && skips_caller_by_mistake(checker, frame))
            report_return(checker, seen, GRAVITY_HARMFUL);
    } else if (goes_to_outer_caller(checker, seen)) {
        report_return(checker, seen,
                      skips_caller_by_mistake(checker, frame) ? GRAVITY_HARMFUL : GRAVITY_SUSPECT);
    } else if (!may_be_meant(checker, seen)) {
        /* A binary may end by running through empty memory to the PSP, but not from a routine. */
        report_return(checker, seen,
                      checker->layout.has_source || frame ? GRAVITY_DERAILS : GRAVITY_SUSPECT);
    } else if (seen->excess) {
        report_return(checker, seen, GRAVITY_SUSPECT);
    }
}

/* A CALL to the next instruction, or over data, only fetches an address, which is then popped. */
static bool was_no_call(const struct checker *checker, const struct call_frame *frame)
{
    const struct source_span *after = layout_span(&checker->layout, frame->return_address);
    return frame->kind == CALL_KIND_CALL && (int16_t)(checker->run.sp - frame->sp) > 2 &&
           (frame->target == frame->return_address || (after && after->data));
}

/* A routine may keep its return address elsewhere for a while: to get at its arguments, to step
 * over data after the CALL, or on the stack of a task that waits. */
void returns_await(struct checker *checker, const struct call_frame *frame)
{
    uint32_t back = frame->return_address;
    for (const struct source_span *span;
         (span = layout_span(&checker->layout, back)) && span->data;)
        back = target_linear(&checker->target, span->offset + span->size);
    layout_change(&checker->layout, back, 1, BYTE_AWAITED, 0);
}

static bool resumes_other_work(const struct checker *checker, uint32_t target)
{
    return layout_state(&checker->layout, target) & BYTE_AWAITED ||
           (checker->run.stack.switched && target_owns(&checker->target, target) &&
            is_destination(checker, target, false));
}

void returns_check(struct checker *checker, const struct call_frame *frame, uint32_t target)
{
    while (frame && target != frame->return_address && was_no_call(checker, frame))
        frame = frame > checker->calls.frames ? frame - 1 : NULL;
    const struct effect *effect = checker_effect(checker, checker->run.now.address);
    if (effect && frame && target == frame->return_address) {
        check_rest_is_taken(checker, frame);
        if (frame->kind == CALL_KIND_CALL)
            check_arguments(checker, effect, frame);
    } else if (effect && checker->calls.depth < CALL_STACK_MAX_CALLS &&
               !resumes_other_work(checker, target)) {
        struct return_seen seen = read_return(checker, effect, frame, target);
        check_stray_return(checker, &seen);
    }
    segments_check_unused(checker);
    checker->run.stack.return_popper = 0;
    checker->run.thread.mispaired = checker->run.stack.switched = false;
}
