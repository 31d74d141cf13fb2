/* The calls of DOS 1, on file control blocks, which programs from Turbo Pascal 1 and 2 use.
 * Programs copy blocks and forget to close them, so a block holds all that there is to know of its
 * file. */
#include <string.h>

#include "emu/machine/dos/services.h"

enum field {
    FCB_NAME = 0x01,
    FCB_BLOCK = 0x0C,
    FCB_LAST_FOUND = 0x0C, /* in a search */
    FCB_RECORD_SIZE = 0x0E,
    FCB_FILE_SIZE = 0x10,
    FCB_NEW_NAME = 0x11, /* in a rename */
    FCB_DATE = 0x14,
    FCB_TIME = 0x16,
    FCB_FOLDER = 0x1F, /* from dos_number_folder() */
    FCB_RECORD = 0x20,
    FCB_RANDOM = 0x21,
};

/* A search gives a drive and then a directory entry. */
enum { ENTRY_ATTRIBUTES = 0x0C, ENTRY_TIME = 0x17, ENTRY_DATE = 0x19, ENTRY_FILE_SIZE = 0x1D };
enum { ENTRY_SIZE = 0x21, EXTENDED = 0xFF, EXTENSION_SIZE = 7 };
enum { BLOCK_RECORDS = 128, DEFAULT_RECORD_SIZE = 128, LONG_RECORD = 64 };
enum { SUCCEEDED, NOTHING_DONE, AREA_TOO_SMALL, PART_OF_RECORD, FAILED = 0xFF };

enum call {
    FIND_FIRST = 0x11,
    WRITE_NEXT = 0x15,
    CREATE = 0x16,
    WRITE_RANDOM = 0x22,
    READ_BLOCK = 0x27,
    WRITE_BLOCK = 0x28,
};

struct fcb {
    uint16_t segment, offset;
    bool extended;
    uint8_t attributes;
    struct dos_fcb_name name;
};

static struct fcb fcb_at_ds_dx(const struct dos *dos)
{
    struct fcb fcb = {.segment = dos->regs.ds, .offset = dos->regs.dx};
    fcb.extended = dos_peek(dos, fcb.segment, fcb.offset) == EXTENDED;
    if (fcb.extended) {
        fcb.offset += EXTENSION_SIZE;
        fcb.attributes = dos_peek(dos, fcb.segment, fcb.offset - 1);
    }
    dos_read(dos, dos_linear(fcb.segment, fcb.offset), &fcb.name, sizeof fcb.name);
    for (size_t i = 0; i < DOS_PADDED_SIZE; i++)
        fcb.name.name.text[i] = g_ascii_toupper(fcb.name.name.text[i]);
    return fcb;
}

static enum dos_status finish(struct dos *dos, bool succeeded)
{
    return dos_answer_in_al(dos, succeeded ? SUCCEEDED : FAILED);
}

static bool path_in(const char *folder, const struct dos_padded *padded, struct dos_path *path)
{
    struct dos_name name = dos_name_unpad(padded);
    return dos_name_is_legal(name.text) && !dos_path_resolve(folder, name.text, path);
}

static bool find_after(struct dos *dos, const struct fcb *fcb, struct dos_entry *entry)
{
    return dos_drive_exists(fcb->name.drive) &&
           !dos_next_entry(dos, dos->state.folder, &fcb->name.name, fcb->attributes, entry);
}

static uint16_t record_size(const struct dos *dos, const struct fcb *fcb)
{
    uint16_t size = dos_peek16(dos, fcb->segment, fcb->offset + FCB_RECORD_SIZE);
    return size ? size : DEFAULT_RECORD_SIZE;
}

static uint32_t next_record(const struct dos *dos, const struct fcb *fcb)
{
    return dos_peek16(dos, fcb->segment, fcb->offset + FCB_BLOCK) * (uint32_t)BLOCK_RECORDS +
           dos_peek(dos, fcb->segment, fcb->offset + FCB_RECORD);
}

static void set_next_record(struct dos *dos, const struct fcb *fcb, uint32_t record)
{
    dos_poke16(dos, fcb->segment, fcb->offset + FCB_BLOCK, (uint16_t)(record / BLOCK_RECORDS));
    dos_poke(dos, fcb->segment, fcb->offset + FCB_RECORD, record % BLOCK_RECORDS);
}

/* With long records the field has only three bytes, and the fourth is the program's. */
static uint32_t random_mask(const struct dos *dos, const struct fcb *fcb)
{
    return record_size(dos, fcb) < LONG_RECORD ? UINT32_MAX : UINT32_MAX >> 8;
}

