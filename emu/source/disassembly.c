#include "emu/source/disassembly.h"

#include <string.h>

#include "emu/source/decoding.h"
#include "emu/source/internal.h"

enum {
    OP_POP_CS = 0x0F,
    OP_POP_ES = 0x07,
    OP_MOV_FROM_SEGMENT = 0x8C,
    OP_MOV_TO_SEGMENT = 0x8E,
    OP_POP_MEMORY = 0x8F,
    OP_MOVS = 0xA4,
    OP_LOCK = 0xF0,
    OP_LOCK_ALIAS = 0xF1,
    OP_GROUP_FF = 0xFF,
    REG_SHIFT = 3,
    REG_MASK = 7 << REG_SHIFT,
    REG_CS = 1,
    REG_SETMO = 6,
    REG_PUSH = 6,
};

/* A change to Zydis's text. */
struct respelling {
    const char *from, *to;
};

static const struct respelling nasm_spellings[] = {
    {" ptr ", " "},   {"es:[", "[es:"},     {"cs:[", "[cs:"}, {"ss:[", "[ss:"},
    {"ds:[", "[ds:"}, {"fs:[", "[fs:"},     {"gs:[", "[gs:"}, {"ret far", "retf"},
    {"far 0x", "0x"}, {"tbyte ", "tword "}, {"*1", ""},       {"far dword ", "far "},
};

static bool is_prefix(uint8_t byte)
{
    return (byte & 0xE7) == 0x26 || (byte & 0xFC) == OP_LOCK;
}

static void set_reg_field(uint8_t *modrm, unsigned reg)
{
    *modrm = (uint8_t)((*modrm & ~REG_MASK) | reg << REG_SHIFT);
}

/* Turns an encoding that the 8086 decodes loosely into the one that Zydis knows. Where no later
 * CPU has the instruction, it becomes a like one, and the respelling names it. */
static struct respelling normalise_8086(uint8_t *op)
{
    unsigned reg = (op[1] & REG_MASK) >> REG_SHIFT;
    if ((*op & 0xF0) == 0x60) {
        *op |= 0x10; /* conditional jumps */
    } else if ((*op & 0xF6) == 0xC0) {
        *op |= 0x02; /* returns */
    } else if (*op == OP_POP_CS) {
        *op = OP_POP_ES;
        return (struct respelling){"pop es", "pop cs"};
    } else if (*op == OP_MOV_TO_SEGMENT && reg % 4 == REG_CS) {
        set_reg_field(op + 1, 0);
        return (struct respelling){"mov es", "mov cs"};
    } else if (*op == OP_MOV_TO_SEGMENT || *op == OP_MOV_FROM_SEGMENT) {
        set_reg_field(op + 1, reg % 4);
    } else if (*op == OP_POP_MEMORY || (*op & 0xFE) == 0xC6) {
        set_reg_field(op + 1, 0);
    } else if (*op == OP_GROUP_FF && reg > REG_PUSH) {
        set_reg_field(op + 1, REG_PUSH);
    } else if ((*op & 0xFC) == 0xD0 && reg == REG_SETMO) {
        return (struct respelling){"shl", "setmo"};
    }
    return (struct respelling){0};
}

static void set_up_formatter(ZydisFormatter *formatter)
{
    static const ZydisFormatterProperty off[] = {
        ZYDIS_FORMATTER_PROP_HEX_UPPERCASE, ZYDIS_FORMATTER_PROP_ADDR_PADDING_ABSOLUTE,
        ZYDIS_FORMATTER_PROP_DISP_PADDING, ZYDIS_FORMATTER_PROP_IMM_PADDING};
    ZydisFormatterInit(formatter, ZYDIS_FORMATTER_STYLE_INTEL);
    for (size_t i = 0; i < G_N_ELEMENTS(off); i++)
        ZydisFormatterSetProperty(formatter, off[i], 0);
}

