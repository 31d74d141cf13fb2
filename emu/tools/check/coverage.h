/* Which lines, branches and routines ran, added up by file over any number of programs. */
#ifndef EMU_TOOLS_CHECK_COVERAGE_H
#define EMU_TOOLS_CHECK_COVERAGE_H

#include "emu/base/output.h"
#include "emu/tools/check/tally.h"

/* A conditional jump, which has two branches. */
struct coverage_jump {
    uint64_t taken, passed;
};

struct coverage_line {
    bool is_code;
    uint64_t runs;
    GArray *jumps; /* of struct coverage_jump, or NULL */
};

struct coverage_routine {
    char *name;
    unsigned line; /* of its first instruction */
    uint64_t entries;
};

struct coverage_file {
    char *name;          /* as the first program that had it spells it */
    char *path;          /* absolute, without links */
    GArray *lines;       /* of struct coverage_line, by number */
    GPtrArray *routines; /* of struct coverage_routine */
    GHashTable *routine_named;
};

struct coverage {
    GPtrArray *files; /* of struct coverage_file, in order of path */
    GHashTable *file_at;
};

struct coverage *coverage_new(void);
void coverage_free(struct coverage *coverage);
typedef struct coverage Coverage; /* for g_autoptr(Coverage) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Coverage, coverage_free)

/* Adds a finished run. The built-in library is left out: it is not the user's to test, and has no
 * files for a viewer to open. */
void coverage_add(struct coverage *coverage, const struct tally *tally);

static inline struct coverage_line *coverage_line(const struct coverage_file *file, unsigned number)
{
    return &g_array_index(file->lines, struct coverage_line, number);
}

struct coverage_totals {
    struct coverage_share {
        unsigned hit, found;
    } lines, branches, routines;
};

/* Adds the file's to `totals`. */
void coverage_count(const struct coverage_file *file, struct coverage_totals *totals);

/* ---- lcov.c ---- */

extern const struct output_kind coverage_lcov_kind;
void coverage_write_lcov(const struct coverage *coverage, FILE *stream);

#endif
