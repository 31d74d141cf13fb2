/* Output files that appear whole or not at all.
 *
 * Open one before the run, so that a bad path costs no work. What is written goes to a file that
 * has no name, so nothing stays behind however the process ends. Committing replaces the target in
 * one step, through symbolic links. "-", /dev/stdout, pipes and devices are written in place.
 *
 * An output replaces no file that file_read() has read or goes on to read, and no other unless that
 * is empty or of the output's own kind. */
#ifndef EMU_BASE_OUTPUT_H
#define EMU_BASE_OUTPUT_H

#include <stdio.h>

#include "emu/base/error.h"

struct output;

struct output_kind {
    const char *name; /* "a WAV recording" */
    /* A regular expression for the first bytes, in which "." is any byte. It must fit what every
     * release has written, and as little else as it can. */
    const char *start;
};

struct output *output_open(const char *path, const struct output_kind *kind, GError **error);
const char *output_path(const struct output *output);

/* Always seekable. Writes need no checks: output_commit() reports their errors. A child process
 * that inherits its descriptor can open it as /dev/fd/N. */
FILE *output_stream(struct output *output);

/* Puts what was written in place. On failure an earlier file of that name is untouched. */
bool output_commit(struct output *output, GError **error);

/* Drops whatever was not committed. Accepts NULL. */
void output_free(struct output *output);

typedef struct output Output; /* for g_autoptr(Output) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Output, output_free)

#endif
