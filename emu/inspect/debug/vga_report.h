/* The VGA's registers: what they add up to, and each by name. */
#ifndef EMU_INSPECT_DEBUG_VGA_REPORT_H
#define EMU_INSPECT_DEBUG_VGA_REPORT_H

#include "emu/inspect/debug/target.h"

/* Lines of ASCII. g_free() it. */
char *vga_report(const struct target *target);

#endif
