/* Errors. A message is one line that names the cause and the way out, with no full stop and no
 * "emu13:" in front. */
#ifndef EMU_BASE_ERROR_H
#define EMU_BASE_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define BASE_ERROR (base_error_quark())
GQuark base_error_quark(void);

enum base_error {
    BASE_ERROR_INPUT,  /* an option, a name or a file's contents are wrong */
    BASE_ERROR_SYSTEM, /* the host refused: a missing file or tool, a full disk */
    BASE_ERROR_LIMIT,  /* past a stated limit */
    BASE_ERROR_GUEST,  /* the guest program did something that ends the job */
};

/* Sets `*error`, unless `error` is NULL, and returns false: `return base_fail(error, ...);` */
bool base_fail(GError **error, enum base_error code, const char *format, ...) G_GNUC_PRINTF(3, 4);

/* Fails with "cannot VERB PATH: " and the text of errno. */
bool base_fail_errno(GError **error, const char *verb, const char *path);

#endif
