/* Counts and dividends that are left over from other work, and divisions that fail. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/source/disassembly.h"
#include "emu/target/expression.h"
#include "emu/target/mistakes/checker.h"

enum {
    COUNT_SEARCH_BYTES = 24, /* before a loop, for the instruction that sets its count */
    LONGEST_LOOP = 128,
};

/* ---- CX ---- */

static bool count_is_set_before(const struct checker *checker, uint32_t start)
{
    for (uint32_t at = start - 1; at < start && start - at <= COUNT_SEARCH_BYTES; at--) {
        const struct effect *effect = checker_effect(checker, at);
        if (effect && effect->written_registers & 1U << CPU_CX)
            return effect->kind == EFFECT_MOVE && effect->to == CPU_CX;
    }
    return false;
}

struct loop_body {
    bool works; /* unlike a delay */
    bool branches;
};

static struct loop_body read_body(const struct checker *checker, uint32_t start, uint32_t end)
{
    struct loop_body body = {0};
    for (uint32_t at = start; at < end && at - start < LONGEST_LOOP; at++) {
        const struct effect *effect = checker_effect(checker, at);
        if (!effect)
            continue;
        body.works |= effect_store(effect) || effect->flow == FLOW_INT ||
                      (effect->kind == EFFECT_OUT && !effect->immediate);
        body.branches |= effect->flow == FLOW_MAY_JUMP;
    }
    return body;
}

static void report_unset(struct checker *checker, const char *name)
{
    if (checker_in_plain_code(checker))
        checker_report(checker, MISTAKE_LOOP_COUNT, GRAVITY_HARMFUL, checker->run.now,
                       "%s takes its count from CX, which the program has not set", name);
}

/* To start from 0 is the short way to make 65,536 turns, or an endless loop. It is an accident only
 * if the program had a count, and lost it or found it to be 0. */
void counts_looped(struct checker *checker, uint32_t target)
{
    uint32_t address = checker->run.count_writer;
    const struct effect *writer = checker_effect(checker, address);
    if (!address)
        report_unset(checker, "LOOP");
    if (!writer || writer->clears || (writer->kind == EFFECT_MOVE && writer->immediate))
        return;
    bool counted_out = writer->kind == EFFECT_LOOP || writer->repeats;
    bool just_before = address < target && target - address <= COUNT_SEARCH_BYTES;
    bool was_lost = (counted_out || !just_before) && count_is_set_before(checker, target);
    bool never_set = counted_out && checker_in_plain_code(checker) &&
                     read_body(checker, target, checker->run.now.address).works;
    if (was_lost || never_set)
        checker_report(checker, MISTAKE_LOOP_COUNT, GRAVITY_HARMFUL, checker->run.now,
                       "LOOP starts with CX = 0, and so goes round 65,536 times: %s left CX at 0; "
                       "save the count with PUSH CX and POP CX, or set it again",
                       checker_place(checker, address).text);
    else if (writer->kind == EFFECT_MOVE && writer->memory_count && !counted_out &&
             checker->layout.has_source)
        checker_report(checker, MISTAKE_LOOP_COUNT, GRAVITY_HARMFUL, checker->run.now,
                       "LOOP starts with CX = 0, and so goes round 65,536 times: the count that %s "
                       "loads is 0; skip the loop with JCXZ",
                       checker_place(checker, address).text);
}

/* A loop that may end early leaves the rest of its count, as for padding a field. */
static bool always_counts_out(const struct checker *checker, uint32_t address)
{
    const struct effect *effect = checker_effect(checker, address);
    if (effect && effect->kind == EFFECT_LOOP)
        return !(effect->reads & LANE_FLAGS) &&
               !read_body(checker, effect->target, address).branches;
    return effect && effect->repeats && effect->kind == EFFECT_MOVE;
}

void counts_before_repeat(struct checker *checker)
{
    uint32_t writer = checker->run.thread.origins[CPU_CX].writer;
    if (!writer)
        report_unset(checker, "REP");
    else if (checker_in_plain_code(checker) && !checker_register(checker, CPU_CX) &&
             always_counts_out(checker, writer))
        checker_report(checker, MISTAKE_LOOP_COUNT, GRAVITY_HARMFUL, checker->run.now,
                       "REP starts with CX = 0, and so does nothing: %s left CX at 0; set it again",
                       checker_place(checker, writer).text);
}

/* ---- Division ---- */

