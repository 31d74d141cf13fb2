/* All that the processor remembers, as plain data. Users of cpu.h only copy it. */
#ifndef CPU_STATE_H
#define CPU_STATE_H

#include <stdbool.h>
#include <stdint.h>

enum cpu_register { CPU_AX, CPU_CX, CPU_DX, CPU_BX, CPU_SP, CPU_BP, CPU_SI, CPU_DI };
enum cpu_segment { CPU_ES, CPU_CS, CPU_SS, CPU_DS, CPU_FS, CPU_GS };
enum { CPU_REGISTER_COUNT = 8, CPU_SEGMENT_COUNT = 6, CPU_QUEUE_SIZE = 6 };

enum cpu_flag {
    CPU_CF = 1 << 0,
    CPU_PF = 1 << 2,
    CPU_AF = 1 << 4,
    CPU_ZF = 1 << 6,
    CPU_SF = 1 << 7,
    CPU_TF = 1 << 8,
    CPU_IF = 1 << 9,
    CPU_DF = 1 << 10,
    CPU_OF = 1 << 11,
};

struct x87;

struct cpu_state {
    uint64_t clock;
};

#endif
