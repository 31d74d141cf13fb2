/* What an assembler's folder provides, and how one is chosen for a source. */
#ifndef EMU_SOURCE_TOOLCHAIN_H
#define EMU_SOURCE_TOOLCHAIN_H

#include "emu/source/module.h"
#include "emu/source/workspace.h"

struct toolchain {
    const char *dialect; /* for messages: "FASM" */
    /* With spaces between them. --assembler means this toolchain if its file's name begins with
     * one, in any letter case. */
    const char *assemblers;
    /* A regular expression for lines that are typical of this dialect and of no other, after
     * statement_tidy() and in any letter case. The dialect with the most such lines is chosen. */
    const char *signs;
    /* The same for lines that NASM refuses but other dialects share. They count only in source
     * that shows no sign of any. May be NULL. */
    const char *hints;
    /* Assembles the workspace's first document, and fills in `module` as module.h says.
     * The workspace's `options->assembler` is NULL or one of this toolchain's. Messages go to
     * `options->diagnostics`; if an error is among them, it fails without setting `error`. */
    bool (*assemble)(struct workspace *workspace, struct module *module, GError **error);
};

extern const struct toolchain nasm_toolchain, fasm_toolchain, masm_toolchain;

/* `folder` is searched first for includes. `given->diagnostics` may not be NULL. */
struct module *toolchain_assemble(const char *name, const char *folder, GBytes *text,
                                  bool for_linking, const struct source_options *given,
                                  GError **error);

#endif
