#include "emu/tools/test/trial.h"

#include "emu/base/number.h"
#include "emu/base/text.h"

enum { MAX_COMPARED = 1 << 27, MAX_NOTES = 20 };

struct source_location trial_location(const struct source *source, uint16_t ip)
{
    const struct source_span *span = source_span_at(source, ip - SOURCE_COM_ORIGIN);
    return span ? span->at : (struct source_location){source_file(source, 0), 1};
}

bool trial_fail_at(struct trial *trial, uint32_t ip, const char *message)
{
    /* Outside the program, as in the BIOS, the test's own line is the best place to name. */
    g_autofree char *place = source_describe(trial->source, ip - SOURCE_COM_ORIGIN);
    struct source_location test = trial->result->at;
    g_autofree char *line = place
                                ? g_strdup_printf("%s: %s", place, message)
                                : g_strdup_printf("%s:%u: %s", test.file->name, test.line, message);
    trial->result->failure = text_one_line(line);
    return false;
}

bool trial_fail(struct trial *trial, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    return trial_fail_at(trial, trial->record->gap, message);
}

void trial_note(struct trial *trial, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *note = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    GPtrArray *notes = trial->result->notes;
    if (notes->len <= MAX_NOTES)
        g_ptr_array_add(notes, text_valid(notes->len < MAX_NOTES ? note : "and more"));
}

bool trial_spend(struct trial *trial, uint64_t compared)
{
    trial->compared += compared;
    return trial->compared <= MAX_COMPARED ||
           trial_fail(trial,
                      "the test has compared more than %s bytes and pixels; is this assertion in "
                      "a loop that never ends?",
                      number_grouped(MAX_COMPARED).text);
}
