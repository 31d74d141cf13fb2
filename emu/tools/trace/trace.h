/* A run as a stream of instructions, port accesses and bus clocks, in constant memory. */
#ifndef EMU_TOOLS_TRACE_TRACE_H
#define EMU_TOOLS_TRACE_TRACE_H

#include "emu/target/bus_clocks.h"
#include "emu/target/target.h"

/* Every `clock` is one of machine_clocks(). */
struct trace_step {
    uint64_t clock, clocks;
    struct far_address address;
    const char *text;    /* the instruction, or "(interrupt 08h)" */
    const char *changes; /* " ax=0013 zf=1 [A000:0140]=0F", or "" */
};

struct trace_port {
    uint64_t clock;
    struct machine_access access;
    const char *name; /* of the VGA's register, or NULL */
    /* Further reads by the same instruction that gave the same or, from the VGA's status, anything:
     * `access` has the last value. */
    uint64_t repeats;
    struct vga_beam beam;
};

/* Only what has a function is traced. A step comes before its ports and its bus clocks. */
struct trace_sink {
    void *context;
    void (*step)(void *context, const struct trace_step *step);
    void (*port)(void *context, const struct trace_port *port);
    void (*bus)(void *context, uint64_t clock, const struct bus_clock *state);
    bool (*goes_on)(void *context); /* required; asked often */
};

struct trace_options {
    bool has_start;
    uint32_t start; /* runs untraced to the instruction at this linear address */
    uint64_t count; /* of steps or, where the sink takes only ports, of those; 0: no limit */
    bool rom;       /* otherwise the time in the BIOS or DOS is part of the step that went there */
    struct machine_limits limits;
};

struct trace_result {
    enum machine_stop stop; /* MACHINE_STOP_REQUESTED after `count`, or when the sink said so */
    bool started;
    bool lost_bus; /* the machine is one without a bus unit, or became one */
};

struct trace_result trace_run(const struct target *target, const struct trace_options *options,
                              const struct trace_sink *sink);

#endif