static const char *label_at(const struct source *source, uint32_t offset)
{
    const struct source_symbol *label = source_label_before(source, offset, SOURCE_LOCAL_LABEL);
    return label && label->offset == offset ? label->name : NULL;
}

/* An .EXE has a label of one value in each segment. Its code is often shown while DS is not yet the
 * one that it will run with, and then a variable is named only if no other has its value. */
static const char *label_of(const struct disassembly_names *names, uint16_t value, bool in_code)
{
    if (!names)
        return NULL;
    const struct source *source = names->source;
    if (source_header_size(source) > 0) {
        uint32_t start = in_code ? names->cs : names->ds;
        if (in_code || (source_section_at(source, start + value) &&
                        source_segment_start(source, start + value) == start))
            return label_at(source, start + value);
    }
    const struct source_symbol *label =
        g_hash_table_lookup(source->labels_by_value, GUINT_TO_POINTER(value));
    return label ? label->name : NULL;
}

static void name_far_target(GString *text, const ZydisDecodedOperand *operand,
                            const struct disassembly_names *names)
{
    enum { PARAGRAPH = 16 };
    if (!names || source_header_size(names->source) == 0)
        return;
    const char *label = label_at(
        names->source, names->segment_0 + operand->ptr.segment * PARAGRAPH + operand->ptr.offset);
    if (label)
        g_string_append_printf(g_string_truncate(text, strcspn(text->str, " ")), " far %s", label);
}

/* Only a whole 16-bit displacement in the program's own segments can be a label. */
static void name_memory(GString *text, const ZydisDecodedInstruction *instruction,
                        const struct disassembly_names *names)
{
    const char *label = label_of(names, (uint16_t)instruction->raw.disp.value,
                                 instruction->attributes & ZYDIS_ATTRIB_HAS_SEGMENT_CS);
    const char *close = strchr(text->str, ']');
    if (!label || !close || instruction->raw.disp.size != 16 ||
        (instruction->attributes & ZYDIS_ATTRIB_HAS_SEGMENT_ES))
        return;
    const char *number = g_strrstr_len(text->str, close - text->str, "0x");
    if (!number)
        return;
    gssize start = number - text->str;
    if (number[-1] == '-')
        text->str[start - 1] = '+';
    g_string_erase(text, start, close - number);
    g_string_insert(text, start, label);
}

/* Zydis wraps a target at 64 KiB only for some instructions, so it is worked out here. */
static void name_target(GString *text, uint16_t target, const struct disassembly_names *names)
{
    const char *label = label_of(names, target, true);
    g_string_truncate(text, (size_t)(strrchr(text->str, ' ') + 1 - text->str));
    if (label)
        g_string_append(text, label);
    else
        g_string_append_printf(text, "0x%x", target);
}

/* Zydis hides the operands of string instructions and XLAT, and the override with them. */
static void show_override(GString *text, const ZydisDecodedInstruction *instruction,
                          const ZydisDecodedOperand *operands)
{
    if (!(instruction->attributes & ZYDIS_ATTRIB_HAS_SEGMENT) || strchr(text->str, '['))
        return;
    for (unsigned i = 0; i < instruction->operand_count; i++) {
        const ZydisDecodedOperand *operand = &operands[i];
        if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY && operand->mem.base != ZYDIS_REGISTER_DI) {
            g_string_prepend_c(text, ' ');
            g_string_prepend(text, ZydisRegisterGetString(operand->mem.segment));
            return;
        }
    }
}

static GString *format(const ZydisDecodedInstruction *instruction,
                       const ZydisDecodedOperand *operands, uint16_t ip)
{
    char buffer[DISASSEMBLY_TEXT_SIZE] = "";
    ZydisFormatter formatter;
    set_up_formatter(&formatter);
    /* Zydis leaves the size off a lone operand, where NASM needs it. */
    ZydisFormatterSetProperty(&formatter, ZYDIS_FORMATTER_PROP_FORCE_SIZE,
                              instruction->operand_count_visible == 1);
    ZydisFormatterFormatInstruction(&formatter, instruction, operands,
                                    instruction->operand_count_visible, buffer, sizeof buffer, ip,
                                    NULL);
    GString *text = g_string_new(buffer);
    for (size_t i = 0; i < G_N_ELEMENTS(nasm_spellings); i++)
        g_string_replace(text, nasm_spellings[i].from, nasm_spellings[i].to, 1);
    show_override(text, instruction, operands);
    return text;
}

