#include "emu/host/terminal.h"

#include <sys/stat.h>
#include <unistd.h>

enum host_stream_kind host_stream_kind(FILE *stream)
{
    struct stat file;
    if (fstat(fileno(stream), &file) != 0)
        return HOST_STREAM_CLOSED;
    if (!S_ISCHR(file.st_mode))
        return HOST_STREAM_DATA;
    return isatty(fileno(stream)) ? HOST_STREAM_TERMINAL : HOST_STREAM_DEVICE;
}
