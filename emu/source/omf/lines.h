/* Spans from an object's line numbers, for a module whose assembler gave none. */
#ifndef EMU_SOURCE_OMF_LINES_H
#define EMU_SOURCE_OMF_LINES_H

#include "emu/source/module.h"

void omf_add_spans(struct module *module);

/* The same for an object file, whose source is looked for beside it. Lines that the source no
 * longer fits are left out, with a warning among `options->diagnostics`. */
void omf_add_source(struct module *module, const struct source_options *options);

#endif
