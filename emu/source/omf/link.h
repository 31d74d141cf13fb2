/* The linker: makes one program, with its names and lines, of modules and libraries. */
#ifndef EMU_SOURCE_OMF_LINK_H
#define EMU_SOURCE_OMF_LINK_H

#include "emu/source/module.h"

/* A first module with this public constant is flat source, such as a test: its segments, all code
 * and DGROUP share the one segment of a .COM program, so that near calls and pointers reach all. */
#define LINK_FLAT_MARK "emu13@flat"

/* Errors and warnings go to `diagnostics`. */
struct link *link_new(GPtrArray *diagnostics);
void link_free(struct link *link);
typedef struct link Link;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Link, link_free)

/* An object or a library, which must outlive the link. */
void link_add(struct link *link, const struct module *module);

/* Takes what is needed from the libraries. Returns the names that are used and still not defined,
 * in an array to unref. */
GPtrArray *link_missing(struct link *link);
bool link_has_start(const struct link *link);

/* Returns the program, not yet finished, or NULL after an error. `test_segment` is where a test
 * will be loaded, since a .COM file cannot be told that when it starts. */
struct source *link_program(struct link *link, const char *path, uint16_t test_segment);

#endif
