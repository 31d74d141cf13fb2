/* The one door to the host's files and standard input. Every reply goes through the machine's
 * journal, so a replay sees what the first run saw and changes nothing. */
#ifndef EMU_MACHINE_DOS_HOST_H
#define EMU_MACHINE_DOS_HOST_H

#include "emu/machine/dos/drive.h"

enum dos_operation {
    DOS_HOST_STAT,           /* path -> entry */
    DOS_HOST_NEXT,           /* path, other, pattern -> entry */
    DOS_HOST_SET_ATTRIBUTES, /* path, attributes */
    DOS_HOST_SET_STAMP,      /* path, stamp */
    DOS_HOST_READ,           /* path, position, size -> bytes */
    DOS_HOST_WRITE,          /* path, position, size, bytes, stamp -> size */
    DOS_HOST_RESIZE,         /* path, position, stamp */
    DOS_HOST_MAKE,           /* path, attributes, stamp */
    DOS_HOST_REMOVE,         /* path, attributes */
    DOS_HOST_RENAME,         /* path, other */
    DOS_HOST_INPUT,          /* size -> bytes, fewer only at the end or after a silence */
    DOS_HOST_POLL,           /* the same, but never waits without limit */
};

struct dos_request {
    enum dos_operation operation;
    const char *path, *other;
    const struct dos_padded *pattern;
    const void *bytes;
    uint32_t position, size;
    struct dos_stamp stamp;
    uint8_t attributes;
};

struct dos_reply {
    enum dos_status status;
    struct dos_entry entry;
    uint32_t size;
    bool silent; /* standard input is open but has nothing to say */
    uint8_t bytes[];
};

struct dos_host;

struct dos_host *dos_host_new(const struct dos_board *board, const struct dos_options *options);
void dos_host_free(struct dos_host *host);

bool dos_host_held_back_changes(const struct dos_host *host);

/* The reply lasts until the next request. */
const struct dos_reply *dos_host_ask(struct dos_host *host, const struct dos_request *request);

/* The host's work is counted in rounds of the ROM's delay loop, and the guest waits them out. That
 * bounds what one emulated second can cost the host. A request counts as DOS_REQUEST_WORK. */
enum { DOS_REQUEST_WORK = 200 };
void dos_host_add_work(struct dos_host *host, uint32_t rounds);
uint32_t dos_host_take_work(struct dos_host *host);

/* Passes a line to the user, unless it has been said. */
void dos_host_warn(struct dos_host *host, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
