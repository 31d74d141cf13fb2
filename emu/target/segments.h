/* Calling into a program that has several segments, without running up to the call. */
#ifndef EMU_TARGET_SEGMENTS_H
#define EMU_TARGET_SEGMENTS_H

#include "emu/target/target.h"

/* Gives a loaded .EXE the DS, ES and SS:SP that its routine at `offset` expects. No file tells
 * those, so a copy of the program runs until it gets there. If it does not, DS and ES are the first
 * data segment that it used, or else that of its first variable, and the stack stays. */
void segments_prepare(const struct target *target, uint32_t offset);

/* An offset in `segment` at which no instruction of the program is known to begin, and so one that
 * a call can return to. It is `wanted` if that will do. */
uint16_t segments_spare_offset(const struct target *target, uint16_t segment, uint16_t wanted);

#endif
