/* Any text is either refused with one line, or gives key events in order of time. */
#include <string.h>

#include "emu/capture/keys.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *script = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) events = keys_parse(script, &error);
    g_assert(events ? !error : error && !strchr(error->message, '\n'));
    double before = 0;
    for (unsigned i = 0; events && i < events->len; i++) {
        const struct keys_event *event = &g_array_index(events, struct keys_event, i);
        g_assert(event->key != 0 && event->seconds >= before);
        before = event->seconds;
    }
    return 0;
}
