/* --gdb: the socket, and one connection after another. */
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "emu/front/cli/debug/session.h"
#include "emu/front/gdb/stub.h"

enum { MOST_WAITING_BYTES = 1 << 20, LOOK_PERIOD_US = 10000 };

/* Returns false if the connection has ended. */
static bool receive(struct session *session)
{
    uint8_t bytes[GDB_PACKET_SIZE];
    ssize_t count = recv(session->gdb, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count > 0)
        g_byte_array_append(session->gdb_input, bytes, count);
    return count > 0 || (count < 0 && (errno == EAGAIN || errno == EINTR));
}

bool remote_wants_stop(struct session *session)
{
    int64_t now = g_get_monotonic_time();
    if (now < session->gdb_next_look)
        return false;
    session->gdb_next_look = now + LOOK_PERIOD_US;
    const GByteArray *input = session->gdb_input;
    return !receive(session) || input->len > MOST_WAITING_BYTES ||
           (input->len && memchr(input->data, GDB_INTERRUPT, input->len));
}

/* A failure shows in the next receive(). */
static void send_bytes(void *context, const char *bytes, size_t size)
{
    const struct session *session = context;
    send(session->gdb, bytes, size, MSG_NOSIGNAL);
}

static char *monitor(void *context, const char *line)
{
    struct session *session = context;
    char *printed = NULL;
    size_t size;
    g_autoptr(GError) error = NULL;
    session->out = open_memstream(&printed, &size);
    if (!command_run(session, line, &error))
        session_print(session, "%s\n", error->message);
    fclose(session->out);
    session->out = stdout;
    return printed;
}

static char *explain(void *context, enum machine_stop stop)
{
    const struct session *session = context;
    g_autoptr(GError) error = NULL;
    return cli_program_check_stop(session->program, stop, &error)
               ? g_strdup("Stopped at the limit of --frames, --seconds or --timeout\n")
               : g_strconcat(error->message, "\n", NULL);
}

/* A packet at a time, so that a motion sees an interrupt that came along with its packet. */
static enum gdb_state feed(struct session *session, struct gdb_stub *stub)
{
    enum gdb_state state = GDB_ATTACHED;
    GByteArray *input = session->gdb_input;
    while (input->len && state == GDB_ATTACHED) {
        const uint8_t *end = memchr(input->data, '#', input->len);
        size_t size =
            end ? MIN((size_t)(end - input->data) + strlen("#00"), input->len) : input->len;
        g_autofree char *bytes = g_memdup2(input->data, size);
        g_byte_array_remove_range(input, 0, size);
        state = gdb_stub_receive(stub, bytes, size);
    }
    return state;
}

/* Returns false if the session is over. Ctrl-C in the terminal ends it only while the program is
 * stopped. */
static bool serve_connection(struct session *session)
{
    const struct gdb_stub_hooks hooks = {session, send_bytes, monitor, explain};
    struct gdb_stub *stub = gdb_stub_new(session->debugger, &hooks);
    enum gdb_state state = GDB_ATTACHED;
    setsockopt(session->gdb, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    while (state == GDB_ATTACHED && session_await(session, session->gdb) && receive(session)) {
        uint64_t before = debugger_clock(session->debugger);
        state = feed(session, stub);
        if (debugger_clock(session->debugger) != before) {
            cli_clear_interrupt();
            screen_show(session);
        }
    }
    gdb_stub_free(stub);
    g_byte_array_set_size(session->gdb_input, 0);
    return state != GDB_ENDED && !session->over && !cli_interrupted();
}

static int listen_on(unsigned *port, GError **error)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener >= 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
        listen(listener, 1) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    base_fail(error, BASE_ERROR_SYSTEM, "--gdb: cannot listen on port %u: %s; 0 picks a free one",
              *port, g_strerror(errno));
    if (listener >= 0)
        close(listener);
    return -1;
}

bool remote_serve(struct session *session, unsigned port, GError **error)
{
    int listener = listen_on(&port, error);
    if (listener < 0)
        return false;
    g_ptr_array_set_size(session->debugger->traps, 0); /* gdb could not explain their stops */
    session->gdb_input = g_byte_array_new();
    for (bool serving = true; serving;) {
        cli_note("waiting for gdb: target remote 127.0.0.1:%u", port);
        if (!session_await(session, listener))
            break;
        session->gdb = accept(listener, NULL, NULL);
        if (session->gdb < 0)
            continue;
        serving = serve_connection(session);
        close(session->gdb);
        session->gdb = -1;
    }
    g_clear_pointer(&session->gdb_input, g_byte_array_unref);
    close(listener);
    return true;
}
