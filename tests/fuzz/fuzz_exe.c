/* Any bytes as a program file: it is refused in one line, or it loads. */
#include <string.h>

#include "emu/machine/machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(machine_t) machine = machine_new(&(struct machine_config){0});
    g_autoptr(GError) error = NULL;
    if (!machine_load(machine, NULL, "program", data, size, &error)) {
        g_assert_null(strchr(error->message, '\n'));
        return 0;
    }
    const struct cpu *cpu = machine_cpu(machine);
    uint32_t entry = machine_linear(cpu_segment(cpu, CPU_CS), cpu_ip(cpu)) % MACHINE_ROM_END;
    g_assert_cmpuint(entry, >=, dos_image_address(machine_dos(machine)));
    g_assert_cmpuint(entry, <, MACHINE_RAM_SIZE);
    return 0;
}
