/* Serves gdb on 127.0.0.1, one connection after another. */
#ifndef EMU_FRONT_GDB_SERVER_H
#define EMU_FRONT_GDB_SERVER_H

#include "emu/front/gdb/stub.h"
#include "emu/host/channel.h"

struct gdb_server_hooks {
    struct gdb_stub_hooks stub; /* whose context is that of the rest too */
    void (*listening)(unsigned port);
    /* Waits until the channel is ready. Returning false ends the serving. */
    bool (*await)(void *context, const struct host_channel *channel);
    void (*moved)(void *context); /* the machine has, and is stopped again */
};

/* Returns when gdb kills the program, or that exits. Fails only if it cannot listen. */
bool gdb_serve(struct debugger *debugger, unsigned port, const struct gdb_server_hooks *hooks,
               GError **error);

#endif
