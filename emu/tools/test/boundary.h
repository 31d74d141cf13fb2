/* Where a test without END_TEST would run on into what is no part of it. */
#ifndef EMU_TOOLS_TEST_BOUNDARY_H
#define EMU_TOOLS_TEST_BOUNDARY_H

#include "emu/tools/test/suite.h"

/* Sets the `boundary` of each test to the first of these that the code before it falls into: a
 * routine that is called, or after the test's last gap, labelled data or an included file's label.
 */
void boundary_find_all(struct suite *suite, const struct source *source);

#endif
