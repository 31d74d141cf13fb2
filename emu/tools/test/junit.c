/* Results as JUnit XML: a suite for each file. Times are emulated ones, so runs compare equal. */
#include <inttypes.h>

#include "emu/tools/test/guest_test.h"

/* XML 1.0 has no way to write most control characters, not even as references. */
static char *xml_text(const char *text)
{
    g_autoptr(GString) plain = g_string_new(NULL);
    for (const char *next = text; *next; next = g_utf8_next_char(next)) {
        gunichar character = g_utf8_get_char(next);
        bool allowed = character >= ' ' && character != 0xFFFE && character != 0xFFFF;
        g_string_append_unichar(plain, allowed ? character : ' ');
    }
    return g_markup_escape_text(plain->str, -1);
}

static void write_case(FILE *stream, const char *suite, const struct guest_test_result *result)
{
    g_autofree char *name = xml_text(result->name), *file = xml_text(result->at.file->name);
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(seconds, sizeof seconds, "%.6f", result->seconds);
    fprintf(stream,
            "    <testcase name=\"%s\" classname=\"%s\" file=\"%s\" line=\"%u\" time=\"%s\">\n",
            name, suite, file, result->at.line, seconds);
    if (result->failure) {
        g_autofree char *failure = xml_text(result->failure);
        fprintf(stream, "      <failure message=\"%s\">%s</failure>\n", failure, failure);
    }
    for (size_t i = 0; i < result->notes->len; i++) {
        g_autofree char *note = xml_text(result->notes->pdata[i]);
        fprintf(stream, "%s%s%s", i ? "\n" : "      <system-out>", note,
                i + 1 < result->notes->len ? "" : "</system-out>\n");
    }
    fputs("    </testcase>\n", stream);
}

static void write_error(FILE *stream, const struct guest_test_report *report)
{
    g_autofree char *name = xml_text(report->file), *error = xml_text(report->error);
    fprintf(stream,
            "  <testsuite name=\"%s\" tests=\"1\" failures=\"0\" errors=\"1\">\n"
            "    <testcase name=\"%s\" classname=\"%s\" file=\"%s\" time=\"0\">\n"
            "      <error message=\"%s\">%s</error>\n"
            "    </testcase>\n"
            "  </testsuite>\n",
            name, name, name, name, error, error);
}

static void write_suite(FILE *stream, const struct guest_test_report *report)
{
    g_autofree char *name = xml_text(report->file);
    fprintf(stream,
            "  <testsuite name=\"%s\" tests=\"%u\" failures=\"%u\" errors=\"0\">\n"
            "    <properties>\n"
            "      <property name=\"machine\" value=\"%s\"/>\n"
            "      <property name=\"hz\" value=\"%" PRIu32 "\"/>\n"
            "      <property name=\"timing\" value=\"%s\"/>\n"
            "    </properties>\n",
            name, report->results->len, report->failed, report->type->name, report->hz,
            report->type->timing);
    for (size_t i = 0; i < report->results->len; i++)
        write_case(stream, name, &g_array_index(report->results, struct guest_test_result, i));
    fputs("  </testsuite>\n", stream);
}

void guest_test_write_junit(FILE *stream, const GPtrArray *reports)
{
    unsigned tests = 0, failed = 0, errors = 0;
    for (size_t i = 0; i < reports->len; i++) {
        const struct guest_test_report *report = reports->pdata[i];
        tests += report->results->len;
        failed += report->failed;
        errors += report->error != NULL;
    }
    fprintf(stream,
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
            "<testsuites tests=\"%u\" failures=\"%u\" errors=\"%u\">\n",
            tests + errors, failed, errors);
    for (size_t i = 0; i < reports->len; i++) {
        const struct guest_test_report *report = reports->pdata[i];
        (report->error ? write_error : write_suite)(stream, report);
    }
    fputs("</testsuites>\n", stream);
}
