/* Instructions as text, in NASM's syntax, by Zydis. */
#ifndef EMU_SOURCE_DISASSEMBLY_H
#define EMU_SOURCE_DISASSEMBLY_H

#include "emu/source/source.h"

enum { DISASSEMBLY_MAX_LENGTH = 15, DISASSEMBLY_TEXT_SIZE = 160 };

/* Where an instruction can lead, besides a relative target. */
enum disassembly_flow {
    DISASSEMBLY_NEXT, /* to the next instruction, as conditional jumps do too */
    DISASSEMBLY_CALL,
    DISASSEMBLY_JUMP,
    DISASSEMBLY_RETURN,
    DISASSEMBLY_FAR_RETURN, /* RETF or IRET */
};

struct disassembly {
    char text[DISASSEMBLY_TEXT_SIZE]; /* "mov ax, [es:di+0x2]"; "db 0xff" if it is no instruction */
    unsigned length;                  /* at least 1 */
    bool relative;                    /* a jump, loop or call by displacement */
    uint16_t target;                  /* where that goes */
    enum disassembly_flow flow;
    bool copies; /* MOVS from DS:SI, with no segment override */
};

/* Labels, and for an .EXE the offsets in its file at which these segments begin. */
struct disassembly_names {
    const struct source *source;
    uint32_t segment_0, cs, ds;
};

/* Decodes the first instruction of `size` bytes (at least 1) that stand at offset `ip` of their
 * segment. With `as_8086`, opcodes that later CPUs redefined read as the 8086 runs them: C1 is RET.
 * Unless `names` is NULL, addresses that equal one of its labels show as that label. */
struct disassembly disassemble(const uint8_t *code, size_t size, uint16_t ip, bool as_8086,
                               const struct disassembly_names *names);

/* Compilers write a floating-point instruction as one of INT 34h to 3Ch with the operand after it,
 * for an emulator to run or to patch. This makes the first three bytes of such code those of an
 * instruction of the same length. */
void disassembly_respell_float(uint8_t *code);

#endif
