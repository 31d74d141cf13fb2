/* Any bytes as a program file: it is refused in one line, or it loads. */
#include "tests/fuzz/kept_machine.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct dos_board board = kept_machine_reset();
    g_autoptr(GError) error = NULL;
    struct dos *dos = dos_new(&board, &(struct dos_options){0}, "program", data, size, &error);
    if (!dos) {
        g_assert_null(strchr(error->message, '\n'));
        return 0;
    }
    dos_start(dos);
    const struct cpu *cpu = board.cpu;
    uint32_t entry = machine_linear(cpu_segment(cpu, CPU_CS), cpu_ip(cpu)) % MACHINE_ROM_END;
    g_assert_cmpuint(entry, >=, dos_image_address(dos));
    g_assert_cmpuint(entry, <, MACHINE_RAM_SIZE);
    dos_free(dos);
    return 0;
}
