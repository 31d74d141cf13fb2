/* Bus clocks as a Value Change Dump (IEEE 1364), for a waveform viewer such as GTKWave. */
#ifndef EMU_TOOLS_TRACE_VCD_H
#define EMU_TOOLS_TRACE_VCD_H

#include <stdio.h>

#include "emu/target/bus_clocks.h"

enum vcd_signal {
    VCD_CLK,
    VCD_ALE,
    VCD_READY,
    VCD_BHE,
    VCD_T_STATE,
    VCD_STATUS,
    VCD_ADDRESS,
    VCD_DATA,
    VCD_QUEUE_STATUS,
    VCD_QUEUE_BYTE,
    VCD_INSTRUCTION,
    VCD_SIGNAL_COUNT
};

struct vcd {
    FILE *stream;
    uint32_t hz;
    uint32_t instruction; /* the owner's to set: the linear address of the one that is running */
    int64_t values[VCD_SIGNAL_COUNT];
};

void vcd_begin(struct vcd *vcd, FILE *stream, uint32_t hz);
/* Clocks must come in order. */
void vcd_add(struct vcd *vcd, uint64_t clock, const struct bus_clock *state);

#endif
