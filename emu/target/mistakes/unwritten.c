/* Follows values that were read from memory that nobody wrote, until one decides something or is
 * put out. Merely copying one is no mistake. A value is lost from sight when it is pushed, masked,
 * or stored in memory that is not watched. */
#include "emu/target/mistakes/checker.h"

enum {
    FRAME_SEARCH_BYTES = 12,
    MOST_LOCALS = 256, /* bytes that are followed, nearest to BP */
    COMPUTING = 1 << EFFECT_OTHER | 1 << EFFECT_STEP | 1 << EFFECT_SCALE | 1 << EFFECT_DIVIDE |
                1 << EFFECT_COMPARE | 1 << EFFECT_LOOP | 1 << EFFECT_BRANCH | 1 << EFFECT_OUT,
};

static const char THE_PICTURE[] = "the picture";

static unsigned index_of(uint32_t lanes)
{
    return MIN((unsigned)g_bit_nth_lsf(lanes, -1) / 2, CPU_REGISTER_COUNT);
}

static bool is_unwritten(const struct checker *checker, uint32_t address)
{
    return layout_state(&checker->layout, address) & BYTE_UNWRITTEN;
}

/* The rest of the variable or buffer is the same mistake. */
static void forgive(struct checker *checker, uint32_t address)
{
    const struct variable *variable = layout_variable(&checker->layout, address);
    uint32_t start = address, end = address + 1;
    while (address - start < TARGET_SEGMENT_SIZE && is_unwritten(checker, start - 1) &&
           layout_variable(&checker->layout, start - 1) == variable)
        start--;
    while (end - address < TARGET_SEGMENT_SIZE && is_unwritten(checker, end) &&
           layout_variable(&checker->layout, end) == variable)
        end++;
    layout_change(&checker->layout, start, end - start, 0, BYTE_UNWRITTEN);
    checker->run.thread.tainted = 0;
}

static void report(struct checker *checker, struct taint taint, const char *use)
{
    const struct variable *variable = layout_variable(&checker->layout, taint.address);
    bool local = layout_state(&checker->layout, taint.address) & BYTE_KEPT &&
                 variable == checker->run.stack.home;
    g_autofree char *what =
        local      ? g_strdup("a local on the stack")
        : variable ? g_strdup_printf("`%s`", variable->label->name)
                   : g_strdup_printf("memory at %s",
                                     far_text(target_far(&checker->target, taint.address)).text);
    unsigned index = checker->found->len;
    checker_report(
        checker, MISTAKE_UNWRITTEN, GRAVITY_HARMFUL, taint.read,
        "this reads %s, which was never written, and %s depends on it; %s", what, use,
        local ? "give it a value first"
              : "real DOS does not clear memory, so give it a value first, or check the address");
    if (use == THE_PICTURE && index < checker->found->len)
        ((struct mistake *)checker->found->pdata[index])->cosmetic = true;
    forgive(checker, taint.address);
}

/* The bytes of a value of one or two, a bit for each, that are tainted. */
struct value {
    unsigned bytes;
    struct taint taint;
};

static struct value value_in(const struct thread *thread, uint32_t lanes)
{
    uint32_t tainted = thread->tainted & lanes;
    if (!tainted)
        return (struct value){0};
    return (struct value){tainted >> g_bit_nth_lsf(lanes, -1), thread->taints[index_of(tainted)]};
}

/* Only watched bytes are reported, so a lone one of a word is placed by its neighbour. */
static struct value value_read(const struct checker *checker, const struct effect *effect,
                               struct accesses reads)
{
    struct value value = {0};
    unsigned count = 0;
    for (const struct access *access = reads.first; access < reads.end; access++) {
        if (!access->write && is_unwritten(checker, access->address) && count++ == 0)
            value.taint = (struct taint){checker->run.now, access->address};
    }
    if (!count || !effect->memory_count)
        return (struct value){0};
    const struct variable *named = effect->memory[0].variable;
    bool is_low = named && named->start == value.taint.address;
    value.bytes = count >= effect->memory[0].size ? 3 : is_low ? 1 : 2;
    return value;
}

static void store(struct checker *checker, struct accesses accesses, unsigned tainted)
{
    for (const struct access *access = accesses.first; access < accesses.end; access++) {
        if (!access->write)
            continue;
        unsigned state = layout_state(&checker->layout, access->address);
        if (tainted == 3 && !(state & BYTE_CODE))
            layout_change(&checker->layout, access->address, 1, BYTE_UNWRITTEN, 0);
        else if ((state & (BYTE_UNWRITTEN | BYTE_CHANGED)) != BYTE_CHANGED)
            layout_change(&checker->layout, access->address, 1, BYTE_CHANGED, BYTE_UNWRITTEN);
    }
}

