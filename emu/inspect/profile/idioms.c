#include "emu/inspect/profile/idioms.h"

#include <Zydis/Zydis.h>

enum {
    POLL_MOST_LEAD_IN = 8, /* bytes between a poll's start and its read, for MOV DX */
    INT_EXIT = 0x20,
};

struct reader {
    const uint8_t *code;
    size_t size, start, end; /* `start` and `end` are those of `instruction` */
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

static bool advance(struct reader *reader)
{
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_REAL_16, ZYDIS_STACK_WIDTH_16);
    reader->start = reader->end;
    if (reader->start >= reader->size ||
        ZYAN_FAILED(ZydisDecoderDecodeFull(&decoder, reader->code + reader->start,
                                           reader->size - reader->start, &reader->instruction,
                                           reader->operands)))
        return false;
    reader->end += reader->instruction.length;
    return true;
}

static bool is(const struct reader *reader, ZydisMnemonic mnemonic)
{
    return reader->instruction.mnemonic == mnemonic;
}

static bool is_conditional(const struct reader *reader)
{
    return reader->instruction.meta.category == ZYDIS_CATEGORY_COND_BR;
}

/* From the first byte of the code. */
static int64_t jump_target(const struct reader *reader)
{
    return (int64_t)reader->end + reader->operands[0].imm.value.s;
}

static bool is_register(const ZydisDecodedOperand *operand, ZydisRegister which)
{
    return operand->type == ZYDIS_OPERAND_TYPE_REGISTER && operand->reg.value == which;
}

/* If the instruction is `mnemonic` on AL and a known byte, gives that byte. */
static bool works_on_al(const struct reader *reader, ZydisMnemonic mnemonic, const struct cpu *cpu,
                        uint8_t *byte)
{
    enum { LOW_REGISTERS = 4 };
    bool swapped =
        mnemonic == ZYDIS_MNEMONIC_TEST && is_register(&reader->operands[1], ZYDIS_REGISTER_AL);
    const ZydisDecodedOperand *other = &reader->operands[!swapped];
    if (!is(reader, mnemonic) || !is_register(&reader->operands[swapped], ZYDIS_REGISTER_AL))
        return false;
    if (other->type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
        *byte = (uint8_t)other->imm.value.u;
        return true;
    }
    if (other->type != ZYDIS_OPERAND_TYPE_REGISTER || is_register(other, ZYDIS_REGISTER_AL))
        return false;
    unsigned number = other->reg.value - ZYDIS_REGISTER_AL;
    *byte = (uint8_t)(cpu_register(cpu, number % LOW_REGISTERS) >> number / LOW_REGISTERS * 8);
    return true;
}

struct status_test idiom_status_test(const uint8_t *code, size_t size, const struct cpu *cpu)
{
    struct reader reader = {.code = code, .size = size};
    struct status_test test = {0};
    if (!advance(&reader) || !is_register(&reader.operands[0], ZYDIS_REGISTER_AL) ||
        !advance(&reader))
        return test;
    test.offset = (uint8_t)reader.start;
    bool masks = works_on_al(&reader, ZYDIS_MNEMONIC_AND, cpu, &test.mask);
    if (!(masks || works_on_al(&reader, ZYDIS_MNEMONIC_TEST, cpu, &test.mask)) || !advance(&reader))
        return test;
    uint8_t wanted = 0, changing = test.mask & (VGA_STATUS_BLANK | VGA_STATUS_RETRACE);
    bool compares = masks && works_on_al(&reader, ZYDIS_MNEMONIC_CMP, cpu, &wanted);
    if (wanted & ~changing)
        test.offset = (uint8_t)reader.start;
    if ((compares && !advance(&reader)) || !is_conditional(&reader))
        return test;
    test.known = true;
    test.length = (uint8_t)reader.end;
    /* TEST and AND clear CF and OF, and the status leaves SF clear. */
    ZydisAccessedFlagsMask flags = reader.instruction.cpu_flags->tested;
    bool decides = flags == ZYDIS_CPUFLAG_ZF
                       ? !(wanted & ~changing)
                       : compares || flags & (ZYDIS_CPUFLAG_ZF | ZYDIS_CPUFLAG_PF);
    int64_t target = jump_target(&reader);
    test.futile =
        !(changing && decides) && (test.mask == 0 || (target <= 0 && target >= -POLL_MOST_LEAD_IN));
    return test;
}

