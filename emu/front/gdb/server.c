#include "emu/front/gdb/server.h"

#include <errno.h>
#include <string.h>

enum { MOST_WAITING_BYTES = 1 << 20, LOOK_PERIOD_US = 10000 };

struct connection {
    struct host_channel *channel;
    struct debugger_hooks owner; /* as they were before */
    GString *input;
    size_t taken;      /* of `input`, by the stub */
    int64_t next_look; /* on the host's clock */
};

/* Returns false if the connection has ended. */
static bool receive(struct connection *connection)
{
    char bytes[GDB_PACKET_SIZE];
    size_t count = host_channel_read(connection->channel, bytes, sizeof bytes);
    g_string_append_len(connection->input, bytes, (gssize)count);
    return count;
}

/* An interrupt may have come along with the packet that began the motion. */
static bool pulse(void *context, bool playing)
{
    struct connection *connection = context;
    if (connection->owner.pulse && !connection->owner.pulse(connection->owner.context, playing))
        return false;
    int64_t now = g_get_monotonic_time();
    if (now < connection->next_look)
        return true;
    connection->next_look = now + LOOK_PERIOD_US;
    if (host_channel_ready(connection->channel, 0) && !receive(connection))
        return false;
    size_t waiting = connection->input->len - connection->taken;
    return waiting <= MOST_WAITING_BYTES &&
           !memchr(connection->input->str + connection->taken, GDB_INTERRUPT, waiting);
}

static void too_slow(void *context)
{
    const struct debugger_hooks *owner = &((struct connection *)context)->owner;
    if (owner->too_slow)
        owner->too_slow(owner->context);
}

static void send_bytes(void *channel, const char *bytes, size_t size)
{
    host_channel_send(channel, bytes, size);
}

/* Returns whether to wait for another gdb. */
static bool serve(struct debugger *debugger, struct host_channel *channel,
                  const struct gdb_server_hooks *hooks)
{
    g_autoptr(GString) input = g_string_new(NULL);
    struct connection connection = {channel, debugger->hooks, .input = input};
    debugger->hooks = (struct debugger_hooks){&connection, .pulse = pulse, .too_slow = too_slow};
    struct gdb_stub *stub = gdb_stub_new(debugger, &hooks->stub, send_bytes, channel);
    enum gdb_state state = GDB_ATTACHED;
    bool wanted = true;
    while (state == GDB_ATTACHED && (wanted = hooks->await(hooks->stub.context, channel)) &&
           receive(&connection)) {
        uint64_t before = debugger_clock(debugger);
        for (connection.taken = 0; connection.taken < input->len && state == GDB_ATTACHED;)
            state = gdb_stub_receive(stub, input->str[connection.taken++]);
        g_string_truncate(input, 0);
        if (debugger_clock(debugger) != before)
            hooks->moved(hooks->stub.context);
    }
    gdb_stub_free(stub);
    debugger->hooks = connection.owner;
    host_channel_close(channel);
    return wanted && state != GDB_ENDED;
}

bool gdb_serve(struct debugger *debugger, unsigned port, const struct gdb_server_hooks *hooks,
               GError **error)
{
    struct host_channel *listener = host_channel_listen(&port);
    if (!listener)
        return base_fail(error, BASE_ERROR_SYSTEM,
                         "--gdb: cannot listen on port %u: %s; 0 picks a free one", port,
                         g_strerror(errno));
    for (bool serving = true; serving;) {
        hooks->listening(port);
        if (!hooks->await(hooks->stub.context, listener))
            break;
        struct host_channel *channel = host_channel_accept(listener);
        serving = !channel || serve(debugger, channel, hooks);
    }
    host_channel_close(listener);
    return true;
}
