/* Tells why a program crashed, at next to no cost to one that does not.
 *
 * Nothing watches its instructions. A few breakpoints, an opcode that the machine lacks, and a look
 * at each frame's end and at the exit stop the run where a crash would lead. The last part of the
 * run is then replayed under a checker, which finds the first cause or shows that the program meant
 * it. */
#ifndef EMU_TOOLS_CHECK_SENTRY_H
#define EMU_TOOLS_CHECK_SENTRY_H

#include "emu/target/target.h"

struct sentry;

/* The machine stands at the program's first instruction. */
struct sentry *sentry_new(const struct target *target);
void sentry_free(struct sentry *sentry); /* before its machine */
typedef struct sentry Sentry;            /* for g_autoptr(Sentry) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sentry, sentry_free)

/* Give it each stop of the run. Returns true if that was only the sentry's, and the run goes on. */
bool sentry_resumes(struct sentry *sentry, enum machine_stop stop);

/* After a stop that does not resume: fails with the first cause and its line if it was a crash. */
bool sentry_check(const struct sentry *sentry, GError **error);

/* For a program that is stuck or out of time: a mistake that may be why, or NULL. g_free() it. */
char *sentry_explain_hang(struct sentry *sentry);

#endif
