/* INT 13h. Drive A: is a write-protected 1.44 MB floppy that holds the boot image, then zeros.
 * Without a boot image no drive answers. */
#include <string.h>

#include "emu/machine/board.h"

enum { SECTOR_SIZE = 512, SECTORS = 18, HEADS = 2, CYLINDERS = 80, DRIVE_1440K = 4 };

enum function { RESET = 0, READ = 2, WRITE = 3, VERIFY = 4, FORMAT = 5, PARAMETERS = 8 };

enum status {
    DONE = 0,
    BAD_COMMAND = 1,
    WRITE_PROTECTED = 3,
    SECTOR_NOT_FOUND = 4,
    NO_ANSWER = 0x80
};

static void read_sector(struct machine *machine, unsigned number, uint32_t address)
{
    size_t size, start = (size_t)number * SECTOR_SIZE;
    const uint8_t *image = g_bytes_get_data(machine->disk, &size);
    uint8_t sector[SECTOR_SIZE] = {0};
    if (start < size)
        memcpy(sector, image + start, MIN(size - start, SECTOR_SIZE));
    BOARD_CALL_HOOKS(machine, dos_write, address, sector, SECTOR_SIZE);
    board_write(machine, address, sector, SECTOR_SIZE);
}

static enum status transfer(struct machine *machine, bool read, unsigned count)
{
    unsigned cylinder = board_register(machine, CPU_CX) >> 8;
    unsigned sector = (board_register(machine, CPU_CX) & 0xFF) - 1;
    unsigned head = board_register(machine, CPU_DX) >> 8;
    unsigned first = (cylinder * HEADS + head) * SECTORS + sector;
    if (sector >= SECTORS || head >= HEADS || first + count > CYLINDERS * HEADS * SECTORS)
        return SECTOR_NOT_FOUND;
    uint32_t buffer =
        machine_linear(cpu_segment(machine->cpu, CPU_ES), board_register(machine, CPU_BX));
    for (unsigned i = 0; read && i < count; i++)
        read_sector(machine, first + i, buffer + i * SECTOR_SIZE);
    return DONE;
}

static enum status serve(struct machine *machine, enum function function, unsigned count)
{
    if (function == RESET)
        return DONE;
    if (!machine->disk || board_register(machine, CPU_DX) & 0xFF) {
        board_notify(machine, MACHINE_NOTICE_NO_HARDWARE, machine_program_address(machine),
                     "the program wants a disk's sectors, which emu13 has only for the image that "
                     "it boots from; the call fails");
        return NO_ANSWER;
    }
    switch (function) {
    case READ:
    case VERIFY:
        return transfer(machine, function == READ, count);
    case WRITE:
    case FORMAT:
        board_notify(machine, MACHINE_NOTICE_NO_HARDWARE, machine_program_address(machine),
                     "the program writes to its disk, which is write-protected; the call fails");
        return WRITE_PROTECTED;
    case PARAMETERS:
        board_set_register(machine, CPU_BX, DRIVE_1440K);
        board_set_register(machine, CPU_CX, (CYLINDERS - 1) << 8 | SECTORS);
        board_set_register(machine, CPU_DX, (HEADS - 1) << 8 | 1);
        return DONE;
    default:
        return BAD_COMMAND;
    }
}

void board_serve_disk(struct machine *machine)
{
    uint16_t ax = board_register(machine, CPU_AX);
    enum status status = serve(machine, ax >> 8, ax & 0xFF);
    board_set_register(machine, CPU_AX, status == DONE ? ax & 0xFF : status << 8);
}
