/* Opens the modules of a program, and keeps each until one of its files changes. */
#ifndef EMU_SOURCE_SHELF_H
#define EMU_SOURCE_SHELF_H

#include "emu/source/module.h"

/* Assembles source, or reads an object or a library. `contents` is the file's, or stands for it.
 * `for_linking` asks for an object even of source that could be a whole program. The module belongs
 * to `options->shelf`, which must be given, as must `options->diagnostics`. */
struct module *shelf_open(const char *path, const char *folder, GBytes *contents, bool for_linking,
                          const struct source_options *options, GError **error);

#endif
