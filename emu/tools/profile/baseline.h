/* Compares a profile with an earlier one that was saved as JSON. */
#ifndef EMU_TOOLS_PROFILE_BASELINE_H
#define EMU_TOOLS_PROFILE_BASELINE_H

#include <jansson.h>

#include "emu/tools/profile/profile.h"

enum { BASELINE_MAX_SIZE = 64 << 20 };

/* Both check all that baseline_compare() reads. */
json_t *baseline_read(const char *path, GError **error);
json_t *baseline_parse(const char *text, size_t size, GError **error);

/* The report's "baseline" member. Routines are matched by name, and the largest change in self
 * clocks comes first. `report` is from profile_json(). */
json_t *baseline_compare(json_t *baseline, json_t *report);

/* Whether it is of this program or of a version of it, under any name. */
bool baseline_is_of(const json_t *baseline, const struct profile *profile);

#endif