static void set_random_record(struct dos *dos, const struct fcb *fcb, uint32_t record)
{
    uint32_t mask = random_mask(dos, fcb);
    uint32_t old = dos_peek32(dos, fcb->segment, fcb->offset + FCB_RANDOM);
    dos_poke32(dos, fcb->segment, fcb->offset + FCB_RANDOM, (old & ~mask) | (record & mask));
}

enum dos_status dos_fcb_open(struct dos *dos)
{
    struct fcb fcb = fcb_at_ds_dx(dos);
    struct dos_path path;
    struct dos_opening opening = {.actions = dos_high(dos->regs.ax) == CREATE
                                                 ? DOS_IF_THERE_EMPTY | DOS_IF_ABSENT_MAKE
                                                 : DOS_IF_THERE_OPEN};
    if (!dos_drive_exists(fcb.name.drive) || !path_in(dos->state.folder, &fcb.name.name, &path) ||
        dos_path_device(path.text) || dos_prepare_file(dos, path.text, &opening))
        return finish(dos, false);
    dos_poke(dos, fcb.segment, fcb.offset, DOS_DRIVE_C);
    dos_poke16(dos, fcb.segment, fcb.offset + FCB_BLOCK, 0);
    dos_poke16(dos, fcb.segment, fcb.offset + FCB_RECORD_SIZE, DEFAULT_RECORD_SIZE);
    dos_poke32(dos, fcb.segment, fcb.offset + FCB_FILE_SIZE, dos_file_size(dos, path.text));
    dos_poke16(dos, fcb.segment, fcb.offset + FCB_DATE, opening.stamp.date);
    dos_poke16(dos, fcb.segment, fcb.offset + FCB_TIME, opening.stamp.time);
    dos_poke(dos, fcb.segment, fcb.offset + FCB_FOLDER, dos_number_folder(dos, dos->state.folder));
    return finish(dos, true);
}

/* Every write has reached the host already. */
enum dos_status dos_fcb_close(struct dos *dos)
{
    return finish(dos, dos_drive_exists(fcb_at_ds_dx(dos).name.drive));
}

enum dos_status dos_fcb_find(struct dos *dos)
{
    struct fcb fcb = fcb_at_ds_dx(dos);
    struct dos_entry entry = {0};
    uint32_t last_found = dos_linear(fcb.segment, fcb.offset + FCB_LAST_FOUND);
    if (dos_high(dos->regs.ax) != FIND_FIRST)
        dos_read(dos, last_found, entry.name.text, DOS_NAME_SIZE - 1);
    if (!find_after(dos, &fcb, &entry))
        return finish(dos, false);
    dos_write(dos, last_found, entry.name.text, DOS_NAME_SIZE - 1);
    uint16_t segment = dos->state.dta_segment, at = dos->state.dta_offset;
    const uint8_t extension[EXTENSION_SIZE] = {EXTENDED, [EXTENSION_SIZE - 1] = fcb.attributes};
    if (fcb.extended) {
        dos_write(dos, dos_linear(segment, at), extension, sizeof extension);
        at += EXTENSION_SIZE;
    }
    uint8_t found[ENTRY_SIZE] = {DOS_DRIVE_C, [ENTRY_ATTRIBUTES] = entry.attributes};
    memcpy(found + FCB_NAME, dos_name_pad(entry.name.text).text, DOS_PADDED_SIZE);
    dos_write(dos, dos_linear(segment, at), found, sizeof found);
    dos_poke16(dos, segment, at + ENTRY_TIME, entry.stamp.time);
    dos_poke16(dos, segment, at + ENTRY_DATE, entry.stamp.date);
    dos_poke32(dos, segment, at + ENTRY_FILE_SIZE, entry.size);
    return finish(dos, true);
}

/* Deletes the files that match, or with `to` renames them, keeping the letters where it has `?`. */
static enum dos_status change_matches(struct dos *dos, const struct fcb *fcb,
                                      const struct dos_padded *to)
{
    g_autoptr(GArray) names = g_array_new(FALSE, FALSE, sizeof(struct dos_padded));
    for (struct dos_entry entry = {0}; find_after(dos, fcb, &entry);)
        g_array_append_vals(names, dos_name_pad(entry.name.text).text, 1);
    bool any = false;
    for (guint i = 0; i < names->len; i++) {
        struct dos_padded name = g_array_index(names, struct dos_padded, i), renamed = name;
        for (size_t j = 0; to && j < DOS_PADDED_SIZE; j++)
            renamed.text[j] = to->text[j] == '?' ? name.text[j] : to->text[j];
        struct dos_path path, other;
        struct dos_request request = {.operation = to ? DOS_HOST_RENAME : DOS_HOST_REMOVE,
                                      .path = path.text,
                                      .other = other.text};
        if (path_in(dos->state.folder, &name, &path) &&
            path_in(dos->state.folder, &renamed, &other))
            any |= !dos_ask(dos, request)->status;
    }
    return finish(dos, any);
}

