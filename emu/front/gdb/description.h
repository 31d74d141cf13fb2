/* The registers as gdb sees them: an i8086 with the i386's register file, and two more. */
#ifndef EMU_FRONT_GDB_DESCRIPTION_H
#define EMU_FRONT_GDB_DESCRIPTION_H

#include <glib.h>

#include "cpu/cpu.h"

enum { GDB_REGISTER_COUNT = 34, GDB_WIDEST_REGISTER = 10 };

char *gdb_description(void); /* target.xml; g_free() it */
unsigned gdb_register_size(unsigned number);
/* Bytes are in the guest's order. */
void gdb_register_read(struct cpu *cpu, unsigned number, uint8_t bytes[GDB_WIDEST_REGISTER]);
/* False for what the processor lacks or cannot be given. */
bool gdb_register_write(struct cpu *cpu, unsigned number, const uint8_t *bytes);

#endif
