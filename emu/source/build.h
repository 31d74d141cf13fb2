/* From source or an object, and the modules that go with it, to a program. */
#ifndef EMU_SOURCE_BUILD_H
#define EMU_SOURCE_BUILD_H

#include "emu/source/source.h"

/* `folder` is searched first for includes and modules. `given->diagnostics` may not be NULL. */
struct source *build_program(const char *path, const char *folder, GBytes *contents,
                             const struct source_options *given, GError **error);

#endif
