/* The tests of one program, and what stands at each gap in its code. */
#ifndef EMU_TOOLS_TEST_SUITE_H
#define EMU_TOOLS_TEST_SUITE_H

#include "emu/tools/test/trial.h"

struct suite_gap {
    const struct record *record;
    const struct action *action; /* NULL: TEST, END_TEST or the end of the code, which end a test */
    size_t visitor;              /* the number, from 1, of the last test that came here */
};

/* The gaps from `first` up to `end` are written in the test, and `first` is its TEST. */
struct suite_test {
    size_t first, end;
    uint16_t own_end;  /* the offset at which its own code ends */
    uint16_t boundary; /* where that code would fall into what is no part of it; 0 if nowhere */
};

struct suite {
    GArray *records;
    struct suite_gap *gaps; /* one for each record */
    GHashTable *gap_at;     /* by offset in the code segment */
    GArray *tests;          /* of struct suite_test */
    bool *checks; /* by offset in the code segment: a CALL there may lead to an assertion */
};

struct suite *suite_read(const struct source *source, GError **error);
void suite_free(struct suite *suite);
typedef struct suite Suite;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Suite, suite_free)

static inline const struct suite_test *suite_test(const struct suite *suite, size_t index)
{
    return &g_array_index(suite->tests, struct suite_test, index);
}

char *suite_test_name(const struct suite *suite, size_t index); /* g_free() it */
bool suite_has_budget(const struct suite *suite);               /* some assertion is about clocks */
bool suite_uses(const struct suite *suite, const char *kind);

#endif
