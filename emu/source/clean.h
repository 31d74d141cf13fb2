/* Source text as people save it. */
#ifndef EMU_SOURCE_CLEAN_H
#define EMU_SOURCE_CLEAN_H

#include "emu/source/source.h"

/* The text with LF line ends, and without a byte-order mark or what follows DOS's end-of-file
 * byte. Other bytes stay, since strings in a code page must assemble as they are. g_free() it. */
char *clean_text(const char *name, GBytes *contents, GError **error);

#endif
