/* INT 13h. Drive A: holds the boot image, then zeros. Without a boot image no drive answers. */
#include <string.h>

#include "emu/base/bytes.h"
#include "emu/machine/bda.h"
#include "emu/machine/board.h"
#include "roms/bios/bios.h"

enum { SECTOR_SIZE = EXECUTABLE_SECTOR_SIZE, FIXED_DRIVE = 0x80 };

enum function {
    RESET = 0,
    LAST_STATUS = 1,
    READ = 2,
    WRITE = 3,
    VERIFY = 4,
    FORMAT = 5,
    PARAMETERS = 8,
    DRIVE_KIND = 0x15,
    HAS_CHANGED = 0x16,
    SET_KIND = 0x17,
    HAS_PACKETS = 0x41,
    READ_PACKET = 0x42,
    WRITE_PACKET = 0x43,
    VERIFY_PACKET = 0x44,
};

enum status {
    DONE = 0,
    BAD_COMMAND = 1,
    WRITE_PROTECTED = 3,
    SECTOR_NOT_FOUND = 4,
    NO_ANSWER = 0x80
};

struct geometry {
    unsigned cylinders, heads, sectors;
    unsigned drive_type; /* as call 08h gives it; 0 for a fixed disk */
};

/* The last two also take images of other sizes. */
static const struct geometry floppies[] = {
    {40, 1, 8, 1},  {40, 1, 9, 1},  {40, 2, 8, 1},  {40, 2, 9, 1},  {80, 2, 9, 3},
    {80, 2, 15, 2}, {80, 2, 21, 4}, {80, 2, 18, 4}, {80, 2, 36, 6},
};
static const struct geometry fixed_disk = {6, 16, 63, 0};

static unsigned sector_count(const struct geometry *disk)
{
    return disk->cylinders * disk->heads * disk->sectors;
}

/* Its size tells the floppy. A shorter image may name one in its BIOS parameter block. */
void board_insert_disk(struct machine *machine, const uint8_t *image, size_t size)
{
    enum { BPB_SECTOR_COUNT = 0x13, BPB_SECTORS = 0x18, BPB_HEADS = 0x1A };
    const struct geometry *largest = &floppies[G_N_ELEMENTS(floppies) - 1], *usual = largest - 1;
    machine->floppy = size <= (size_t)sector_count(usual) * SECTOR_SIZE ? usual : largest;
    machine->disk_is_loose = true;
    for (const struct geometry *disk = floppies; disk <= largest; disk++) {
        size_t capacity = (size_t)sector_count(disk) * SECTOR_SIZE;
        if (size == capacity) {
            machine->floppy = disk;
            machine->disk_is_loose = false;
            return;
        }
        if (size < capacity && bytes_word(image + BPB_SECTOR_COUNT) == sector_count(disk) &&
            bytes_word(image + BPB_SECTORS) == disk->sectors &&
            bytes_word(image + BPB_HEADS) == disk->heads)
            machine->floppy = disk;
    }
}

/* ---- Where sectors have been read to ---- */

static void note_load(struct machine *machine, struct machine_disk_load load)
{
    struct machine_disk_loads *loads = &machine->state.disk_loads;
    unsigned kept = 0;
    for (unsigned i = 0; i < loads->count; i++) {
        struct machine_disk_load old = loads->all[i];
        uint32_t start = MIN(old.address, load.address);
        uint32_t end = MAX(old.address + old.size, load.address + load.size);
        bool joins = old.address - old.position == load.address - load.position &&
                     end - start <= old.size + load.size;
        if (joins)
            load = (struct machine_disk_load){start, MIN(old.position, load.position), end - start};
        else if (end - start > load.size)
            loads->all[kept++] = old;
    }
    kept = MIN(kept, MACHINE_MAX_DISK_LOADS - 1);
    memmove(loads->all + 1, loads->all, kept * sizeof load);
    loads->all[0] = load;
    loads->count = kept + 1;
}

const struct machine_disk_loads *machine_disk_loads(const struct machine *machine)
{
    return &machine->state.disk_loads;
}

/* ---- Calls ---- */

static enum status write_sectors(struct machine *machine, uint32_t position, const uint8_t *bytes,
                                 uint32_t size)
{
    return dos_image_write(machine->dos, position, bytes, size) ? DONE : WRITE_PROTECTED;
}

/* As in other emulators, it goes on past the end of a track and of a 64 KiB page. */
static enum status transfer(struct machine *machine, const struct geometry *disk,
                            enum function function, uint64_t first, unsigned count, uint32_t buffer)
{
    if (first >= sector_count(disk) || count > sector_count(disk) - first)
        return SECTOR_NOT_FOUND;
    if (function == VERIFY || count == 0)
        return DONE;
    uint32_t position = (uint32_t)first * SECTOR_SIZE, size = count * SECTOR_SIZE;
    g_autofree uint8_t *bytes = g_malloc(size);
    if (function == WRITE) {
        machine_read(machine, buffer, bytes, size);
        return write_sectors(machine, position, bytes, size);
    }
    dos_image_read(machine->dos, position, bytes, size);
    BOARD_CALL_HOOKS(machine, dos_write, buffer, bytes, size);
    board_write(machine, buffer, bytes, size);
    note_load(machine, (struct machine_disk_load){buffer, position, size});
    return DONE;
}

