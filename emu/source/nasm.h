/* One run of NASM, with no shell, and with caps on its time, memory and output. */
#ifndef EMU_SOURCE_NASM_H
#define EMU_SOURCE_NASM_H

#include "emu/source/workspace.h"

/* Files at the top of the workspace. */
#define NASM_INPUT "input.asm"
#define NASM_BINARY "output.bin"
#define NASM_LISTING "output.lst"
#define NASM_MAP "output.map"

enum { NASM_MAX_OUTPUT_SIZE = 256 << 20 };

struct nasm_message {
    char *place; /* "file:line", or empty */
    char *text;
    bool is_error;
};

/* Returns NASM's errors and warnings, each once, as an array of `struct nasm_message *`; it has
 * an error unless the output files are good. Returns NULL if NASM is missing or met a cap. */
GPtrArray *nasm_run(const struct workspace *workspace, const char *name, const char *const *defines,
                    GError **error);

#endif
