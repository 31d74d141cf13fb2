/* Bytes that can be waited for: standard input, and TCP connections on this host. */
#ifndef EMU_HOST_CHANNEL_H
#define EMU_HOST_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>

struct host_channel;

extern const struct host_channel host_standard_input; /* unbuffered: do not mix it with stdin */

/* Listens on 127.0.0.1 only. A `*port` of 0 becomes a free one. These two give NULL, with errno. */
struct host_channel *host_channel_listen(unsigned *port);
struct host_channel *host_channel_accept(const struct host_channel *listener);
void host_channel_close(struct host_channel *channel);

/* Whether a read or an accept would return at once. A signal ends the wait early. */
bool host_channel_ready(const struct host_channel *channel, int wait_ms);
/* Returns the count of bytes, which is 0 at the end and after a failure. */
size_t host_channel_read(const struct host_channel *channel, void *bytes, size_t size);
/* To a connection. A failure shows in the next read. */
void host_channel_send(const struct host_channel *channel, const void *bytes, size_t size);

#endif
