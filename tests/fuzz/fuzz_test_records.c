/* The records of emu13.inc, which a source file can fill with anything. */
#include "emu/tools/test/record.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    uint16_t near;
    g_autoptr(GArray) records = records_read(data, size, &near);
    for (size_t i = 0; records && i < records->len; i++) {
        const struct record *record = &g_array_index(records, struct record, i);
        for (size_t n = 0; n < record->operands->len; n++) {
            const struct operand *operand = record_operand(record, n);
            g_assert((unsigned)operand->segment < CPU_SEGMENT_COUNT);
            g_assert(operand->base >= OPERAND_NO_REGISTER && operand->base < CPU_REGISTER_COUNT);
            g_assert(operand->index >= OPERAND_NO_REGISTER && operand->index < CPU_REGISTER_COUNT);
        }
    }
    return 0;
}
