/* One run of NASM, with no shell, and with caps on its time, memory and output. */
#ifndef EMU_SOURCE_NASM_NASM_H
#define EMU_SOURCE_NASM_NASM_H

#include "emu/source/nasm/copies.h"

/* Files in the workspace. */
#define NASM_INPUT "emu13@input"
#define NASM_BINARY "emu13@binary"
#define NASM_LISTING "emu13@listing"
#define NASM_MAP "emu13@map"

/* Returns NASM's messages, each once, as an array of diagnostics; it has an error unless the output
 * files are good. Returns NULL if NASM is missing or met a cap. */
GPtrArray *nasm_run(const struct workspace *workspace, bool as_object, GError **error);

#endif
