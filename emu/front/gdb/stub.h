/* One connection's worth of gdb's remote serial protocol, as bytes in and bytes out.
 *
 * Every address is linear: those of memory, breakpoints and watchpoints, and so $pc and $sp too.
 * The offsets within CS and SS are the extra registers $ip and $sp16. */
#ifndef EMU_FRONT_GDB_STUB_H
#define EMU_FRONT_GDB_STUB_H

#include "emu/tools/debug/debugger.h"

struct gdb_stub;

enum { GDB_PACKET_SIZE = 4096, GDB_MAX_TRAPS = 1024, GDB_INTERRUPT = 0x03 };

struct gdb_stub_hooks {
    void *context;
    void (*send)(void *context, const char *bytes, size_t size);
    /* Optional: runs gdb's `monitor LINE`, and returns what to print, which is then g_free()d. */
    char *(*monitor)(void *context, const char *line);
    /* Optional: a line, to be g_free()d, on a stop that the program cannot get past; or NULL. */
    char *(*explain)(void *context, enum machine_stop stop);
};

enum gdb_state { GDB_ATTACHED, GDB_DETACHED, GDB_ENDED /* by `kill`, or the program's exit */ };

struct gdb_stub *gdb_stub_new(struct debugger *debugger, const struct gdb_stub_hooks *hooks);
void gdb_stub_free(struct gdb_stub *stub); /* deletes the traps that gdb left */
/* Takes any bytes, and answers each whole packet. A motion lasts until the debugger stops, so its
 * `pulse` must watch the connection for GDB_INTERRUPT. */
enum gdb_state gdb_stub_receive(struct gdb_stub *stub, const char *bytes, size_t size);

#endif
