#include "emu/target/idioms.h"

#include "emu/source/decoding.h"

enum { INT_EXIT = 0x20 };

struct reader {
    const uint8_t *code;
    size_t size, start, end; /* `start` and `end` are those of `now` */
    struct decoding now;
};

static bool advance(struct reader *reader)
{
    reader->start = reader->end;
    if (reader->start >= reader->size ||
        !decoding_read(&reader->now, reader->code + reader->start, reader->size - reader->start))
        return false;
    reader->end += reader->now.instruction.length;
    return true;
}

static bool is(const struct reader *reader, ZydisMnemonic mnemonic)
{
    return reader->now.instruction.mnemonic == mnemonic;
}

static bool is_conditional(const struct reader *reader)
{
    return reader->now.instruction.meta.category == ZYDIS_CATEGORY_COND_BR;
}

/* From the first byte of the code. */
static int64_t jump_target(const struct reader *reader)
{
    return (int64_t)reader->end + reader->now.operands[0].imm.value.s;
}

static bool is_register(const ZydisDecodedOperand *operand, ZydisRegister which)
{
    return operand->type == ZYDIS_OPERAND_TYPE_REGISTER && operand->reg.value == which;
}

static bool is_zero(const ZydisDecodedOperand *operand)
{
    return operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE && operand->imm.value.u == 0;
}

static enum poll_role poll_role(const struct reader *reader)
{
    const ZydisDecodedOperand *first = &reader->now.operands[0];
    bool to_register = first->type == ZYDIS_OPERAND_TYPE_REGISTER &&
                       ZydisRegisterGetClass(first->reg.value) <= ZYDIS_REGCLASS_GPR32 &&
                       ZydisRegisterGetClass(first->reg.value) != ZYDIS_REGCLASS_INVALID;
    switch (reader->now.instruction.mnemonic) {
    case ZYDIS_MNEMONIC_IN:
        return POLL_STEP_READS;
    case ZYDIS_MNEMONIC_NOP:
    case ZYDIS_MNEMONIC_CBW:
        return POLL_STEP_MOVES;
    case ZYDIS_MNEMONIC_MOV:
    case ZYDIS_MNEMONIC_NOT:
        return to_register ? POLL_STEP_MOVES : POLL_STEP_OTHER;
    case ZYDIS_MNEMONIC_TEST:
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_BT:
        return POLL_STEP_TESTS;
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_OR:
    case ZYDIS_MNEMONIC_XOR:
    case ZYDIS_MNEMONIC_SHL:
    case ZYDIS_MNEMONIC_SHR:
    case ZYDIS_MNEMONIC_SAR:
    case ZYDIS_MNEMONIC_ROL:
    case ZYDIS_MNEMONIC_ROR:
    case ZYDIS_MNEMONIC_RCL:
    case ZYDIS_MNEMONIC_RCR:
        return to_register ? POLL_STEP_TESTS : POLL_STEP_OTHER;
    case ZYDIS_MNEMONIC_JMP:
        return first->type == ZYDIS_OPERAND_TYPE_IMMEDIATE ? POLL_STEP_JUMPS : POLL_STEP_OTHER;
    default:
        return is_conditional(reader) && reader->now.instruction.cpu_flags->tested
                   ? POLL_STEP_BRANCHES
                   : POLL_STEP_OTHER;
    }
}

struct poll_step idiom_poll_step(const uint8_t *code, size_t size)
{
    struct reader reader = {.code = code, .size = size};
    if (!advance(&reader))
        return (struct poll_step){0};

    return (struct poll_step){
        .role = poll_role(&reader),
        .length = (unsigned)reader.end,
        .target = (int32_t)jump_target(&reader),
        .masks_all = (is(&reader, ZYDIS_MNEMONIC_TEST) || is(&reader, ZYDIS_MNEMONIC_AND)) &&
                     is_zero(&reader.now.operands[1]),
    };
}

