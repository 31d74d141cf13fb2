#include "emu/tools/test/trial.h"

#include "emu/base/number.h"
#include "emu/base/text.h"

enum { MAX_COMPARED = 1 << 27, MAX_NOTES = 20 };

static GHashTable *new_stubs(void)
{
    return g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
}

void trial_init(struct trial *trial, const struct target *target,
                const struct guest_test_options *options)
{
    *trial = (struct trial){.source = target->source,
                            .machine = target->machine,
                            .options = options,
                            .port_writes = g_array_new(false, false, sizeof(struct port_write)),
                            .stubs = new_stubs()};
}

void trial_clear(struct trial *trial)
{
    g_array_unref(trial->port_writes);
    g_hash_table_unref(trial->stubs);
    g_free(trial->last_frame.pixels);
}

static void share_stub(void *port, void *bytes, void *stubs)
{
    g_hash_table_insert(stubs, port, g_bytes_ref(bytes));
}

void trial_unshare(struct trial *trial)
{
    GHashTable *stubs = trial->stubs;
    struct picture *frame = &trial->last_frame;
    trial->port_writes = g_array_copy(trial->port_writes);
    trial->stubs = new_stubs();
    g_hash_table_foreach(stubs, share_stub, trial->stubs);
    frame->pixels = g_memdup2(frame->pixels, sizeof *frame->pixels * frame->width * frame->height);
}

void trial_begin(struct trial *trial, struct guest_test_result *result)
{
    trial->result = result;
    trial->compared = 0;
    g_hash_table_remove_all(trial->stubs);
    g_clear_pointer(&trial->last_frame.pixels, g_free);
    register_file_read(machine_cpu(trial->machine), &trial->now);
    action_checkpoint(trial);
}

struct source_location trial_location(const struct source *source, uint16_t ip)
{
    const struct source_span *span = source_span_at(source, ip - SOURCE_COM_ORIGIN);
    return span ? span->at : (struct source_location){source_file(source, 0), 1};
}

bool trial_fail_with(struct trial *trial, const char *line)
{
    g_free(trial->result->failure);
    trial->result->failure = text_one_line(line);
    return false;
}

bool trial_fail_at(struct trial *trial, uint32_t ip, const char *message)
{
    /* Outside the program, as in the BIOS, the test's own line is the best place to name. */
    g_autofree char *place = source_describe(trial->source, ip - SOURCE_COM_ORIGIN);
    struct source_location test = trial->result->at;
    g_autofree char *line = place
                                ? g_strdup_printf("%s: %s", place, message)
                                : g_strdup_printf("%s:%u: %s", test.file->name, test.line, message);
    return trial_fail_with(trial, line);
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
