/* Errors and warnings as data, and the lines that stand for them on a terminal. */
#include "emu/base/text.h"
#include "emu/source/internal.h"

enum { MOST_WARNINGS_SHOWN = 10 };

static void free_diagnostic(void *data)
{
    struct source_diagnostic *diagnostic = data;
    g_free(diagnostic->file);
    g_free(diagnostic->message);
    g_free(diagnostic->subject);
    g_free(diagnostic);
}

GPtrArray *source_diagnostics_new(void)
{
    return g_ptr_array_new_with_free_func(free_diagnostic);
}

struct source_diagnostic *source_diagnose(GPtrArray *diagnostics, enum source_severity severity,
                                          const char *file, unsigned line, const char *message)
{
    struct source_diagnostic *diagnostic = g_new(struct source_diagnostic, 1);
    *diagnostic =
        (struct source_diagnostic){severity, text_valid(file), line, text_valid(message), NULL};
    g_ptr_array_add(diagnostics, diagnostic);
    return diagnostic;
}

void source_remark(struct source_diagnostic *diagnostic, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *remark = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *whole = g_strdup_printf("%s (%s)", diagnostic->message, remark);
    g_free(diagnostic->message);
    diagnostic->message = text_valid(whole);
}

struct source_diagnostic *source_first_error(const GPtrArray *diagnostics)
{
    for (unsigned i = 0; i < diagnostics->len; i++)
        if (((struct source_diagnostic *)diagnostics->pdata[i])->severity == SOURCE_ERROR)
            return diagnostics->pdata[i];
    return NULL;
}

char *source_diagnostic_text(const struct source_diagnostic *diagnostic)
{
    g_autofree char *subject = g_strconcat(diagnostic->file, " ", NULL);
    if (diagnostic->line == 0 && g_str_has_prefix(diagnostic->message, subject))
        return g_strdup(diagnostic->message);
    if (diagnostic->line == 0)
        return g_strdup_printf("%s: %s", diagnostic->file, diagnostic->message);
    return g_strdup_printf("%s:%u: %s", diagnostic->file, diagnostic->line, diagnostic->message);
}

bool source_fail_with(const GPtrArray *diagnostics, GError **error)
{
    unsigned count = 0;
    for (unsigned i = 0; i < diagnostics->len; i++)
        count += ((struct source_diagnostic *)diagnostics->pdata[i])->severity == SOURCE_ERROR;
    g_autofree char *first = source_diagnostic_text(source_first_error(diagnostics));
    if (count == 1)
        return base_fail(error, BASE_ERROR_INPUT, "%s", first);
    return base_fail(error, BASE_ERROR_INPUT, "%s (and %u more error%s)", first, count - 1,
                     count > 2 ? "s" : "");
}

void source_show_warnings(struct source *source, const GPtrArray *diagnostics)
{
    for (unsigned i = 0; i < MIN(diagnostics->len, MOST_WARNINGS_SHOWN); i++) {
        g_autofree char *text = source_diagnostic_text(diagnostics->pdata[i]);
        source_warn(source, "%s", text);
    }
    if (diagnostics->len > MOST_WARNINGS_SHOWN)
        source_warn(source, "%s: there are more warnings", source->path);
}
