/* Each line of the input is one of gdb's packets, and gets its frame and checksum here, unless it
 * begins with a backslash: then the rest goes in as it is. Whatever comes back is well formed. */
#include <string.h>

#include "emu/front/gdb/stub.h"
#include "tests/fuzz/kept_target.h"

enum { CLOCKS = 3000, MOST_LINES = 40 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_reply(G_GNUC_UNUSED void *context, const char *bytes, size_t size)
{
    if (size <= 1) /* an acknowledgement, or nothing to send again */
        return;
    g_assert(bytes[0] == '$' && size <= GDB_PACKET_SIZE + strlen("$#00"));
    g_assert(strcspn(bytes + 1, "$#*}") == size - strlen("$#00"));
}

static char *echo(G_GNUC_UNUSED void *context, const char *line)
{
    return g_strdup(line);
}

static char *explain(G_GNUC_UNUSED void *context, const struct debugger_stop *stop)
{
    return g_strdup_printf("Stop %d\n", stop->machine);
}

static void feed(struct gdb_stub *stub, const char *line, size_t size)
{
    g_autoptr(GString) packet = g_string_new_len(line, (gssize)size);
    uint8_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += line[i];
    if (!size || *line != '\\')
        g_string_append_printf(g_string_prepend_c(packet, '$'), "#%02x", sum);
    for (size_t i = 0; i < packet->len && gdb_stub_receive(stub, packet->str[i]) == GDB_ATTACHED;)
        i++;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const struct target *target = kept_target_reset();
    g_autoptr(Debugger) debugger = debugger_new(target, past_new(target->machine));
    findings_turn_on(&debugger->findings, 0);
    debugger->limits.clocks = CLOCKS;
    struct gdb_stub *stub =
        gdb_stub_new(debugger, &(struct gdb_stub_hooks){NULL, echo, explain}, check_reply, NULL);
    for (size_t start = 0, lines = 0; start < size && lines < MOST_LINES; lines++) {
        const uint8_t *end = memchr(data + start, '\n', size - start);
        size_t length = end ? (size_t)(end - data) - start : size - start;
        feed(stub, (const char *)data + start, length);
        start += length + 1;
    }
    gdb_stub_free(stub);
    g_assert(debugger->traps->len == 0);
    return 0;
}