/* Each item of a REP MOVS is its reads, if they are watched, and then its writes. */
static void copy(struct checker *checker, const struct effect *effect, struct accesses accesses)
{
    for (const struct access *item = accesses.first; item < accesses.end;) {
        const struct access *writes = item;
        while (writes < accesses.end && !writes->write)
            writes++;
        struct accesses reads = {MAX(item, writes - MIN(writes - item, effect->width)), writes};
        for (item = writes; item < accesses.end && item->write && item - writes < effect->width;)
            item++;
        store(checker, (struct accesses){writes, item}, value_read(checker, effect, reads).bytes);
    }
}

static void put(struct thread *thread, uint32_t lanes, struct taint taint)
{
    thread->tainted |= lanes;
    for (; lanes; lanes &= lanes - 1)
        thread->taints[index_of(lanes)] = taint;
}

static struct value result_of(const struct thread *thread, const struct effect *effect,
                              struct value read)
{
    if (effect->kind == EFFECT_MOVE) {
        struct value moved = read.bytes ? read : value_in(thread, effect->from_lanes);
        moved.bytes = effect->width == 1 && moved.bytes ? 3 : moved.bytes;
        return moved;
    }
    bool computes = COMPUTING >> effect->kind & 1;
    struct value used = read.bytes & 1 ? read : value_in(thread, effect->reads);
    return computes && used.bytes ? (struct value){3, used.taint} : (struct value){0};
}

void unwritten_step(struct checker *checker, const struct effect *effect,
                    const struct cpu_step *step, struct accesses accesses)
{
    if (!effect) {
        store(checker, accesses, 0);
        return;
    }
    struct thread *thread = &checker->run.thread;
    struct value address = value_in(thread, effect->address_lanes);
    struct value result = result_of(thread, effect, value_read(checker, effect, accesses));
    bool decides = effect->kind == EFFECT_LOOP || effect->kind == EFFECT_BRANCH;
    bool shows = effect->kind == EFFECT_OUT || step->traits & CPU_STEP_VIDEO_WRITE;
    thread->tainted &= ~effect->writes;
    if (address.bytes)
        report(checker, address.taint, "an address");
    else if (result.bytes && (decides || shows))
        report(checker, result.taint,
               decides                      ? "a jump"
               : effect->kind == EFFECT_OUT ? "what goes to a port"
                                            : THE_PICTURE);
    else if (effect->kind == EFFECT_MOVE && effect->width > 1 && result.bytes)
        put(thread,
            result.bytes << g_bit_nth_lsf(effect->to_lanes | LANE_CARRY, -1) & effect->to_lanes,
            result.taint);
    else if (result.bytes)
        put(thread, effect->writes, result.taint);
    if (effect->repeats && effect->memory_count == 2 && !shows)
        copy(checker, effect, accesses);
    else
        store(checker, accesses, address.bytes || decides || shows ? 0 : result.bytes);
}

/* SUB SP also moves a pointer that pushes pixels. For locals, BP is loaded from SP close by. */
static bool makes_frame(const struct checker *checker, const struct effect *effect)
{
    uint32_t here = checker->run.now.address;
    if (effect->to != CPU_SP)
        return true;
    for (uint32_t at = here - FRAME_SEARCH_BYTES; at != here + effect->length + 1; at++) {
        const struct effect *near = checker_effect(checker, at);
        if (near && near->kind == EFFECT_MOVE && near->from == CPU_SP && near->to != NO_REGISTER)
            return true;
    }
    return false;
}

/* The rest of the stretch has run by now. Unless its writes were watched, they are not known. */
void unwritten_reserve(struct checker *checker, const struct effect *effect, bool alone)
{
    if (checker->options.for_tests || !checker->run.known_sp ||
        !(checker->run.known_segments >> CPU_SS & 1) || !makes_frame(checker, effect))
        return;
    uint32_t end =
        machine_linear(checker->run.segments[CPU_SS], checker->run.sp) + effect->reserves;
    for (uint32_t at = end - MIN(effect->reserves, MOST_LOCALS); at < end; at++) {
        bool seen = alone || layout_state(&checker->layout, at) & BYTE_KEPT;
        layout_change(&checker->layout, at, 1, BYTE_KEPT | (seen ? BYTE_UNWRITTEN : 0), 0);
    }
}

void unwritten_output(struct checker *checker, uint32_t lanes, uint32_t address, uint32_t size)
{
    struct value value = value_in(&checker->run.thread, lanes);
    for (uint32_t at = address; !value.bytes && at < address + size; at++) {
        if (is_unwritten(checker, at))
            value = (struct value){1, {checker->run.now, at}};
    }
    if (value.bytes)
        report(checker, value.taint, "what the program puts out");
}
