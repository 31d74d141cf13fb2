/* Vectors, settings, and facts about this DOS and its one drive. */
#include "emu/machine/dos/services.h"

enum { VECTOR_SIZE = 4, LAST_DRIVE = 5, FAILED = 0xFF };
enum { SECTOR_SIZE = 512, CLUSTER_SECTORS = 32, CLUSTER_SIZE = SECTOR_SIZE * CLUSTER_SECTORS };
enum { FREE_CLUSTERS = DOS_MAX_GROWTH / CLUSTER_SIZE, CLUSTERS = 2 * FREE_CLUSTERS };
enum { GET_BREAK, SET_BREAK, SWAP_BREAK, BOOT_DRIVE = 5, TRUE_VERSION };
enum { CALL_DEFAULT_DRIVE_DATA = 0x1B };

static enum dos_status point_es_bx(struct dos *dos, struct dos_far far)
{
    dos->regs.es = far.segment;
    dos->regs.bx = far.offset;
    return DOS_DONE;
}

enum dos_status dos_set_vector(struct dos *dos)
{
    dos_poke_far(dos, 0, dos_low(dos->regs.ax) * VECTOR_SIZE,
                 (struct dos_far){dos->regs.dx, dos->regs.ds});
    return DOS_DONE;
}

enum dos_status dos_get_vector(struct dos *dos)
{
    return point_es_bx(dos, dos_peek_far(dos, 0, dos_low(dos->regs.ax) * VECTOR_SIZE));
}

enum dos_status dos_set_dta(struct dos *dos)
{
    dos->state.dta_segment = dos->regs.ds;
    dos->state.dta_offset = dos->regs.dx;
    return DOS_DONE;
}

enum dos_status dos_get_dta(struct dos *dos)
{
    return point_es_bx(dos, (struct dos_far){dos->state.dta_offset, dos->state.dta_segment});
}

enum dos_status dos_busy_flag(struct dos *dos)
{
    return point_es_bx(dos, (struct dos_far){DOS_DATA_BUSY, DOS_DATA_SEGMENT});
}

enum dos_status dos_lists(struct dos *dos)
{
    return point_es_bx(dos, (struct dos_far){DOS_DATA_LISTS, DOS_DATA_SEGMENT});
}

enum dos_status dos_version(struct dos *dos)
{
    dos->regs.bx = dos_low(dos->regs.ax) == 1 ? 0 : 0xFF00; /* not in ROM, or Microsoft's number */
    dos->regs.cx = 0;
    dos->regs.ax = DOS_VERSION;
    return DOS_DONE;
}

enum dos_status dos_settings(struct dos *dos)
{
    uint8_t call = dos_low(dos->regs.ax),
            answer = dos_peek(dos, DOS_DATA_SEGMENT, DOS_DATA_BREAK_ON);
    if (call == SET_BREAK || call == SWAP_BREAK)
        dos_poke(dos, DOS_DATA_SEGMENT, DOS_DATA_BREAK_ON, dos->regs.dx & 1);
    if (call == GET_BREAK || call == SWAP_BREAK || call == BOOT_DRIVE) {
        dos->regs.dx = dos_word(dos_high(dos->regs.dx), call == BOOT_DRIVE ? DOS_DRIVE_C : answer);
    } else if (call == TRUE_VERSION) {
        dos->regs.bx = DOS_VERSION;
        dos->regs.dx = 0;
    } else if (call != SET_BREAK) {
        dos_set_al(dos, FAILED);
    }
    return DOS_DONE;
}

enum dos_status dos_select_drive(struct dos *dos)
{
    return dos_answer_in_al(dos, LAST_DRIVE);
}

enum dos_status dos_get_drive(struct dos *dos)
{
    return dos_answer_in_al(dos, DOS_DRIVE_C - 1);
}

enum dos_status dos_drive_data(struct dos *dos)
{
    if (dos_high(dos->regs.ax) != CALL_DEFAULT_DRIVE_DATA &&
        !dos_drive_exists(dos_low(dos->regs.dx)))
        return dos_answer_in_al(dos, FAILED);
    dos->regs.cx = SECTOR_SIZE;
    dos->regs.dx = CLUSTERS;
    dos->regs.ds = DOS_DATA_SEGMENT;
    dos->regs.bx = DOS_DATA_MEDIA;
    return dos_answer_in_al(dos, CLUSTER_SECTORS);
}

/* The same in every run, whatever the host has. */
enum dos_status dos_free_space(struct dos *dos)
{
    dos->regs.ax = dos_drive_exists(dos_low(dos->regs.dx)) ? CLUSTER_SECTORS : UINT16_MAX;
    dos->regs.bx = FREE_CLUSTERS;
    dos->regs.cx = SECTOR_SIZE;
    dos->regs.dx = CLUSTERS;
    return DOS_DONE;
}

enum dos_status dos_set_verify(struct dos *dos)
{
    dos->state.verify = dos->regs.ax & 1;
    return DOS_DONE;
}

enum dos_status dos_get_verify(struct dos *dos)
{
    return dos_answer_in_al(dos, dos->state.verify);
}

enum dos_status dos_set_psp(struct dos *dos)
{
    dos->state.psp = dos->regs.bx;
    return DOS_DONE;
}

enum dos_status dos_get_psp(struct dos *dos)
{
    dos->regs.bx = dos->state.psp;
    return DOS_DONE;
}

enum dos_status dos_switch_character(struct dos *dos)
{
    if (dos_low(dos->regs.ax))
        return dos_answer_in_al(dos, FAILED);
    dos->regs.dx = dos_word(dos_high(dos->regs.dx), '/');
    return dos_answer_in_al(dos, 0);
}

enum dos_status dos_extended_error(struct dos *dos)
{
    enum { OUT_OF_RESOURCE = 1, AUTHORISATION = 3, APPLICATION = 7, NOT_FOUND = 8, EXISTS = 12 };
    enum { ASK_USER = 3, ABORT = 4, ON_DISK = 2 };
    static const uint8_t classes[] = {
        [DOS_FILE_NOT_FOUND] = NOT_FOUND,       [DOS_PATH_NOT_FOUND] = NOT_FOUND,
        [DOS_TOO_MANY_FILES] = OUT_OF_RESOURCE, [DOS_ACCESS_DENIED] = AUTHORISATION,
        [DOS_NO_MEMORY] = OUT_OF_RESOURCE,      [DOS_BAD_DRIVE] = NOT_FOUND,
        [DOS_NO_MORE_FILES] = NOT_FOUND,        [DOS_FILE_EXISTS] = EXISTS,
    };
    uint8_t class = classes[dos->state.last_error];
    dos->regs.ax = dos->state.last_error;
    dos->regs.bx =
        dos_word(class ? class : APPLICATION, class > OUT_OF_RESOURCE ? ASK_USER : ABORT);
    dos->regs.cx = dos_word(ON_DISK, dos->regs.cx);
    return DOS_DONE;
}