static bool is_same_code(const struct checker *checker, uint32_t a, uint32_t b)
{
    unsigned length = checker->effects[a]->length;
    return MAX(a, b) + length <= MACHINE_RAM_SIZE &&
           !memcmp(checker->ram + a, checker->ram + b, length);
}

/* What DX holds, if that cannot be the upper half of the number in AX; otherwise NULL. */
static const char *stale_upper_half(const struct checker *checker)
{
    const struct origin *origins = checker->run.thread.origins;
    struct origin high = origins[CPU_DX], low = origins[CPU_AX];
    const struct effect *high_writer = checker_effect(checker, high.writer),
                        *low_writer = checker_effect(checker, low.writer);
    uint32_t here = checker->run.now.address;
    if (!high.writer)
        return "unset";
    if (!high_writer || !low_writer || high_writer->clears)
        return NULL;
    if (high.variable)
        return "an address";
    /* Long division carries a remainder on, but to the next word and with the same divisor. */
    if (high_writer->kind == EFFECT_DIVIDE &&
        (low.writer == high.writer || !is_same_code(checker, high.writer, here)) &&
        !low_writer->clears)
        return "a remainder";
    bool was_copied = low_writer->kind == EFFECT_MOVE && low_writer->from_lanes == lanes_of(CPU_DX);
    if (was_copied && (high_writer->flow == FLOW_INT || high_writer->kind == EFFECT_SCALE))
        return "the same value as AX";
    bool is_digit =
        low.writer == here && high_writer->width == 1 && high_writer->reads & lanes_of(CPU_DX);
    bool is_callers =
        high.saved && !high.is_number && !checker_in_this_routine(checker, high.writer);
    bool low_is_own =
        low_writer->kind == EFFECT_MOVE && checker_in_this_routine(checker, low.writer);
    if (is_digit || (is_callers && low_is_own))
        return "an unrelated value";
    return NULL;
}

void counts_divided(struct checker *checker)
{
    const char *stale = checker_in_plain_code(checker) ? stale_upper_half(checker) : NULL;
    if (stale)
        checker_report(
            checker, MISTAKE_DIVIDE, GRAVITY_HARMFUL, checker->run.now,
            "this divides DX:AX, and DX is still %s; clear DX first, or use CWD before IDIV",
            stale);
}

void counts_divide_error(struct checker *checker)
{
    const struct target *target = &checker->target;
    const struct effect *effect = checker_effect(checker, checker->run.now.address);
    struct disassembly code =
        target_disassemble(target, target_far(target, checker->run.now.address));
    const char *operand = strchr(code.text, ' ');
    g_autoptr(Expression) divisor =
        operand ? expression_parse(target, operand + 1, EXPRESSION_ADDRESS, NULL, NULL) : NULL;
    struct expression_value value;
    if (!effect || effect->kind != EFFECT_DIVIDE || !divisor ||
        !expression_evaluate(divisor, &value, NULL))
        return;
    bool is_signed = code.text[0] == 'i';
    unsigned bits = 8U * effect->width, unused = 64 - bits;
    uint64_t mask = UINT64_MAX >> unused;
    uint64_t high =
        bits == 8 ? cpu_register(checker->cpu, CPU_AX) >> 8 : cpu_register(checker->cpu, CPU_DX);
    uint64_t dividend = (high & mask) << bits | (cpu_register(checker->cpu, CPU_AX) & mask);
    int64_t shown =
        is_signed ? (int64_t)(dividend << (unused - bits)) >> (unused - bits) : (int64_t)dividend;
    int64_t by = is_signed ? (int64_t)((uint64_t)value.number << unused) >> unused
                           : (int64_t)(value.number & mask);
    const char *pair = bits == 8 ? "AX" : bits == 16 ? "DX:AX" : "EDX:EAX";
    const char *cure = by == 0     ? "the divisor is zero"
                       : is_signed ? "the quotient does not fit; extend the sign with CBW or CWD "
                                     "first, or divide by a wider operand"
                       : bits == 8
                           ? "the quotient does not fit in AL; clear AH first, or divide by a word"
                           : "the quotient does not fit; clear DX first";
    checker_report(checker, MISTAKE_DIVIDE, GRAVITY_CRASH, checker->run.now,
                   "divide error: %s = %s is divided by %s, and %s", pair,
                   number_grouped(shown).text, number_grouped(by).text, cure);
}