static enum status serve_track(struct machine *machine, const struct geometry *disk,
                               enum function function, unsigned count)
{
    enum { SECTOR_BITS = 0x3F, FILLER = 0xF6 };
    unsigned cx = board_register(machine, CPU_CX), head = board_register(machine, CPU_DX) >> 8;
    unsigned cylinder = cx >> 8 | (cx & 0xFF & ~SECTOR_BITS) << 2, sector = (cx & SECTOR_BITS) - 1;
    unsigned track = (cylinder * disk->heads + head) * disk->sectors;
    if (cylinder >= disk->cylinders || head >= disk->heads ||
        (function != FORMAT && sector >= disk->sectors))
        return SECTOR_NOT_FOUND;
    if (function == FORMAT) {
        uint32_t size = disk->sectors * SECTOR_SIZE;
        g_autofree uint8_t *blank = memset(g_malloc(size), FILLER, size);
        return write_sectors(machine, track * SECTOR_SIZE, blank, size);
    }
    uint32_t buffer =
        machine_linear(cpu_segment(machine->cpu, CPU_ES), board_register(machine, CPU_BX));
    return transfer(machine, disk, function, track + sector, count, buffer);
}

static enum status serve_packet(struct machine *machine, const struct geometry *disk,
                                enum function function)
{
    enum { COUNT = 2, OFFSET = 4, SEGMENT = 6, FIRST = 8, SIZE = 16, MOST_SECTORS = 128 };
    uint8_t packet[SIZE];
    uint64_t first;
    uint32_t at =
        machine_linear(cpu_segment(machine->cpu, CPU_DS), board_register(machine, CPU_SI));
    machine_read(machine, at, packet, sizeof packet);
    memcpy(&first, packet + FIRST, sizeof first);
    if (bytes_word(packet + COUNT) > MOST_SECTORS)
        return BAD_COMMAND;
    return transfer(machine, disk, function - READ_PACKET + READ, GUINT64_FROM_LE(first),
                    bytes_word(packet + COUNT),
                    machine_linear(bytes_word(packet + SEGMENT), bytes_word(packet + OFFSET)));
}

static void give_parameters(struct machine *machine, const struct geometry *disk)
{
    board_set_register(machine, CPU_CX, (disk->cylinders - 1) << 8 | disk->sectors);
    board_set_register(machine, CPU_DX, (disk->heads - 1) << 8 | 1);
    if (disk == &fixed_disk)
        return;
    board_set_register(machine, CPU_BX, disk->drive_type);
    cpu_set_segment(machine->cpu, CPU_ES, MACHINE_ROM_START >> 4);
    board_set_register(machine, CPU_DI, bios_at_floppy_parameters);
}

/* Sets `*ax` to what a call that succeeds returns there. */
static enum status serve(struct machine *machine, const struct geometry *disk,
                         enum function function, uint16_t *ax)
{
    enum { KIND_FLOPPY = 1, KIND_FIXED = 3, PACKETS_VERSION = 1, PACKETS_ANSWER = 0xAA55 };
    switch (function) {
    case READ:
    case WRITE:
    case VERIFY:
    case FORMAT:
        return serve_track(machine, disk, function, *ax);
    case PARAMETERS:
        give_parameters(machine, disk);
        *ax = 0;
        return DONE;
    case DRIVE_KIND:
        *ax |= (disk == &fixed_disk ? KIND_FIXED : KIND_FLOPPY) << 8;
        if (disk == &fixed_disk) {
            board_set_register(machine, CPU_CX, 0);
            board_set_register(machine, CPU_DX, sector_count(disk));
        }
        return DONE;
    case HAS_CHANGED:
    case SET_KIND:
        return DONE;
    case HAS_PACKETS:
        if (!machine->disk_is_loose)
            return BAD_COMMAND;
        *ax |= PACKETS_VERSION << 8;
        board_set_register(machine, CPU_BX, PACKETS_ANSWER);
        board_set_register(machine, CPU_CX, 1);
        return DONE;
    case READ_PACKET:
    case WRITE_PACKET:
    case VERIFY_PACKET:
        return machine->disk_is_loose ? serve_packet(machine, disk, function) : BAD_COMMAND;
    default:
        return BAD_COMMAND;
    }
}

/* An image of no floppy's size is often written for a fixed disk, and names drive 80h outright. */
static const struct geometry *drive_asked_for(const struct machine *machine)
{
    unsigned drive = board_register(machine, CPU_DX) & 0xFF;
    if (drive == FIXED_DRIVE && machine->disk_is_loose)
        return &fixed_disk;
    return drive == 0 ? machine->floppy : NULL;
}

void board_serve_disk(struct machine *machine)
{
    enum function function = board_register(machine, CPU_AX) >> 8;
    uint16_t ax = board_register(machine, CPU_AX) & 0xFF;
    const struct geometry *disk = drive_asked_for(machine);
    enum status status = DONE;
    if (function == LAST_STATUS) {
        status = machine_peek(machine, BDA_DISK_STATUS);
    } else if (function != RESET && disk) {
        machine->changes.dos = true;
        status = serve(machine, disk, function, &ax);
    } else if (function != RESET) {
        board_notify(machine, MACHINE_NOTICE_NO_HARDWARE, machine_program_address(machine),
                     "the program wants a disk's sectors, which emu13 has only for the image that "
                     "it boots from; the call fails");
        status = NO_ANSWER;
    }
    board_set_register(machine, CPU_AX, status == DONE ? ax : status << 8);
    board_write(machine, BDA_DISK_STATUS, &(uint8_t){status}, 1);
}
