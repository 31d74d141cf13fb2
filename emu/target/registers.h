/* The processor's registers and flags by name, and what changed in them. */
#ifndef EMU_TARGET_REGISTERS_H
#define EMU_TARGET_REGISTERS_H

#include <glib.h>

#include "cpu/cpu.h"

enum register_kind { REGISTER_GENERAL, REGISTER_SEGMENT, REGISTER_IP, REGISTER_FLAGS, REGISTER_ST };

/* `bits` bits from bit `shift` on of a register; a flag is one bit of FLAGS. */
struct register_name {
    const char *name;
    enum register_kind kind;
    uint8_t index, shift, bits;
    bool needs_386;
};

extern const struct register_name register_names[]; /* ends with a NULL name */

const struct register_name *register_find(const char *name); /* in any letter case, or NULL */
bool register_exists(const struct cpu *cpu, const struct register_name *which);
/* These are not for REGISTER_ST. */
uint32_t register_read(const struct cpu *cpu, const struct register_name *which);
void register_write(struct cpu *cpu, const struct register_name *which, uint32_t value);

/* A copy of all that instructions change, apart from IP and memory. */
struct register_file {
    uint32_t general[CPU_REGISTER_COUNT];
    uint16_t segments[CPU_SEGMENT_COUNT];
    uint32_t flags;
    struct x87 x87;
};

void register_file_read(struct cpu *cpu, struct register_file *file);
/* Appends " ax=0013 zf=1" for what differs, or with `with_old` " ax=0000->0013 zf=0->1". */
void register_file_changes(const struct register_file *old, const struct register_file *now,
                           bool with_old, GString *text);

#endif
