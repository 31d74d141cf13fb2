/* Puts a source into a new machine: as a whole program, or as a fragment. */
#ifndef EMU_TARGET_LOAD_H
#define EMU_TARGET_LOAD_H

#include "emu/target/target.h"

/* Returns a machine that stands at the first instruction of `source`, as DOS or the BIOS would
 * start it. `dos` may be NULL. */
struct machine *target_load(const struct source *source, const struct machine_config *config,
                            const struct dos_options *dos, GError **error);

/* Whether the source can be a fragment, rather than an .EXE that only DOS can load. */
bool target_is_flat(const struct source *source);
/* Returns a machine with no code in it, in the state of machine_prepare_fragment(). */
struct machine *target_blank_machine(const struct machine_config *config);
/* Makes the target a fragment, with `code` at its source's origin. */
void target_place_fragment(struct target *target, const void *code, size_t size);

#endif
