#include "emu/target/mistakes/effect.h"

#include "emu/source/decoding.h"

enum { NAMED_SLACK = 64 }; /* as in [digits + 5], which is the mistake to find */

static unsigned register_of(ZydisRegister which)
{
    ZydisRegisterClass class = ZydisRegisterGetClass(which);
    if (class == ZYDIS_REGCLASS_GPR8)
        return (unsigned)(which - ZYDIS_REGISTER_AL) % 4;
    return class == ZYDIS_REGCLASS_GPR16 || class == ZYDIS_REGCLASS_GPR32
               ? (unsigned)ZydisRegisterGetId(which)
               : NO_REGISTER;
}

static uint32_t lanes_in(ZydisRegister which)
{
    unsigned index = register_of(which);
    if (index == NO_REGISTER || index == CPU_SP)
        return 0;
    if (ZydisRegisterGetClass(which) != ZYDIS_REGCLASS_GPR8)
        return lanes_of(index);
    return 1U << (2 * index + (which >= ZYDIS_REGISTER_AH));
}

static uint32_t lowest(uint32_t lanes)
{
    return lanes & -lanes;
}

static uint32_t flag_lanes(ZydisAccessedFlagsMask flags)
{
    return (flags & CPU_CF ? LANE_CARRY : 0) |
           (flags & (CPU_ZF | CPU_SF | CPU_OF | CPU_PF) ? LANE_FLAGS : 0);
}

static bool has_one_register_twice(const struct decoding *code)
{
    const ZydisDecodedOperand *operands = code->operands;
    return code->instruction.operand_count_visible == 2 &&
           operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER &&
           operands[1].type == ZYDIS_OPERAND_TYPE_REGISTER &&
           operands[0].reg.value == operands[1].reg.value;
}

static enum effect_flow flow_of(const struct decoding *code)
{
    switch (code->instruction.meta.category) {
    case ZYDIS_CATEGORY_COND_BR:
        return FLOW_MAY_JUMP;
    case ZYDIS_CATEGORY_UNCOND_BR:
        return FLOW_JUMP;
    case ZYDIS_CATEGORY_CALL:
        return FLOW_CALL;
    case ZYDIS_CATEGORY_INTERRUPT:
        return FLOW_INT;
    case ZYDIS_CATEGORY_RET:
        return FLOW_RETURN;
    default:
        return FLOW_ON;
    }
}

static enum effect_kind kind_of(const struct decoding *code)
{
    const ZydisDecodedOperand *operands = code->operands;
    bool twice = has_one_register_twice(code);
    switch (code->instruction.mnemonic) {
    case ZYDIS_MNEMONIC_MOV:
        return EFFECT_MOVE;
    case ZYDIS_MNEMONIC_XCHG:
        return EFFECT_EXCHANGE;
    case ZYDIS_MNEMONIC_INC:
    case ZYDIS_MNEMONIC_DEC:
    case ZYDIS_MNEMONIC_ADD:
    case ZYDIS_MNEMONIC_LEA:
        return twice ? EFFECT_OTHER : EFFECT_STEP;
    case ZYDIS_MNEMONIC_SUB: /* the difference of two pointers is none */
        return twice                                              ? EFFECT_CLEAN
               : operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE ? EFFECT_STEP
                                                                  : EFFECT_OTHER;
    case ZYDIS_MNEMONIC_XOR:
    case ZYDIS_MNEMONIC_SBB:
        return twice ? EFFECT_CLEAN : EFFECT_OTHER;
    case ZYDIS_MNEMONIC_AND:
    case ZYDIS_MNEMONIC_OR:
        return twice ? EFFECT_COMPARE : EFFECT_CLEAN;
    case ZYDIS_MNEMONIC_CMP:
    case ZYDIS_MNEMONIC_TEST:
        return EFFECT_COMPARE;
    case ZYDIS_MNEMONIC_PUSHA:
    case ZYDIS_MNEMONIC_PUSHAD:
        return EFFECT_PUSH_ALL;
    case ZYDIS_MNEMONIC_POPA:
    case ZYDIS_MNEMONIC_POPAD:
        return EFFECT_POP_ALL;
    case ZYDIS_MNEMONIC_LOOP:
    case ZYDIS_MNEMONIC_LOOPE:
    case ZYDIS_MNEMONIC_LOOPNE:
        return EFFECT_LOOP;
    case ZYDIS_MNEMONIC_MUL:
    case ZYDIS_MNEMONIC_IMUL:
        return EFFECT_SCALE;
    case ZYDIS_MNEMONIC_DIV:
    case ZYDIS_MNEMONIC_IDIV:
        return EFFECT_DIVIDE;
    case ZYDIS_MNEMONIC_IN:
        return EFFECT_IN;
    case ZYDIS_MNEMONIC_OUT:
        return EFFECT_OUT;
    default:
        break;
    }
    switch (code->instruction.meta.category) {
    case ZYDIS_CATEGORY_PUSH:
        return EFFECT_PUSH;
    case ZYDIS_CATEGORY_POP:
        return EFFECT_POP;
    case ZYDIS_CATEGORY_COND_BR:
    case ZYDIS_CATEGORY_UNCOND_BR:
    case ZYDIS_CATEGORY_CALL:
        return EFFECT_BRANCH;
    case ZYDIS_CATEGORY_STRINGOP:
        return code->instruction.cpu_flags->modified ? EFFECT_OTHER : EFFECT_MOVE;
    case ZYDIS_CATEGORY_IOSTRINGOP:
        return operands[0].type == ZYDIS_OPERAND_TYPE_MEMORY ? EFFECT_IN : EFFECT_OUT;
    case ZYDIS_CATEGORY_SHIFT: /* bits are shifted out of what they are gathered in */
    case ZYDIS_CATEGORY_ROTATE:
    case ZYDIS_CATEGORY_INTERRUPT:
        return EFFECT_CLEAN;
    default:
        return EFFECT_OTHER;
    }
}

