/* The terminal, and what the standard streams lead to. */
#ifndef EMU_HOST_TERMINAL_H
#define EMU_HOST_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

enum host_stream_kind {
    HOST_STREAM_CLOSED,
    HOST_STREAM_TERMINAL,
    HOST_STREAM_DEVICE,
    HOST_STREAM_DATA
};

/* HOST_STREAM_DEVICE is one like /dev/null, and HOST_STREAM_DATA a file or a pipe. */
enum host_stream_kind host_stream_kind(FILE *stream);

static inline bool host_is_terminal(FILE *stream)
{
    return host_stream_kind(stream) == HOST_STREAM_TERMINAL;
}

#endif
