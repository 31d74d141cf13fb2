/* From the ROM's host calls to the services. */
#include "emu/machine/dos/services.h"

/* roms/bios/dos/dos.asm has the same numbers, and says what each takes and returns. */
enum host_call { CALL, PUT, PUT_RAW, GET, PEEK, GET_IN_LINE, SHOW, PUT_SOME };

static enum dos_status succeed(struct dos *dos)
{
    (void)dos;
    return DOS_OK;
}

/* As from a DOS with no network and no SHARE. */
static enum dos_status refuse(struct dos *dos)
{
    (void)dos;
    return DOS_BAD_FUNCTION;
}

/* What DOS 5 does with a number that it does not know. Programs probe for later ones this way. */
static enum dos_status ignore(struct dos *dos)
{
    return dos_answer_in_al(dos, 0);
}

/* The ROM serves calls 01h to 0Ch itself. */
static dos_service *const services[] = {
    [0x00] = dos_terminate,
    [0x0D] = succeed,
    [0x0E] = dos_select_drive,
    [0x0F] = dos_fcb_open,
    [0x10] = dos_fcb_close,
    [0x11] = dos_fcb_find,
    [0x12] = dos_fcb_find,
    [0x13] = dos_fcb_delete,
    [0x14] = dos_fcb_sequential,
    [0x15] = dos_fcb_sequential,
    [0x16] = dos_fcb_open,
    [0x17] = dos_fcb_rename,
    [0x18] = ignore,
    [0x19] = dos_get_drive,
    [0x1A] = dos_set_dta,
    [0x1B] = dos_drive_data,
    [0x1C] = dos_drive_data,
    [0x1D] = ignore,
    [0x1E] = ignore,
    [0x20] = ignore,
    [0x21] = dos_fcb_random,
    [0x22] = dos_fcb_random,
    [0x23] = dos_fcb_size,
    [0x24] = dos_fcb_set_random,
    [0x25] = dos_set_vector,
    [0x26] = dos_copy_psp,
    [0x27] = dos_fcb_random,
    [0x28] = dos_fcb_random,
    [0x29] = dos_parse_name,
    [0x2A] = dos_get_date,
    [0x2B] = dos_set_date,
    [0x2C] = dos_get_time,
    [0x2D] = dos_set_time,
    [0x2E] = dos_set_verify,
    [0x2F] = dos_get_dta,
    [0x30] = dos_version,
    [0x31] = dos_stay_resident,
    [0x33] = dos_settings,
    [0x34] = dos_busy_flag,
    [0x35] = dos_get_vector,
    [0x36] = dos_free_space,
    [0x37] = dos_switch_character,
    [0x38] = dos_country,
    [0x39] = dos_make_folder,
    [0x3A] = dos_remove_folder,
    [0x3B] = dos_change_folder,
    [0x3C] = dos_create,
    [0x3D] = dos_open,
    [0x3E] = dos_close,
    [0x3F] = dos_read_handle,
    [0x40] = dos_write_handle,
    [0x41] = dos_delete,
    [0x42] = dos_seek,
    [0x43] = dos_attributes,
    [0x44] = dos_control_device,
    [0x45] = dos_duplicate,
    [0x46] = dos_force_duplicate,
    [0x47] = dos_get_folder,
    [0x48] = dos_allocate_memory,
    [0x49] = dos_free_memory,
    [0x4A] = dos_resize_memory,
    [0x4B] = dos_execute,
    [0x4C] = dos_exit,
    [0x4D] = dos_child_exit,
    [0x4E] = dos_find_first,
    [0x4F] = dos_find_next,
    [0x50] = dos_set_psp,
    [0x51] = dos_get_psp,
    [0x52] = dos_lists,
    [0x54] = dos_get_verify,
    [0x55] = dos_copy_psp,
    [0x56] = dos_rename,
    [0x57] = dos_file_stamp,
    [0x58] = dos_memory_strategy,
    [0x59] = dos_extended_error,
    [0x5A] = dos_create_temporary,
    [0x5B] = dos_create_new,
    [0x5C] = refuse,
    [0x5E] = refuse,
    [0x5F] = refuse,
    [0x60] = dos_true_name,
    [0x61] = ignore,
    [0x62] = dos_get_psp,
    [0x63] = dos_double_bytes,
    [0x65] = dos_country_tables,
    [0x66] = dos_code_page,
    [0x67] = dos_set_handle_count,
    [0x68] = dos_commit,
    [0x6A] = dos_commit,
    [0x6B] = ignore,
    [0x6C] = dos_open_extended,
};

