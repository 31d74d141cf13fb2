/* The calls of INT 21h that the host serves, by the file that has them, and what those files share.
 * Each takes and leaves the program's registers in `dos->regs`. */
#ifndef EMU_MACHINE_DOS_SERVICES_H
#define EMU_MACHINE_DOS_SERVICES_H

#include "emu/machine/dos/kernel.h"

typedef enum dos_status dos_service(struct dos *dos);

/* ---- arena.c: memory control blocks ---- */

dos_service dos_allocate_memory, dos_free_memory, dos_resize_memory, dos_memory_strategy;

enum { DOS_FIRST_ENVIRONMENT = DOS_PSP_SEGMENT - 10 };

/* Lays out the shell's block, and free memory from DOS_FIRST_ENVIRONMENT on. */
void dos_arena_init(struct dos *dos);
/* With DOS_NO_MEMORY, `*size` becomes the most that would do. Sizes are in paragraphs. */
enum dos_status dos_arena_allocate(struct dos *dos, uint16_t *size, uint16_t *segment);
enum dos_status dos_arena_resize(struct dos *dos, uint16_t segment, uint16_t *size);
/* An `owner` of 0 frees the block. */
void dos_arena_give(struct dos *dos, uint16_t segment, uint16_t owner, const char *name);
void dos_arena_free_all(struct dos *dos, uint16_t owner);

/* ---- clock.c: date and time ---- */

dos_service dos_get_date, dos_set_date, dos_get_time, dos_set_time;

/* Days since 1 January 1980, or -1 for what is no date of DOS. */
int32_t dos_day_of(int year, int month, int day);
/* Settles which file takes the writes to the boot image. */
void dos_image_open(struct dos *dos);

struct dos_stamp dos_stamp_now(struct dos *dos);

/* ---- console.c: standard input, and devices ---- */

/* These three return false when the ROM has to ask the keyboard instead. */
bool dos_console_peek(struct dos *dos, uint8_t *character);
bool dos_console_get(struct dos *dos, uint8_t *character);
/* The same, but a line ends in one CR, whether the input has CR, LF, both or just ends. */
bool dos_console_get_in_line(struct dos *dos, uint8_t *character);
/* These two return false when the ROM has to show the character on the screen too. */
bool dos_console_put_raw(struct dos *dos, uint16_t handle, uint8_t character);
/* Keeps count of the column, and turns a tab into so many `times` a space. */
bool dos_console_put(struct dos *dos, uint16_t handle, uint8_t *character, uint8_t *times);
/* Writes the next piece of call 40h's text to the console, and returns its length. */
uint16_t dos_console_put_some(struct dos *dos);

/* Call 3Fh on a device. */
enum dos_status dos_device_read(struct dos *dos, const struct dos_open_file *file);
bool dos_device_is_redirected(const struct dos *dos, const struct dos_open_file *file);

/* ---- country.c ---- */

dos_service dos_country, dos_country_tables, dos_code_page, dos_double_bytes;

/* ---- fcb.c: file control blocks ---- */

dos_service dos_fcb_open, dos_fcb_close, dos_fcb_find, dos_fcb_delete, dos_fcb_rename,
    dos_fcb_sequential, dos_fcb_random, dos_fcb_size, dos_fcb_set_random;

/* ---- files.c: calls on the data of a handle ---- */

dos_service dos_read_handle, dos_write_handle, dos_seek, dos_control_device, dos_file_stamp,
    dos_commit;

/* `*size` is what is wanted, and then what was done. */
enum dos_status dos_file_read(struct dos *dos, struct dos_open_file *file, void *bytes,
                              uint32_t *size);
/* DOS_TO_ROM is success, with the bytes still to be shown on the screen. */
enum dos_status dos_file_write(struct dos *dos, struct dos_open_file *file, const void *bytes,
                               uint32_t *size);
uint32_t dos_file_size(struct dos *dos, const char *path);
/* Gives the file the date that the program has chosen for it, if any. */
void dos_file_commit(struct dos *dos, const struct dos_open_file *file);

/* ---- folders.c: calls on names ---- */

dos_service dos_make_folder, dos_remove_folder, dos_change_folder, dos_get_folder, dos_delete,
    dos_rename, dos_attributes, dos_true_name, dos_parse_name;

/* ---- handles.c: opening and closing ---- */

dos_service dos_create, dos_create_new, dos_create_temporary, dos_open, dos_open_extended,
    dos_close, dos_duplicate, dos_force_duplicate, dos_set_handle_count;

enum dos_open_mode {
    DOS_MODE_READ = 0,
    DOS_MODE_WRITE = 1,
    DOS_MODE_BOTH = 2,
    DOS_MODE_ACCESS = 0x07,
    DOS_MODE_PRIVATE = 0x80, /* children do not inherit it */
};

/* DX of call 6Ch, and what it returns in CX. */
enum dos_action { DOS_IF_THERE_OPEN = 0x01, DOS_IF_THERE_EMPTY = 0x02, DOS_IF_ABSENT_MAKE = 0x10 };
enum dos_outcome { DOS_OPENED = 1, DOS_MADE, DOS_EMPTIED };

struct dos_opening {
    uint8_t mode, attributes;
    unsigned actions;
    enum dos_outcome outcome;
    struct dos_stamp stamp;
};

/* Finds, makes or empties a file on the drive. */
enum dos_status dos_prepare_file(struct dos *dos, const char *path, struct dos_opening *opening);
/* NULL unless the current program has it open. */
struct dos_open_file *dos_file_of(struct dos *dos, uint16_t handle);
/* Opens the five standard handles for the current program, which has none. */
void dos_handles_init(struct dos *dos);
enum dos_heritage {
    DOS_NO_HANDLES,
    DOS_INHERITED, /* those that are not private, each with one more user */
    DOS_COPIED,    /* all, and uncounted, as call 26h leaves them */
};

/* Gives the PSP a table of its own, from the current program's. */
void dos_handles_make(struct dos *dos, uint16_t psp, enum dos_heritage heritage);
void dos_handles_close_all(struct dos *dos);

/* ---- process.c: starting and ending programs ---- */

dos_service dos_execute, dos_terminate, dos_exit, dos_stay_resident, dos_child_exit, dos_copy_psp;

void dos_start_first_program(struct dos *dos);
/* Where the image goes in a block of memory that starts with the PSP. */
uint16_t dos_image_segment(const struct dos_program *program, uint16_t psp, uint16_t size);

/* ---- search.c ---- */

dos_service dos_find_first, dos_find_next;

/* An index of the state's `searched`, for structures that have no room for a path. */
uint8_t dos_number_folder(struct dos *dos, const char *folder);
/* Moves `entry` on to the next name that matches, of those that the `wanted` attributes admit. */
enum dos_status dos_next_entry(struct dos *dos, const char *folder,
                               const struct dos_padded *pattern, uint8_t wanted,
                               struct dos_entry *entry);

/* ---- system.c: vectors, settings and facts ---- */

dos_service dos_set_vector, dos_get_vector, dos_set_dta, dos_get_dta, dos_version, dos_settings,
    dos_select_drive, dos_get_drive, dos_drive_data, dos_free_space, dos_set_verify, dos_get_verify,
    dos_set_psp, dos_get_psp, dos_busy_flag, dos_lists, dos_switch_character, dos_extended_error;

#endif
