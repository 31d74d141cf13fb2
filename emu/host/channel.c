#include "emu/host/channel.h"

#include <glib.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

struct host_channel {
    int descriptor;
};

const struct host_channel host_standard_input = {STDIN_FILENO};

static struct host_channel *socket_with(int descriptor, int level, int option)
{
    if (descriptor < 0)
        return NULL;
    setsockopt(descriptor, level, option, &(int){1}, sizeof(int));
    return g_memdup2(&(struct host_channel){descriptor}, sizeof(struct host_channel));
}

struct host_channel *host_channel_listen(unsigned *port)
{
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *name = (struct sockaddr *)&address;
    struct host_channel *listener =
        socket_with(socket(AF_INET, SOCK_STREAM, 0), SOL_SOCKET, SO_REUSEADDR);
    if (listener &&
        (bind(listener->descriptor, name, sizeof address) || listen(listener->descriptor, 1) ||
         getsockname(listener->descriptor, name, &(socklen_t){sizeof address})))
        g_clear_pointer(&listener, host_channel_close);
    *port = ntohs(address.sin_port);
    return listener;
}

struct host_channel *host_channel_accept(const struct host_channel *listener)
{
    return socket_with(accept(listener->descriptor, NULL, NULL), IPPROTO_TCP, TCP_NODELAY);
}

void host_channel_close(struct host_channel *channel)
{
    close(channel->descriptor);
    g_free(channel);
}

bool host_channel_ready(const struct host_channel *channel, int wait_ms)
{
    return poll(&(struct pollfd){.fd = channel->descriptor, .events = POLLIN}, 1, wait_ms) > 0;
}

size_t host_channel_read(const struct host_channel *channel, void *bytes, size_t size)
{
    ssize_t count = read(channel->descriptor, bytes, size);
    return MAX(count, 0);
}

void host_channel_send(const struct host_channel *channel, const void *bytes, size_t size)
{
    send(channel->descriptor, bytes, size, MSG_NOSIGNAL);
}
