/* An instruction as Zydis takes it apart, in 16-bit real mode. */
#ifndef EMU_SOURCE_DECODING_H
#define EMU_SOURCE_DECODING_H

#include <Zydis/Zydis.h>
#include <stdbool.h>

struct decoding {
    ZydisDecodedInstruction instruction;
    ZydisDecodedOperand operands[ZYDIS_MAX_OPERAND_COUNT];
};

/* Returns false if the bytes begin with no instruction. */
static inline bool decoding_read(struct decoding *decoding, const void *bytes, size_t size)
{
    ZydisDecoder decoder;
    ZydisDecoderInit(&decoder, ZYDIS_MACHINE_MODE_REAL_16, ZYDIS_STACK_WIDTH_16);
    return ZYAN_SUCCESS(
        ZydisDecoderDecodeFull(&decoder, bytes, size, &decoding->instruction, decoding->operands));
}

#endif
