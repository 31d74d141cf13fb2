/* Any series of DOS calls and paths, on a temporary drive. Nothing outside the overlay may change,
 * and the file beside the drive may not be read.
 *
 * A call is AX, BX, CX and DX, then two paths that end in zero bytes. The first goes to DS:DX and
 * DS:SI, and the second to ES:DI. */
#include <string.h>
#include <unistd.h>

#include "tests/fuzz/kept_machine.h"
#include "tests/support/scratch.h"

enum { WORDS = 4, SECOND_PATH = 0x8000, STACK = 0xFF00, MAX_CALLS = 64 };

static const char kept[] = "on the drive";

static void save(const char *root, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(root, name, NULL);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

static void assert_unchanged(const char *root, const char *name, const char *text)
{
    g_autofree char *path = g_build_filename(root, name, NULL), *found = NULL;
    g_assert_true(g_file_get_contents(path, &found, NULL, NULL));
    g_assert_cmpstr(found, ==, text);
}

static size_t put_path(struct machine *machine, uint16_t offset, const uint8_t *data, size_t size)
{
    size_t length = strnlen((const char *)data, size);
    machine_write(machine, machine_linear(DOS_PSP_SEGMENT, offset), data, length);
    machine_poke(machine, machine_linear(DOS_PSP_SEGMENT, offset) + (uint32_t)length, 0);
    return MIN(length + 1, size);
}

/* As the ROM's INT 21h leaves them for the host. */
static void save_registers(struct machine *machine)
{
    static const enum cpu_register saved[] = {CPU_AX, CPU_BX, CPU_CX, CPU_DX,
                                              CPU_SI, CPU_DI, CPU_BP};
    struct cpu *cpu = machine_cpu(machine);
    uint32_t at = machine_linear(cpu_segment(cpu, CPU_SS), STACK);
    for (size_t i = 0; i < G_N_ELEMENTS(saved); i++, at += 2)
        machine_poke16(machine, at, (uint16_t)cpu_register(cpu, saved[i]));
    machine_poke16(machine, at, cpu_segment(cpu, CPU_DS));
    machine_poke16(machine, at + 2, cpu_segment(cpu, CPU_ES));
}

static void make_calls(struct machine *machine, struct dos *dos, const char *secret,
                       const uint8_t *data, size_t size)
{
    static const enum cpu_register registers[WORDS] = {CPU_AX, CPU_BX, CPU_CX, CPU_DX};
    struct cpu *cpu = machine_cpu(machine);
    for (size_t at = 0, calls = 0; size - at >= 2 * WORDS && calls < MAX_CALLS; calls++) {
        for (size_t i = 0; i < WORDS; i++, at += 2)
            cpu_set_register(cpu, registers[i], data[at] | data[at + 1] << 8);
        uint16_t dx = (uint16_t)cpu_register(cpu, CPU_DX);
        cpu_set_register(cpu, CPU_SI, dx);
        cpu_set_register(cpu, CPU_DI, SECOND_PATH);
        cpu_set_register(cpu, CPU_SP, STACK);
        cpu_set_segment(cpu, CPU_DS, DOS_PSP_SEGMENT);
        at += put_path(machine, dx, data + at, size - at);
        at += put_path(machine, SECOND_PATH, data + at, size - at);
        save_registers(machine);
        /* The console's host calls take the place of the numbers that only the ROM serves. */
        unsigned number = cpu_register(cpu, CPU_AX) >> 8;
        dos_serve(dos, number < DOS_HOST_CALLS ? number : 0);
        g_assert_cmpint(memcmp(machine_ram(machine) + machine_linear(DOS_PSP_SEGMENT, dx), secret,
                               strlen(secret)),
                        !=, 0);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *root = g_dir_make_tmp("emu13-fuzz-XXXXXX", NULL);
    g_autofree char *folder = g_build_filename(root, "c", NULL);
    g_autofree char *overlay = g_build_filename(root, "overlay", NULL);
    g_autofree char *link = g_build_filename(folder, "up", NULL);
    /* A fixed text would not do: the fuzzer learns it from the comparison, and uses it as a path.
     */
    g_autofree char *secret = g_compute_checksum_for_data(G_CHECKSUM_MD5, data, size);
    save(root, "s", secret);
    save(folder, "a", kept);
    save(folder, "d/b", kept);
    g_assert_cmpint(symlink("..", link), ==, 0);
    struct dos_board board = kept_machine_reset();
    struct dos_options options = {.folder = folder, .overlay = overlay};
    struct dos *dos = dos_new(&board, &options, "a.com", "\xC3", 1, NULL);
    dos_start(dos);
    make_calls(board.context, dos, secret, data, size);
    dos_free(dos);
    assert_unchanged(root, "s", secret);
    assert_unchanged(folder, "a", kept);
    assert_unchanged(folder, "d/b", kept);
    g_assert_cmpint(scratch_remove(root), ==, 0);
    return 0;
}
