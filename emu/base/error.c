#include "emu/base/error.h"

#include <errno.h>
#include <stdarg.h>

GQuark base_error_quark(void)
{
    return g_quark_from_static_string("emu13-error");
}

bool base_fail(GError **error, enum base_error code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(BASE_ERROR, (int)code, format, arguments));
    va_end(arguments);
    return false;
}

bool base_fail_errno(GError **error, const char *verb, const char *path)
{
    return base_fail(error, BASE_ERROR_SYSTEM, "cannot %s %s: %s", verb, path, g_strerror(errno));
}
