/* A machine that is kept between inputs, for a DOS that is made anew for each. Under ASan, making a
 * machine costs far more than most inputs do. */
#ifndef TESTS_FUZZ_KEPT_MACHINE_H
#define TESTS_FUZZ_KEPT_MACHINE_H

#include <string.h>

#include "emu/machine/machine.h"

static inline void kept_read(void *machine, uint32_t address, void *bytes, uint32_t size)
{
    machine_read(machine, address, bytes, size);
}

static inline void kept_write(void *machine, uint32_t address, const void *bytes, uint32_t size)
{
    machine_write(machine, address, bytes, size);
}

static inline const void *kept_recall(G_GNUC_UNUSED void *machine, G_GNUC_UNUSED size_t *size)
{
    return NULL;
}

/* Reads every byte, so that ASan checks them. */
static inline void kept_record(G_GNUC_UNUSED void *machine, const void *bytes, size_t size)
{
    g_free(g_memdup2(bytes, size));
}

static inline void kept_output(void *machine, G_GNUC_UNUSED enum dos_stream stream,
                               const void *bytes, size_t size)
{
    kept_record(machine, bytes, size);
}

static inline void kept_warn(G_GNUC_UNUSED void *machine, const char *line)
{
    g_assert_null(strchr(line, '\n'));
}

/* Puts the machine back to just after power-on. The result's `context` is the machine. */
static inline struct dos_board kept_machine_reset(void)
{
    static struct machine *machine;
    static struct machine_snapshot *start;
    if (!machine) {
        machine = machine_new(&(struct machine_config){0});
        start = machine_save(machine);
    }
    machine_reset(machine, start);
    return (struct dos_board){.cpu = machine_cpu(machine),
                              .context = machine,
                              .read = kept_read,
                              .write = kept_write,
                              .recall = kept_recall,
                              .record = kept_record,
                              .output = kept_output,
                              .warn = kept_warn};
}

#endif