enum dos_status dos_fcb_delete(struct dos *dos)
{
    struct fcb fcb = fcb_at_ds_dx(dos);
    return change_matches(dos, &fcb, NULL);
}

enum dos_status dos_fcb_rename(struct dos *dos)
{
    struct fcb fcb = fcb_at_ds_dx(dos);
    struct dos_padded to;
    dos_read(dos, dos_linear(fcb.segment, fcb.offset + FCB_NEW_NAME), &to, sizeof to);
    return change_matches(dos, &fcb, &to);
}

/* Moves `count` records to or from the transfer area, sets AL, and returns how many it moved. */
static uint16_t transfer(struct dos *dos, const struct fcb *fcb, bool write, uint32_t record,
                         uint16_t count)
{
    uint32_t each = record_size(dos, fcb), wanted = count * each, size = wanted;
    struct dos_open_file file = {.mode = DOS_MODE_BOTH, .position = record * each};
    uint8_t folder = dos_peek(dos, fcb->segment, fcb->offset + FCB_FOLDER) % DOS_MAX_SEARCHES;
    struct dos_path path;
    bool fits = dos->state.dta_offset + wanted <= DOS_SEGMENT_SIZE;
    if (!fits || !path_in(dos->state.searched[folder], &fcb->name.name, &path)) {
        dos_set_al(dos, fits ? NOTHING_DONE : AREA_TOO_SMALL);
        return 0;
    }
    g_strlcpy(file.path, path.text, sizeof file.path);
    g_autofree uint8_t *bytes = g_malloc0(wanted + 1);
    if (write) {
        dos_read(dos, dos_transfer_area(dos), bytes, size);
        dos_file_write(dos, &file, bytes, &size);
        dos_poke32(dos, fcb->segment, fcb->offset + FCB_FILE_SIZE, dos_file_size(dos, file.path));
    } else {
        dos_file_read(dos, &file, bytes, &size);
    }
    uint32_t moved = (size + each - 1) / each;
    if (!write)
        dos_write(dos, dos_transfer_area(dos), bytes, moved * each);
    bool part = !write && size % each;
    dos_set_al(dos, size == wanted ? SUCCEEDED : part ? PART_OF_RECORD : NOTHING_DONE);
    return (uint16_t)moved;
}

enum dos_status dos_fcb_sequential(struct dos *dos)
{
    struct fcb fcb = fcb_at_ds_dx(dos);
    uint32_t record = next_record(dos, &fcb);
    record += transfer(dos, &fcb, dos_high(dos->regs.ax) == WRITE_NEXT, record, 1);
    set_next_record(dos, &fcb, record);
    return DOS_DONE;
}

enum dos_status dos_fcb_random(struct dos *dos)
{
    struct fcb fcb = fcb_at_ds_dx(dos);
    uint8_t call = dos_high(dos->regs.ax);
    bool block = call == READ_BLOCK || call == WRITE_BLOCK;
    uint32_t record =
        dos_peek32(dos, fcb.segment, fcb.offset + FCB_RANDOM) & random_mask(dos, &fcb);
    uint16_t moved = transfer(dos, &fcb, call == WRITE_RANDOM || call == WRITE_BLOCK, record,
                              block ? dos->regs.cx : 1);
    if (block) {
        dos->regs.cx = moved;
        record += moved;
        set_random_record(dos, &fcb, record);
    }
    set_next_record(dos, &fcb, record);
    return DOS_DONE;
}

enum dos_status dos_fcb_size(struct dos *dos)
{
    struct fcb fcb = fcb_at_ds_dx(dos);
    struct dos_entry entry = {0};
    bool found = find_after(dos, &fcb, &entry);
    uint64_t each = record_size(dos, &fcb);
    if (found)
        set_random_record(dos, &fcb, (uint32_t)((entry.size + each - 1) / each));
    return finish(dos, found);
}

enum dos_status dos_fcb_set_random(struct dos *dos)
{
    struct fcb fcb = fcb_at_ds_dx(dos);
    set_random_record(dos, &fcb, next_record(dos, &fcb));
    return DOS_DONE;
}