static void add_register(struct effect *effect, const ZydisDecodedOperand *operand)
{
    ZydisRegister which = operand->reg.value;
    bool writes = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
    if (ZydisRegisterGetClass(which) == ZYDIS_REGCLASS_SEGMENT && writes)
        effect->loaded_segments |= 1U << ZydisRegisterGetId(which);
    if (operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ)
        effect->reads |= lowest(lanes_in(which));
    if (writes && lanes_in(which)) {
        effect->writes |= lanes_in(which);
        effect->written_registers |= 1U << register_of(which);
    }
}

static void add_memory(struct effect *effect, const struct layout *layout, uint32_t address,
                       const ZydisDecodedOperand *operand)
{
    const ZydisDecodedOperandMem *memory = &operand->mem;
    struct effect_memory use = {.segment = ZydisRegisterGetId(memory->segment),
                                .base = register_of(memory->base),
                                .index = register_of(memory->index),
                                .size = operand->size / 8,
                                .reads = operand->actions & ZYDIS_OPERAND_ACTION_MASK_READ,
                                .writes = operand->actions & ZYDIS_OPERAND_ACTION_MASK_WRITE};
    uint32_t lanes = lowest(lanes_in(memory->base)) | lowest(lanes_in(memory->index));
    uint16_t displacement = (uint16_t)memory->disp.value;
    use.displacement = (int16_t)displacement;
    use.addressed = !lanes || (int16_t)displacement != (int8_t)displacement;
    use.names_address = use.addressed && (!lanes || layout_has_name_in_brackets(layout, address));
    if (use.addressed || displacement)
        use.variable = layout_named(layout, address, displacement, NAMED_SLACK);
    if (memory->type == ZYDIS_MEMOP_TYPE_AGEN) {
        effect->reads |= lanes;
        effect->from = use.base;
        effect->pointer = layout_named(layout, address, displacement, 0);
        effect->at_start = !lanes && use.variable && displacement == use.variable->label->value;
    } else if (use.base != CPU_SP && effect->memory_count < G_N_ELEMENTS(effect->memory)) {
        effect->address_lanes |= lanes;
        effect->memory[effect->memory_count++] = use;
    }
}

static void find_stack_change(struct effect *effect, const struct decoding *code)
{
    const ZydisDecodedOperand *operands = code->operands;
    ZydisMnemonic mnemonic = code->instruction.mnemonic;
    int size = code->instruction.operand_width / 8;
    size *=
        effect->kind == EFFECT_PUSH_ALL || effect->kind == EFFECT_POP_ALL ? CPU_REGISTER_COUNT : 1;
    if (effect->kind == EFFECT_PUSH || effect->kind == EFFECT_PUSH_ALL)
        effect->stack_change = (int16_t)-size;
    if (effect_is_pop(effect))
        effect->stack_change = (int16_t)size;
    bool to_sp = effect->to == CPU_SP && operands[0].actions & ZYDIS_OPERAND_ACTION_MASK_WRITE;
    if (mnemonic == ZYDIS_MNEMONIC_ENTER) {
        effect->reserves = (uint16_t)operands[0].imm.value.u;
        effect->stack_change = (int16_t)(-size - effect->reserves);
    } else if (to_sp && effect->kind == EFFECT_STEP && effect->from == NO_REGISTER &&
               !effect->memory_count) {
        int amount = effect->immediate ? (int)operands[1].imm.value.s : 1;
        bool lowers = mnemonic == ZYDIS_MNEMONIC_SUB || mnemonic == ZYDIS_MNEMONIC_DEC;
        effect->stack_change = (int16_t)(lowers ? -amount : amount);
        effect->reserves = (uint16_t)MAX(0, -effect->stack_change);
    } else {
        effect->from_bp = mnemonic == ZYDIS_MNEMONIC_LEAVE || (to_sp && effect->from == CPU_BP);
        effect->loads_sp = effect->from_bp || to_sp || effect->loaded_segments & 1U << CPU_SS ||
                           (effect->kind == EFFECT_EXCHANGE && effect->from == CPU_SP);
    }
}

