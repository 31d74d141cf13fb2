/* The VGA's registers: what they add up to, and each by name. */
#ifndef EMU_TOOLS_DEBUG_VGA_REPORT_H
#define EMU_TOOLS_DEBUG_VGA_REPORT_H

#include "emu/target/target.h"

/* Lines of ASCII. g_free() it. */
char *vga_report(const struct target *target);

#endif