/* Whether doing the instruction again changes nothing, given that no address register changes. */
static bool is_idempotent(const struct reader *reader)
{
    const ZydisDecodedOperand *operands = reader->operands;
    bool to_accumulator = is_register(&operands[0], ZYDIS_REGISTER_AL) ||
                          is_register(&operands[0], ZYDIS_REGISTER_AX);
    switch (reader->instruction.mnemonic) {
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_TEST:
    case ZYDIS_MNEMONIC_NOP:
    case ZYDIS_MNEMONIC_STI:
    case ZYDIS_MNEMONIC_JMP:
        return true;
    case ZYDIS_MNEMONIC_IN: /* through DX it may be the VGA's status, which is counted apart */
        return operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_OR:
        return to_accumulator;
    case ZYDIS_MNEMONIC_MOV:
        return to_accumulator || (operands[1].type == ZYDIS_OPERAND_TYPE_MEMORY &&
                                  operands[1].mem.base == ZYDIS_REGISTER_NONE);
    case ZYDIS_MNEMONIC_LOOP:
    case ZYDIS_MNEMONIC_LOOPE:
    case ZYDIS_MNEMONIC_LOOPNE:
        return false;
    default:
        return is_conditional(reader);
    }
}

bool idiom_spins(const uint8_t *code, size_t size, size_t jump_offset)
{
    struct reader reader = {.code = code, .size = size};
    while (jump_offset < size && advance(&reader) && is_idempotent(&reader)) {
        if (reader.start >= jump_offset)
            return reader.start == jump_offset;
    }
    return false;
}

bool idiom_copies_bytes(const uint8_t *code, size_t size)
{
    struct reader reader = {.code = code, .size = size};
    return advance(&reader) && is(&reader, ZYDIS_MNEMONIC_MOVSB);
}

bool idiom_pops(const uint8_t *code, size_t size)
{
    struct reader reader = {.code = code, .size = size};
    return advance(&reader) && is(&reader, ZYDIS_MNEMONIC_POP);
}

struct byte_move idiom_byte_move(const uint8_t *code, size_t size)
{
    const struct byte_move none = {0};
    struct reader reader = {.code = code, .size = size};
    if (!advance(&reader))
        return none;
    bool loads = is(&reader, ZYDIS_MNEMONIC_LODSB);
    if (loads && !advance(&reader))
        return none;
    bool stores = is(&reader, ZYDIS_MNEMONIC_STOSB);
    if (!stores && (loads || !is(&reader, ZYDIS_MNEMONIC_MOVSB)))
        return none;
    struct byte_move move = {
        .repeated = reader.instruction.attributes & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPNE),
        .wide = stores && !loads ? "`rep stosw`, with AH = AL" : "`rep movsw`",
    };
    if (move.repeated
            ? loads
            : !advance(&reader) || !is(&reader, ZYDIS_MNEMONIC_LOOP) || jump_target(&reader) != 0)
        return none;
    move.length = (unsigned)reader.end;
    return move;
}

bool idiom_is_conditional(const uint8_t *code, size_t size)
{
    struct reader reader = {.code = code, .size = size};
    return advance(&reader) && is_conditional(&reader);
}

bool idiom_falls_through(const uint8_t *code, size_t size)
{
    struct reader reader = {.code = code, .size = size};
    while (advance(&reader) && reader.end < size)
        continue;
    if (size == 0 || reader.end != size)
        return false;
    if (is(&reader, ZYDIS_MNEMONIC_INT))
        return reader.operands[0].imm.value.u != INT_EXIT;
    return reader.instruction.meta.category != ZYDIS_CATEGORY_RET &&
           !is(&reader, ZYDIS_MNEMONIC_JMP);
}