static void add_immediate(struct effect *effect, const struct layout *layout, uint32_t address,
                          uint16_t value)
{
    effect->immediate = true;
    effect->value = value;
    effect->pointer = effect->width >= 2 ? layout_named(layout, address, value, 0) : NULL;
    effect->at_start =
        effect->pointer && value == effect->pointer->label->value && effect->kind != EFFECT_STEP;
    effect->is_number = !effect->pointer && layout_is_number(layout, address, value);
    uint32_t high =
        effect->kind == EFFECT_MOVE && effect->width <= 2 ? effect->to_lanes & ~LANES_LOW : 0;
    bool exits = effect->to == CPU_AX && value >> 8 * (effect->width == 2) == DOS_EXIT;
    bool is_screen = effect->width == 2 && (value == SEGMENT_GRAPHICS || value == SEGMENT_TEXT);
    effect->telling_lanes = is_screen && high ? effect->to_lanes : exits ? high : 0;
}

static void add_operands(struct effect *effect, const struct layout *layout, uint32_t address,
                         const struct decoding *code)
{
    for (unsigned i = 0; i < code->instruction.operand_count; i++) {
        const ZydisDecodedOperand *operand = &code->operands[i];
        bool counts = effect->string && i >= 2; /* SI, DI and CX, which only move along */
        if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER && !counts)
            add_register(effect, operand);
        else if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY)
            add_memory(effect, layout, address, operand);
        if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER && i < 2 &&
            (effect->string || i < code->instruction.operand_count_visible)) {
            *(i ? &effect->from : &effect->to) = register_of(operand->reg.value);
            *(i ? &effect->from_lanes : &effect->to_lanes) = lanes_in(operand->reg.value);
        }
        if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE && operand->imm.is_relative)
            effect->target = address + effect->length + (uint32_t)operand->imm.value.s;
        else if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
            add_immediate(effect, layout, address, (uint16_t)operand->imm.value.u);
    }
}

void effect_decode(struct effect *effect, const struct layout *layout, uint32_t address)
{
    uint8_t bytes[ZYDIS_MAX_INSTRUCTION_LENGTH];
    machine_read(layout->target.machine, address, bytes, sizeof bytes);
    *effect = (struct effect){.opcode = bytes[0] | bytes[1] << 8,
                              .opcode_mask = UINT16_MAX,
                              .length = 1,
                              .to = NO_REGISTER,
                              .from = NO_REGISTER,
                              .place = effect->place,
                              .history = effect->history};
    struct decoding code;
    if (!decoding_read(&code, bytes, sizeof bytes))
        return;
    const ZydisDecodedInstruction *instruction = &code.instruction;
    const ZydisAccessedFlags *flags = instruction->cpu_flags;
    effect->length = instruction->length;
    bool is_patchable = instruction->raw.imm[0].offset == 1 &&
                        instruction->meta.category == ZYDIS_CATEGORY_DATAXFER;
    if (effect->length == 1 || is_patchable)
        effect->opcode_mask = UINT8_MAX;
    effect->width = instruction->operand_width / 8;
    effect->kind = kind_of(&code);
    effect->flow = flow_of(&code);
    effect->clears = effect->kind == EFFECT_CLEAN && has_one_register_twice(&code) &&
                     instruction->mnemonic != ZYDIS_MNEMONIC_SBB;
    effect->string = instruction->meta.category == ZYDIS_CATEGORY_STRINGOP ||
                     instruction->meta.category == ZYDIS_CATEGORY_IOSTRINGOP;
    effect->repeats = effect->string &&
                      instruction->attributes &
                          (ZYDIS_ATTRIB_HAS_REP | ZYDIS_ATTRIB_HAS_REPE | ZYDIS_ATTRIB_HAS_REPNE);
    effect->far = instruction->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR;
    add_operands(effect, layout, address, &code);
    if (effect->repeats) {
        effect->address_lanes |= lowest(lanes_of(CPU_CX));
        effect->written_registers |= 1U << CPU_CX;
    }
    ZydisAccessedFlagsMask changed =
        flags->modified | flags->set_0 | flags->set_1 | flags->undefined;
    effect->reads |= effect->repeats ? 0 : flag_lanes(flags->tested);
    effect->writes |= flag_lanes(changed);
    effect->direction = (int8_t)(flags->set_1 & CPU_DF ? 1 : flags->set_0 & CPU_DF ? -1 : 0);
    find_stack_change(effect, &code);
    effect->unsettles =
        effect->stack_change || effect->loads_sp || effect->loaded_segments || changed & CPU_DF;
}
