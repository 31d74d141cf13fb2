/* A spool is a file without a name, so nothing stays behind however the process ends. A failure
 * leaves its cause in errno. */
#ifndef EMU_HOST_SPOOL_H
#define EMU_HOST_SPOOL_H

#include <stdbool.h>
#include <stdio.h>

/* In the folder of `beside`, which proves that this can be written; for NULL, in the system's. */
FILE *host_spool_open(const char *beside);

/* Both take all that the spool holds. The second replaces a plain file in one step, keeping its
 * permissions, or makes one. */
bool host_spool_copy(FILE *spool, FILE *to);
bool host_spool_replace(FILE *spool, const char *path);

#endif
