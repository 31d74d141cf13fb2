/* What a listing tells beyond the object: private names, constants, data, and lines in macros. */
#ifndef EMU_SOURCE_MASM_LISTING_H
#define EMU_SOURCE_MASM_LISTING_H

#include "emu/source/masm/copies.h"
#include "emu/source/module.h"

/* Gives labels, constants and spans to a module that has its object. */
void masm_read_listing(struct module *module, const struct masm_copies *copies, GBytes *listing);

#endif
