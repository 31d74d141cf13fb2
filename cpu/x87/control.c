/* The control instructions, and the environment in memory. */
#include "cpu/x87/formats.h"
#include "cpu/x87/handlers.h"

enum {
    CONTROL_WRITABLE = 0x1F3F,
    CONTROL_ALWAYS_SET = 0x0040,
    CONTROL_DEFAULT = 0x037F, /* all exceptions masked, 64 bits, to nearest */
    OPCODE_MASK = 0x07FF,
};

/* The environment of real mode: seven fields of `index` bytes, four under a 32-bit operand size.
 * A pointer's low 16 bits fill one field, and the rest lie from bit 12 up in the next. */
enum field {
    CONTROL,
    STATUS,
    TAGS,
    INSTRUCTION_LOW,
    INSTRUCTION_HIGH, /* with the opcode */
    OPERAND_LOW,
    OPERAND_HIGH,
    FIELD_COUNT
};

static void set_control_word(struct x87 *x87, unsigned word)
{
    x87->control = (word & CONTROL_WRITABLE) | CONTROL_ALWAYS_SET;
}

X87_HANDLER(x87_fstenv)
{
    const uint32_t reserved = 0xFFFF0000;
    const uint32_t fields[FIELD_COUNT] = {
        [CONTROL] = reserved | x87_control_word(x87),
        [STATUS] = reserved | x87_status_word(x87),
        [TAGS] = reserved | x87_tag_word(x87),
        [INSTRUCTION_LOW] = reserved | x87->instruction_address,
        [INSTRUCTION_HIGH] = x87->instruction_address >> 16 << 12 | (x87->opcode & OPCODE_MASK),
        [OPERAND_LOW] = reserved | x87->operand_address,
        [OPERAND_HIGH] = x87->operand_address >> 16 << 12,
    };
    for (unsigned i = 0; i < FIELD_COUNT; i++)
        x87_write_bytes(operand + i * index, index, fields[i]);
    x87->control |= X87_EXCEPTIONS;
}

/* Of a tag, only whether it says empty is kept. */
X87_HANDLER(x87_fldenv)
{
    uint32_t fields[FIELD_COUNT];
    for (unsigned i = 0; i < FIELD_COUNT; i++)
        fields[i] = (uint32_t)x87_read_bytes(operand + i * index, index);
    set_control_word(x87, fields[CONTROL]);
    x87->status = fields[STATUS] & (X87_EXCEPTIONS | X87_SF | X87_CONDITION);
    x87_set_c1(x87, fields[STATUS] & X87_C1);
    x87->top = (fields[STATUS] >> X87_TOP_SHIFT) % X87_REGISTER_COUNT;
    for (unsigned i = 0; i < X87_REGISTER_COUNT; i++) {
        x87_put(x87, i, x87_get(x87, i));
        if ((fields[TAGS] >> 2 * x87_physical(x87, i) & 3) == X87_TAG_EMPTY)
            x87_free(x87, i);
    }
    x87->instruction_address =
        fields[INSTRUCTION_HIGH] >> 12 << 16 | (uint16_t)fields[INSTRUCTION_LOW];
    x87->opcode = fields[INSTRUCTION_HIGH] & OPCODE_MASK;
    x87->operand_address = fields[OPERAND_HIGH] >> 12 << 16 | (uint16_t)fields[OPERAND_LOW];
}

/* The registers follow the environment, from ST(0) on. */
X87_HANDLER(x87_fsave)
{
    x87_fstenv(x87, index, operand);
    uint8_t *bytes = operand + FIELD_COUNT * index;
    for (unsigned i = 0; i < X87_REGISTER_COUNT; i++)
        x87_write_extended(bytes + i * X87_REAL_BYTES, x87_get(x87, i));
    x87_finit(x87, 0, NULL);
}

X87_HANDLER(x87_frstor)
{
    x87_fldenv(x87, index, operand);
    const uint8_t *bytes = operand + FIELD_COUNT * index;
    for (unsigned i = 0; i < X87_REGISTER_COUNT; i++) {
        bool empty = x87_is_empty(x87, i);
        x87_put(x87, i, x87_read_extended(bytes + i * X87_REAL_BYTES));
        if (empty)
            x87_free(x87, i);
    }
}

X87_HANDLER(x87_fnop)
{
}

/* The registers keep their contents. */
X87_HANDLER(x87_finit)
{
    x87->control = CONTROL_DEFAULT;
    x87->status = x87->opcode = 0;
    x87->top = x87->instruction_address = x87->operand_address = 0;
    for (unsigned i = 0; i < X87_REGISTER_COUNT; i++)
        x87_free(x87, i);
    x87_set_c1(x87, false);
}

X87_HANDLER(x87_fclex)
{
    x87->status &= X87_CONDITION;
}

X87_HANDLER(x87_fldcw)
{
    set_control_word(x87, (unsigned)x87_read_bytes(operand, 2));
}

X87_HANDLER(x87_fstcw)
{
    x87_write_bytes(operand, 2, x87_control_word(x87));
}

X87_HANDLER(x87_fstsw)
{
    x87_write_bytes(operand, 2, x87_status_word(x87));
}

X87_HANDLER(x87_fincstp)
{
    x87_set_c1(x87, false);
    x87->top = x87_physical(x87, 1);
}

X87_HANDLER(x87_fdecstp)
{
    x87_set_c1(x87, false);
    x87_grow(x87);
}

X87_HANDLER(x87_ffree)
{
    x87_set_c1(x87, false);
    x87_free(x87, index % X87_POP);
    if (index >= X87_POP)
        x87_pop(x87);
}
