/* Follows where the values of registers came from, through moves, additions and the stack. */
#include "emu/target/mistakes/checker.h"

static void push(struct checker *checker, uint16_t sp, struct origin origin)
{
    if (checker->run.known_sp)
        *checker_stack_word(checker, sp) =
            (struct stack_word){.origin = origin, .pusher = checker->run.now.address, .sp = sp};
}

/* A word is taken only once, since a CALL or the ROM may put another there unseen. */
static struct origin pop(struct checker *checker, uint16_t sp)
{
    struct stack_word *word = checker_stack_word(checker, sp);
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
        if (effect->kind == EFFECT_PUSH_ALL) {
            push(checker, sp, origins[i]);
            origins[i].saved = true;
        } else {
            origins[i] = pop(checker, sp);
        }
    }
}

static void follow_state(struct checker *checker, const struct effect *effect)
{
    struct thread *thread = &checker->run.thread;
    checker->run.sp += effect->stack_change;
    checker->run.known_sp &= !effect->loads_sp;
    if (effect->loads_sp && !effect->from_bp)
        checker->run.stack.loaded = checker->run.stack.switched = true;
    if (effect->direction > 0) {
        thread->std = checker->run.now;
        thread->std_depth = checker->calls.depth;
        thread->std_returned = false;
    }
    if (effect->direction || effect->kind == EFFECT_POP) /* which may be POPF */
        checker->run.backwards = effect->direction > 0;
    if (effect->loaded_segments)
        segments_loading(checker, effect);
}

static struct origin moved(const struct effect *effect, struct origin from, uint32_t address)
{
    if (effect->immediate)
        return (struct origin){.variable = effect->pointer,
                               .writer = address,
                               .at_start = effect->at_start,
                               .is_number = effect->is_number};
    return (struct origin){.variable = from.variable,
                           .writer = address,
                           .at_start = from.at_start,
                           .is_number = from.is_number};
}

static struct origin stepped(const struct effect *effect, struct origin to, struct origin from,
                             uint32_t address)
{
    struct origin made = effect->reads & effect->to_lanes ? to : (struct origin){0};
    made.writer = address;
    made.variable = effect->pointer ? effect->pointer
                    : from.variable ? from.variable
                                    : made.variable;
    made.at_start = effect->at_start;
    made.went_back = made.saved = false;
    made.is_number &= effect->immediate             ? effect->is_number
                      : effect->from != NO_REGISTER ? from.is_number
                                                    : !effect->memory_count;
    return made;
}

/* A load that is overwritten unread has lost the line that was to use it. */
void origins_follow_idle(struct checker *checker, const struct effect *effect)
{
    struct thread *thread = &checker->run.thread;
    uint32_t reads = (effect->clears ? 0 : effect->reads) | effect->address_lanes;
    bool may_be_used = (reads | reads << 1) & thread->idle_lanes ||
                       effect->kind == EFFECT_PUSH_ALL || effect->flow == FLOW_INT;
    bool is_lost = !may_be_used && effect->writes & thread->idle_lanes && !effect->telling_lanes;
    if (is_lost && checker->layout.has_source && !checker->options.for_tests)
        (thread->idle_lanes & LANES_LOW ? segments_missed_screen
                                        : flow_missed_exit)(checker, thread->idle_load);
    if (may_be_used || is_lost)
        thread->idle_lanes = 0;
    if (effect->telling_lanes) {
        thread->idle_lanes = effect->telling_lanes;
        thread->idle_load = checker->run.now;
    }
}

void origins_step(struct checker *checker, struct effect *effect)
{
    struct thread *thread = &checker->run.thread;
    struct origin *origins = thread->origins;
    uint32_t address = checker->run.now.address;
    struct origin to = origins[effect->to], from = origins[effect->from];
    if (effect->kind == EFFECT_LOOP)
        checker->run.count_writer = origins[CPU_CX].writer;
    for (unsigned left = effect->written_registers; left; left &= left - 1) {
        int which = g_bit_nth_lsf(left, -1);
        origins[which] = (struct origin){
            .writer = address, .is_number = effect->clears || effect->kind == EFFECT_SCALE};
        if (G_UNLIKELY(thread->in_handler) && !thread->first_writes[which].address)
            thread->first_writes[which] = checker->run.now;
    }
    bool to_word = effect->to != NO_REGISTER && effect->width >= 2;
    switch (effect->kind) {
    case EFFECT_MOVE:
        if (to_word)
            origins[effect->to] = moved(effect, from, address);
        break;
    case EFFECT_STEP:
        if (to_word)
            origins[effect->to] = stepped(effect, to, from, address);
        break;
    case EFFECT_EXCHANGE:
        if (to_word && effect->from != NO_REGISTER) {
            origins[effect->to] = moved(effect, from, address);
            origins[effect->from] = moved(effect, to, address);
        }
        break;
    case EFFECT_PUSH:
        push(checker, checker->run.sp + effect->stack_change,
             to_word ? to : moved(effect, to, address));
        origins[effect->to].saved = to_word;
        break;
    case EFFECT_POP:
        stack_popping(checker, effect);
        to = pop(checker, checker->run.sp);
        if (to_word)
            origins[effect->to] = to;
        break;
    case EFFECT_POP_ALL:
        stack_popping(checker, effect);
        follow_all(checker, effect);
        break;
    case EFFECT_PUSH_ALL:
        follow_all(checker, effect);
        break;
    default:
        break;
    }
    if (effect->unsettles)
        follow_state(checker, effect);
}
