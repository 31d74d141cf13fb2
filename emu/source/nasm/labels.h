/* Private labels, which `nasm -f obj -g` writes into the object. */
#ifndef EMU_SOURCE_NASM_LABELS_H
#define EMU_SOURCE_NASM_LABELS_H

#include "emu/source/module.h"

/* Adds none if NASM did not make the module's object. */
void nasm_add_labels(struct module *module);

#endif
