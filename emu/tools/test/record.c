/* A record is '@', its kind, a zero byte, the gap's address and operands. An operand is its type,
 * its text, a zero byte and what the type calls for. */
#include "emu/tools/test/record.h"

#include <string.h>

#include "emu/source/decoding.h"

enum { RECORD_START = '@', SHORT_NUMBER = 'd', OPCODE_LEA = 0x8D, OPCODE_MOV = 0x8B };

struct reader {
    const uint8_t *next, *end;
};

static size_t remaining(const struct reader *reader)
{
    return reader->end - reader->next;
}

static bool read_text(struct reader *reader, const char **text)
{
    const uint8_t *zero = memchr(reader->next, 0, remaining(reader));
    if (!zero)
        return false;
    *text = (const char *)reader->next;
    reader->next = zero + 1;
    return true;
}

static bool read_number(struct reader *reader, size_t size, int64_t *number)
{
    if (remaining(reader) < size)
        return false;
    uint64_t bits = 0;
    for (size_t i = 0; i < size; i++)
        bits |= (uint64_t)*reader->next++ << 8 * i;
    *number = (int64_t)bits;
    return true;
}

static bool read_bytes(struct reader *reader, struct operand *operand)
{
    if (!read_number(reader, sizeof(uint16_t), &operand->number) ||
        remaining(reader) < (size_t)operand->number)
        return false;
    operand->bytes = reader->next;
    reader->next += operand->number;
    return true;
}

static int register_number(ZydisRegister which)
{
    return which == ZYDIS_REGISTER_NONE ? OPERAND_NO_REGISTER : ZydisRegisterGetId(which);
}

/* NASM encoded the address as a LEA, which takes any size. As a MOV it has a segment too. */
static bool read_address(struct reader *reader, struct operand *operand)
{
    uint8_t code[ZYDIS_MAX_INSTRUCTION_LENGTH];
    size_t size = MIN(sizeof code, remaining(reader));
    memcpy(code, reader->next, size);
    uint8_t *opcode = memchr(code, OPCODE_LEA, size);
    if (!opcode)
        return false;
    *opcode = OPCODE_MOV;

    struct decoding mov;
    if (!decoding_read(&mov, code, size) || mov.instruction.opcode != OPCODE_MOV ||
        mov.instruction.mnemonic != ZYDIS_MNEMONIC_MOV ||
        mov.operands[1].type != ZYDIS_OPERAND_TYPE_MEMORY)
        return false;
    const ZydisDecodedOperandMem *memory = &mov.operands[1].mem;
    operand->segment = (enum cpu_segment)register_number(memory->segment);
    operand->base = register_number(memory->base);
    operand->index = register_number(memory->index);
    operand->scale = MAX(1, memory->scale);
    operand->number = memory->disp.value;
    reader->next += mov.instruction.length;
    return true;
}

static bool read_operand(struct reader *reader, struct operand *operand)
{
    operand->type = *reader->next++;
    if (!read_text(reader, &operand->text))
        return false;
    if ((int)operand->type == SHORT_NUMBER) {
        bool whole = read_number(reader, sizeof(int32_t), &operand->number);
        *operand =
            (struct operand){OPERAND_NUMBER, operand->text, .number = (int32_t)operand->number};
        return whole;
    }
    switch (operand->type) {
    case OPERAND_NUMBER:
        return read_number(reader, sizeof operand->number, &operand->number);
    case OPERAND_MEMORY:
        return read_address(reader, operand);
    case OPERAND_BYTES:
        return read_bytes(reader, operand);
    case OPERAND_REGISTER:
    case OPERAND_STRING:
        return true;
    }
    return false;
}

static bool read_record(struct reader *reader, struct record *record)
{
    int64_t gap;
    if (*reader->next++ != RECORD_START || !read_text(reader, &record->kind) ||
        !read_number(reader, sizeof record->gap, &gap))
        return false;
    record->gap = gap;
    while (remaining(reader) && *reader->next != RECORD_START) {
        struct operand operand = {0};
        if (!read_operand(reader, &operand))
            return false;
        g_array_append_val(record->operands, operand);
    }
    return true;
}

static void clear_record(void *record)
{
    g_array_unref(((struct record *)record)->operands);
}

GArray *records_read(const uint8_t *bytes, size_t size, uint16_t *near)
{
    g_autoptr(GArray) records = g_array_new(false, false, sizeof(struct record));
    g_array_set_clear_func(records, clear_record);
    for (struct reader reader = {bytes, bytes + size}; remaining(&reader);) {
        struct record record = {.operands = g_array_new(false, false, sizeof(struct operand))};
        bool whole = read_record(&reader, &record);
        g_array_append_val(records, record);
        *near = record.gap;
        if (!whole)
            return NULL;
    }
    return g_steal_pointer(&records);
}
