/* Follows where the values of registers came from, through moves, additions and the stack. */
#include "emu/target/mistakes/checker.h"

static struct stack_word *word_at(struct checker *checker, uint16_t sp)
{
    return &checker->run.stack.words[sp / 2 % SHADOWED_WORDS];
}

static void push(struct checker *checker, uint16_t sp, struct origin origin)
{
    if (checker->run.known_sp)
        *word_at(checker, sp) = (struct stack_word){origin, checker->run.now.address, sp};
}

/* A word is taken only once, since a CALL or the ROM may put another there unseen. */
static struct origin pop(struct checker *checker, uint16_t sp)
{
    struct stack_word *word = word_at(checker, sp);
    bool known = checker->run.known_sp && word->sp == sp && word->pusher;
    word->pusher = 0;
    return known ? word->origin : (struct origin){.writer = checker->run.now.address};
}

static void follow_all(struct checker *checker, const struct effect *effect)
{
    struct origin *origins = checker->run.thread.origins;
    uint16_t lowest = checker->run.sp + MIN(0, effect->stack_change);
    for (unsigned i = 0; i < CPU_REGISTER_COUNT; i++) {
        uint16_t sp = lowest + (CPU_DI - i) * effect->width;
        if (effect->kind == EFFECT_PUSH_ALL)
            push(checker, sp, origins[i]);
        else
            origins[i] = pop(checker, sp);
    }
}

static void follow_state(struct checker *checker, const struct effect *effect)
{
    checker->run.sp += effect->stack_change;
    checker->run.known_sp &= !effect->loads_sp;
    checker->run.stack.loaded |= effect->loads_sp && !effect->from_bp;
    checker->run.known_segments &= ~effect->loaded_segments;
    checker->run.backwards = effect->direction
                                 ? effect->direction > 0
                                 : checker->run.backwards && effect->kind != EFFECT_POP;
    for (unsigned i = 0; effect->loaded_segments >> i; i++) {
        if (effect->loaded_segments >> i & 1)
            checker->run.thread.segment_loads[i] = checker->run.now;
    }
}

void origins_step(struct checker *checker, struct effect *effect)
{
    struct thread *thread = &checker->run.thread;
    struct origin *origins = thread->origins;
    struct origin to = origins[effect->to], from = origins[effect->from];
    struct origin made = {.writer = checker->run.now.address};
    if (effect->kind == EFFECT_LOOP)
        checker->run.count_writer = origins[CPU_CX].writer;
    for (unsigned left = effect->written_registers; left; left &= left - 1) {
        int which = g_bit_nth_lsf(left, -1);
        origins[which] = made;
        if (G_UNLIKELY(thread->in_handler) && !thread->first_writes[which].address)
            thread->first_writes[which] = checker->run.now;
    }
    bool to_word = effect->to != NO_REGISTER && effect->width >= 2;
    switch (effect->kind) {
    case EFFECT_MOVE:
        made.variable = effect->pointer ? effect->pointer : from.variable;
        made.at_start = effect->pointer ? effect->at_start : from.at_start;
        break;
    case EFFECT_STEP:
        made.variable = effect->pointer                    ? effect->pointer
                        : from.variable                    ? from.variable
                        : effect->reads & effect->to_lanes ? to.variable
                                                           : NULL;
        made.at_start = effect->at_start;
        break;
    case EFFECT_EXCHANGE:
        made = from;
        if (to_word && effect->from != NO_REGISTER)
            origins[effect->from] = to;
        break;
    case EFFECT_PUSH:
        push(checker, checker->run.sp + effect->stack_change,
             effect->pointer
                 ? (struct origin){effect->pointer, made.writer, effect->at_start, false}
                 : to);
        to_word = false;
        break;
    case EFFECT_POP:
        made = pop(checker, checker->run.sp);
        break;
    case EFFECT_PUSH_ALL:
    case EFFECT_POP_ALL:
        follow_all(checker, effect);
        break;
    default:
        to_word = false;
    }
    if (to_word)
        origins[effect->to] = made;
    if (effect->unsettles)
        follow_state(checker, effect);
}