/* Whether doing the instruction again changes nothing, given that no address register changes. */
static bool is_idempotent(const struct reader *reader)
{
    const ZydisDecodedOperand *operands = reader->now.operands;
    bool to_accumulator = is_register(&operands[0], ZYDIS_REGISTER_AL) ||
                          is_register(&operands[0], ZYDIS_REGISTER_AX);
    switch (reader->now.instruction.mnemonic) {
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

/* Whether every instruction fits, up to and with one that starts at `jump_offset`. */
static bool all_fit(bool (*fits)(const struct reader *), const uint8_t *code, size_t size,
                    size_t jump_offset)
{
    struct reader reader = {.code = code, .size = size};
    while (jump_offset < size && advance(&reader) && fits(&reader)) {
        if (reader.start >= jump_offset)
            return reader.start == jump_offset;
    }
    return false;
}

bool idiom_spins(const uint8_t *code, size_t size, size_t jump_offset)
{
    return all_fit(is_idempotent, code, size, jump_offset);
}

static bool only_counts(const struct reader *reader)
{
    const ZydisDecodedOperand *operands = reader->now.operands;
    bool direct =
        operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER ||
        operands[0].mem.base == ZYDIS_REGISTER_NONE ||
        (operands[0].mem.base == ZYDIS_REGISTER_BP && operands[0].mem.index == ZYDIS_REGISTER_NONE);
    switch (reader->now.instruction.mnemonic) {
    case ZYDIS_MNEMONIC_INC:
    case ZYDIS_MNEMONIC_DEC:
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_TEST:
        return direct;
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_ADC:
    case ZYDIS_MNEMONIC_SUB:
    case ZYDIS_MNEMONIC_SBB:
        return direct && operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
    case ZYDIS_MNEMONIC_OR:
        return is_register(&operands[1], operands[0].reg.value);
    case ZYDIS_MNEMONIC_NOP:
    case ZYDIS_MNEMONIC_PUSH:
    case ZYDIS_MNEMONIC_POP:
    case ZYDIS_MNEMONIC_JMP:
        return true;
    default:
        return is_conditional(reader);
    }
}

bool idiom_delays(const uint8_t *code, size_t size, size_t jump_offset)
{
    return all_fit(only_counts, code, size, jump_offset);
}

bool idiom_relies_on_ds(const uint8_t *code, size_t size)
{
    struct reader reader = {.code = code, .size = size};
    while (advance(&reader)) {
        for (unsigned i = 0; i < reader.now.instruction.operand_count; i++) {
            const ZydisDecodedOperand *operand = &reader.now.operands[i];
            if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY &&
                operand->mem.type == ZYDIS_MEMOP_TYPE_MEM &&
                operand->mem.segment == ZYDIS_REGISTER_DS)
                return true;
            if (is_register(operand, ZYDIS_REGISTER_DS) && !is(&reader, ZYDIS_MNEMONIC_PUSH))
                return !(operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE);
        }
        ZydisInstructionCategory category = reader.now.instruction.meta.category;
        if (category == ZYDIS_CATEGORY_RET || category == ZYDIS_CATEGORY_UNCOND_BR ||
            category == ZYDIS_CATEGORY_CALL)
            break;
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

bool idiom_pushes_zero(const uint8_t *code, size_t size)
{
    struct reader reader = {.code = code, .size = size};
    const ZydisDecodedOperand *operands = reader.now.operands;
    if (!advance(&reader))
        return false;
    if (is(&reader, ZYDIS_MNEMONIC_PUSH))
        return is_zero(&operands[0]);
    ZydisRegister cleared = operands[0].reg.value;
    bool cancels = is(&reader, ZYDIS_MNEMONIC_XOR) || is(&reader, ZYDIS_MNEMONIC_SUB);
    bool clears = cancels ? is_register(&operands[1], cleared)
                          : is(&reader, ZYDIS_MNEMONIC_MOV) && is_zero(&operands[1]);
    return clears && is_register(&operands[0], cleared) && advance(&reader) &&
           is(&reader, ZYDIS_MNEMONIC_PUSH) && is_register(&operands[0], cleared);
}

/* Whether LOOP, or DEC and JNZ, come next and lead to the first byte. */
static bool counts_back(struct reader *reader)
{
    if (!advance(reader))
        return false;
    bool counts =
        is(reader, ZYDIS_MNEMONIC_LOOP) ||
        (is(reader, ZYDIS_MNEMONIC_DEC) && advance(reader) && is(reader, ZYDIS_MNEMONIC_JNZ));
    return counts && jump_target(reader) == 0;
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
        .repeated =
            reader.now.instruction.attributes & (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPNE),
        .wide = stores && !loads ? "`rep stosw`, with AH = AL" : "`rep movsw`",
    };
    if (move.repeated ? loads : !counts_back(&reader))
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
        return reader.now.operands[0].imm.value.u != INT_EXIT;
    return reader.now.instruction.meta.category != ZYDIS_CATEGORY_RET &&
           !is(&reader, ZYDIS_MNEMONIC_JMP);
}
