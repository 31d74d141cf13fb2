/* Running what is no code, loops that start from zero, and divisions that fail. */
#include <string.h>

#include "emu/base/number.h"
#include "emu/source/disassembly.h"
#include "emu/target/expression.h"
#include "emu/target/mistakes/checker.h"
#include "emu/target/stray.h"

enum {
    LONGEST_SPELT_CODE = 8,  /* bytes of DB with a label that may be an instruction NASM lacks */
    COUNT_SEARCH_BYTES = 24, /* before a loop, for the instruction that sets its count */
    NEAR_END = 256,

    BIOS_DATA_END = 0x500,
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

/* DB also spells instructions, and INCBIN brings whole routines. */
static bool is_surely_data(const struct checker *checker, const struct source_span *span,
                           const struct variable *variable)
{
    g_autofree char *statement = source_statement(checker->target.source, span->offset);
    const uint8_t *bytes = source_bytes(checker->target.source) + span->offset;
    if (!variable->loaded ||
        (variable_size(variable) >= 2 && !bytes[0] && !checker->ram[checker->run.now.address + 1]))
        return true;
    if (g_ascii_strncasecmp(statement, "incbin", strlen("incbin")) == 0)
        return variable->is_named;
    return variable->is_named || strpbrk(statement, "'\"`") ||
           (fell_here(checker) && variable_size(variable) > LONGEST_SPELT_CODE && span->unit > 1);
}

static void meet_data(struct checker *checker, const struct source_span *span)
{
    const struct variable *variable = layout_variable(&checker->layout, checker->run.now.address);
    const struct source_span *before = layout_span(&checker->layout, checker->run.previous.address);
    bool first = checker->run.previous.address == checker->run.now.address;
    if (!first && before && before->data &&
        layout_variable(&checker->layout, checker->run.previous.address) == variable)
        return;
    g_autofree char *what = variable ? g_strdup_printf("`%s` is data, and", variable->label->name)
                                     : g_strdup("this data");
    g_autofree char *how =
        first ? g_strdup("the program starts here; put the data after the code, or jump over it")
              : g_strdup_printf(fell_here(checker)
                                    ? "%s runs on into it; an exit, RET or JMP is missing there"
                                    : "%s jumps to it",
                                checker_place(checker, checker->run.previous.address).text);
    checker_report(checker, MISTAKE_DATA_EXECUTED,
                   variable && is_surely_data(checker, span, variable) ? GRAVITY_DERAILS
                                                                       : GRAVITY_SUSPECT,
                   checker->run.now, "%s is executed as code: %s", what, how);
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
    bool sure = checker->layout.has_source ||
                (checker->run.derailed ? checker->run.derailment_found &&
                                             checker->run.derailment.kind == MISTAKE_BAD_RETURN
                                       : !fell && !past_end);
    enum gravity gravity = sure ? GRAVITY_CRASH : GRAVITY_DERAILS;
    struct far_text to = far_text(target_far(&checker->target, checker->run.now.address));
    checker->run.now = from; /* there is no line to show in empty memory */
    if (fell)
        checker_report(
            checker, MISTAKE_RAN_OFF, gravity, from,
            "the program runs off its end after this, into memory that holds no code; %s",
            checker->calls.depth ? "end the routine with RET"
            : source_format(checker->target.source) == EXECUTABLE_BOOT
                ? "end it with `jmp $`"
                : "end it with `mov ax, 4C00h` and `int 21h`");
    else
        checker_report(checker, MISTAKE_WILD_JUMP, gravity, from,
                       "this leads to %s, where there is no code", to.text);
    checker->run.now = here;
}

void flow_step(struct checker *checker, struct effect *effect)
{
    uint32_t address = checker->run.now.address;
    unsigned state = layout_state(&checker->layout, address);
    const struct source_span *span = layout_span(&checker->layout, address);
    struct effect_history *history = &effect->history;
    if (history->trampled)
        checker_report(checker, MISTAKE_CODE_OVERWRITTEN,
                       history->surely ? GRAVITY_DERAILS : GRAVITY_SUSPECT, history->trampler,
                       "this write overwrites the program's code at %s, which then runs; check its "
                       "segment, its address and its count",
                       checker_place(checker, address).text);
    else if (span && span->data && !(state & BYTE_CHANGED) &&
             checker->ram[address] == layout_loaded_byte(&checker->layout, address))
        meet_data(checker, span);
    else if (checker_effect(checker, checker->run.previous.address) &&
             (stray_is_nothing(&checker->target, address) ||
              (flow_is_system_data(address) && !(state & BYTE_CHANGED) && state & BYTE_GUARDED)))
        meet_nothing(checker);
    history->unseen = history->trampled = false;
}

/* ---- LOOP ---- */

static bool count_is_set_before(const struct checker *checker, uint32_t start)
{
    for (uint32_t at = start - 1; at < start && start - at <= COUNT_SEARCH_BYTES; at--) {
        const struct effect *effect = checker_effect(checker, at);
        if (effect && effect->written_registers & 1U << CPU_CX)
            return effect->kind == EFFECT_MOVE && effect->to == CPU_CX;
    }
    return false;
}

/* To start from 0 is the short way to make 65,536 turns, or an endless loop. It is an accident only
 * if the program had a count, and lost it or found it to be 0. */
void flow_looped(struct checker *checker, uint32_t target)
{
    uint32_t address = checker->run.count_writer;
    const struct effect *writer = checker_effect(checker, address);
    if (!writer)
        return;
    bool counted_out = writer->kind == EFFECT_LOOP || writer->repeats;
    bool inside = !(address < target && target - address <= COUNT_SEARCH_BYTES);
    if ((counted_out || inside) && count_is_set_before(checker, target))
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

/* ---- Faults ---- */

void flow_divide_error(struct checker *checker)
{
    const struct target *target = &checker->target;
    const struct effect *effect = checker_effect(checker, checker->run.now.address);
    struct disassembly code =
        target_disassemble(target, target_far(target, checker->run.now.address));
    const char *operand = strchr(code.text, ' ');
    g_autoptr(Expression) divisor =
        operand ? expression_parse(target, operand + 1, EXPRESSION_ADDRESS, NULL, NULL) : NULL;
    struct expression_value value;
    if (!effect || !divisor || !expression_evaluate(divisor, &value, NULL))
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
