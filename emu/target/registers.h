/* The processor's registers and flags by name, and what changed in them. */
#ifndef EMU_TARGET_REGISTERS_H
#define EMU_TARGET_REGISTERS_H

#include <glib.h>

#include "cpu/cpu.h"

enum register_kind {
    REGISTER_GENERAL,
    REGISTER_SEGMENT,
    REGISTER_IP,
    REGISTER_FLAGS,
    REGISTER_ST,
    REGISTER_FPU, /* the 387's status word, control word, or depth of stack; read-only */
};

/* `bits` bits from bit `shift` on of a register; a flag is one bit of FLAGS. */
struct register_name {
    const char *name;
    enum register_kind kind;
    uint8_t index, shift, bits;
    bool needs_386;
};

extern const struct register_name register_names[]; /* ends with a NULL name */
/* Of the 16-bit registers, in the processor's order. */
extern const char *const register_words[CPU_REGISTER_COUNT],
    *const register_segments[CPU_SEGMENT_COUNT];

const struct register_name *register_find(const char *name); /* in any letter case, or NULL */
bool register_exists(const struct cpu *cpu, const struct register_name *which);
/* NASM keeps AX or ST0 for itself, but a program may have a variable named `flags`, `pc` or `cf`.
 */
static inline bool register_is_reserved(const struct register_name *which)
{
    return which->kind <= REGISTER_SEGMENT || which->kind == REGISTER_ST;
}
/* Whether it is `clock` or `clocks`, which every tool takes for its count of them. */
bool register_is_clock(const char *name);

/* A copy of all that instructions change, apart from memory. */
struct register_file {
    uint32_t general[CPU_REGISTER_COUNT];
    uint16_t segments[CPU_SEGMENT_COUNT], ip;
    uint32_t flags;
    uint64_t clock; /* cpu_clock() */
    struct x87 x87;
};

void register_file_read(struct cpu *cpu, struct register_file *file);
/* Appends " ax=0013 zf=1" for what differs, or with `with_old` " ax=0000->0013 zf=0->1". */
void register_file_changes(const struct register_file *old, const struct register_file *now,
                           bool with_old, GString *text);

/* These three are not for REGISTER_ST. */
uint32_t register_in_file(const struct register_file *file, const struct register_name *which);
uint32_t register_read(const struct cpu *cpu, const struct register_name *which);
/* Writing the value that is there changes nothing, so it does not empty the queue as a jump would.
 */
void register_write(struct cpu *cpu, const struct register_name *which, uint32_t value);

#endif
