/* Names and lines for a program that was compiled and linked elsewhere. */
#ifndef EMU_SOURCE_COMPILED_COMPILED_H
#define EMU_SOURCE_COMPILED_COMPILED_H

#include "emu/source/internal.h"

/* Whether the name is that of C or Pascal source. If so, `error` says how to compile it. */
bool compiled_refuses(const char *path, GError **error);

/* These add sections, names and lines to a source that has its bytes and nothing else. What is
 * damaged or stale is left out, with a warning. `options` say where else to look for the files. */

/* Borland's debug information: after an .EXE's image if `path` is NULL, or else in that file, which
 * holds `contents`. */
void compiled_read_debug(struct source *source, const char *path, GBytes *contents,
                         const struct source_options *options);

/* Returns whether `text` is a linker's map, of any use or not. */
bool compiled_read_map(struct source *source, const char *path, const char *text,
                       const struct source_options *options);

#endif
