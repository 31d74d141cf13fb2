/* Which code is a test's own, and which assertions belong to no test. */
#ifndef EMU_TOOLS_TEST_BOUNDARY_H
#define EMU_TOOLS_TEST_BOUNDARY_H

#include "emu/tools/test/suite.h"

/* Sets the suite's `checks`, and the `own_end` and `boundary` of each test. Without END_TEST, its
 * code ends before a routine that is called or, after its last gap, before labelled data or an
 * included file's label.
 *
 * Returns the first gap that asserts or fails, and is neither in a test nor in a routine that
 * something refers to; NULL if there is none. */
const struct suite_gap *boundary_find_all(struct suite *suite, const struct source *source);

#endif