static enum disassembly_flow flow_of(const ZydisDecodedInstruction *instruction)
{
    switch (instruction->meta.category) {
    case ZYDIS_CATEGORY_CALL:
        return DISASSEMBLY_CALL;
    case ZYDIS_CATEGORY_UNCOND_BR:
        return DISASSEMBLY_JUMP;
    case ZYDIS_CATEGORY_RET:
        return instruction->meta.branch_type == ZYDIS_BRANCH_TYPE_NEAR ? DISASSEMBLY_RETURN
                                                                       : DISASSEMBLY_FAR_RETURN;
    default:
        return DISASSEMBLY_NEXT;
    }
}

struct disassembly disassemble(const uint8_t *code, size_t size, uint16_t ip, bool as_8086,
                               const struct disassembly_names *names)
{
    uint8_t bytes[DISASSEMBLY_MAX_LENGTH + 2] = {0};
    size = MIN(size, DISASSEMBLY_MAX_LENGTH);
    memcpy(bytes, code, size);
    uint8_t *op = bytes;
    for (; as_8086 && is_prefix(*op); op++)
        *op = *op == OP_LOCK_ALIAS ? OP_LOCK : *op;
    struct respelling alias = as_8086 ? normalise_8086(op) : (struct respelling){0};

    struct disassembly result = {.length = 1};
    struct decoding decoding;
    if (!decoding_read(&decoding, bytes, size)) {
        g_snprintf(result.text, sizeof result.text, "db 0x%02x", code[0]);
        return result;
    }
    const ZydisDecodedInstruction *instruction = &decoding.instruction;
    const ZydisDecodedOperand *operands = decoding.operands;
    g_autoptr(GString) text = format(instruction, operands, ip);
    if (alias.from)
        g_string_replace(text, alias.from, alias.to, 1);
    result.length = instruction->length;
    result.flow = flow_of(instruction);
    result.copies = instruction->opcode_map == ZYDIS_OPCODE_MAP_DEFAULT &&
                    (instruction->opcode & ~1) == OP_MOVS &&
                    !(instruction->attributes & ZYDIS_ATTRIB_HAS_SEGMENT);
    result.relative = instruction->raw.imm[0].is_relative;
    if (result.relative) {
        result.target = (uint16_t)(ip + instruction->length + instruction->raw.imm[0].value.u);
        name_target(text, result.target, names);
    } else if (instruction->operand_count_visible &&
               operands[0].type == ZYDIS_OPERAND_TYPE_POINTER) {
        name_far_target(text, operands, names);
    } else {
        name_memory(text, instruction, names);
    }
    const char *end = NULL;
    g_utf8_validate_len(text->str, MIN(text->len, sizeof result.text - 1), &end);
    memcpy(result.text, text->str, (size_t)(end - text->str));
    return result;
}

void disassembly_respell_float(uint8_t *code)
{
    enum { OP_INT = 0xCD, FIRST = 0x34, WITH_SEGMENT = 0x3C, OP_DS = 0x3E, OP_ESCAPE = 0xD8 };
    if (code[0] != OP_INT || code[1] < FIRST || code[1] > WITH_SEGMENT)
        return;
    code[0] = OP_DS;
    if (code[1] == WITH_SEGMENT) {
        code[1] = OP_DS;
        code[2] = OP_ESCAPE | code[2] % 8;
    } else {
        code[1] = OP_ESCAPE + code[1] - FIRST;
    }
}
