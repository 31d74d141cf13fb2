/* One connection's worth of gdb's remote serial protocol, as bytes in and bytes out.
 *
 * Every address is linear: those of memory, breakpoints and watchpoints, and so $pc and $sp too.
 * The offsets within CS and SS are the extra registers $ip and $sp16. */
#ifndef EMU_FRONT_GDB_STUB_H
#define EMU_FRONT_GDB_STUB_H

#include "emu/tools/debug/debugger.h"

enum { GDB_PACKET_SIZE = 4096, GDB_MAX_TRAPS = 1024, GDB_INTERRUPT = 0x03 };

struct gdb_stub_hooks {
    void *context;
    /* Runs gdb's `monitor LINE`, and returns what to print. Both texts are then g_free()d. */
    char *(*monitor)(void *context, const char *line);
    /* A line on a mistake, or on a stop that the program cannot get past. */
    char *(*explain)(void *context, const struct debugger_stop *stop);
};
typedef void gdb_send(void *connection, const char *bytes, size_t size);

enum gdb_state { GDB_ATTACHED, GDB_DETACHED, GDB_ENDED /* by `kill`, or the program's exit */ };

/* Both delete all of the debugger's traps: gdb can explain the stops only of those that it set. */
struct gdb_stub *gdb_stub_new(struct debugger *debugger, const struct gdb_stub_hooks *hooks,
                              gdb_send *send, void *connection);
void gdb_stub_free(struct gdb_stub *stub);
/* Takes any byte, and answers each whole packet. A motion lasts until the debugger stops, so its
 * `pulse` must watch the connection for GDB_INTERRUPT. */
enum gdb_state gdb_stub_receive(struct gdb_stub *stub, char byte);

#endif
