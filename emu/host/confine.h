/* Keeping a child to its working folder. This is Linux's Landlock, which needs no privilege. */
#ifndef EMU_HOST_CONFINE_H
#define EMU_HOST_CONFINE_H

#include <stdbool.h>

bool host_can_confine(void);

/* For a child between fork and exec. From now on it can open only what is in its working folder
 * and, to read, `program` and the system's programs and libraries. */
bool host_confine(const char *program);

#endif