static enum dos_status lack(struct dos *dos)
{
    dos_host_warn(dos->host,
                  "the program uses the DOS call INT 21h with AX=%04Xh, which emu13 lacks, and is "
                  "told that it failed; docs/compatibility.md lists the calls",
                  dos->regs.ax);
    return DOS_BAD_FUNCTION;
}

static enum dos_status perform(struct dos *dos)
{
    uint8_t number = dos_high(dos->regs.ax);
    dos_service *service = number < G_N_ELEMENTS(services) ? services[number] : ignore;
    enum dos_status status = service ? service(dos) : DOS_LACKING;
    if (status == DOS_LACKING)
        status = lack(dos);
    if (status > DOS_OK)
        dos->regs.ax = dos->state.last_error = status;
    if (status >= DOS_OK || status == DOS_TO_ROM) {
        uint16_t at = dos->regs.sp + DOS_FRAME_FLAGS;
        uint8_t flags = dos_peek(dos, dos->regs.ss, at) & ~CPU_CF;
        dos_poke(dos, dos->regs.ss, at, flags | (status > DOS_OK ? CPU_CF : 0));
    }
    return status;
}

/* Returns true when the ROM has to wait. Calls that do little take no more than their code. */
static bool set_delay(struct dos *dos, enum dos_status status)
{
    uint32_t work = dos->state.owed_work + dos_host_take_work(dos->host);
    dos->state.owed_work = status == DOS_JUMPED ? work : 0;
    if (work >= DOS_REQUEST_WORK)
        dos_poke32(dos, DOS_DATA_SEGMENT, DOS_DATA_DELAY, work | 1); /* LOOP takes 0 for 65,536 */
    return work >= DOS_REQUEST_WORK;
}

static void answer_rom(struct dos *dos, bool served, bool delayed)
{
    uint32_t flags = cpu_flags(dos->board.cpu) & ~(uint32_t)(CPU_CF | CPU_ZF);
    cpu_set_flags(dos->board.cpu, flags | (served ? 0 : CPU_CF) | (delayed ? 0 : CPU_ZF));
}

static void serve_call(struct dos *dos)
{
    dos_load_frame(dos);
    /* Any call may be the last before a child runs, however that child is made. */
    if (dos_peek(dos, DOS_DATA_SEGMENT, DOS_DATA_BUSY))
        dos_poke_far(dos, dos->state.psp, PSP_STACK, (struct dos_far){dos->regs.sp, dos->regs.ss});
    dos_host_take_work(dos->host);
    enum dos_status status = perform(dos);
    bool delayed = set_delay(dos, status);
    if (dos->ended) { /* whoever looks now sees the program's registers, not the ROM's */
        dos->regs.sp += DOS_FRAME_RETURN;
        dos_store_registers(dos);
    } else if (status != DOS_JUMPED) {
        dos_store_frame(dos);
        answer_rom(dos, status != DOS_TO_ROM, delayed);
    }
}

static void serve_console(struct dos *dos, enum host_call call)
{
    uint8_t character = dos_low(dos->regs.ax), high = dos_high(dos->regs.ax);
    bool served = true;
    if (call == PUT)
        served = dos_console_put(dos, dos->regs.bx, &character, &high);
    else if (call == PUT_RAW)
        served = dos_console_put_raw(dos, dos->regs.bx, character);
    else if (call == GET)
        served = dos_console_get(dos, &character);
    else if (call == PEEK)
        served = dos_console_peek(dos, &character);
    else if (call == GET_IN_LINE)
        served = dos_console_get_in_line(dos, &character);
    else if (call == SHOW)
        dos->board.output(dos->board.context, DOS_STDOUT, &character, 1);
    dos->regs.ax = call == PUT_SOME ? dos_console_put_some(dos) : dos_word(high, character);
    dos_store_registers(dos);
    answer_rom(dos, served, false);
}

bool dos_serve(struct dos *dos, unsigned call)
{
    dos->ended = false;
    dos_load_registers(dos);
    if (call == CALL)
        serve_call(dos);
    else
        serve_console(dos, call);
    return !dos->ended;
}
