/* Handles. A program's table of them is in guest memory, where it may edit or replace it. */
#include <string.h>

#include "emu/machine/dos/services.h"

enum { UNUSED = 0xFF, PSP_TABLE_SIZE = 20, MAX_HANDLES = 255 };

static uint16_t handle_count(const struct dos *dos)
{
    return MIN(dos_peek16(dos, dos->state.psp, PSP_HANDLE_COUNT), MAX_HANDLES);
}

static uint8_t table_get(const struct dos *dos, uint16_t handle)
{
    struct dos_far table = dos_peek_far(dos, dos->state.psp, PSP_HANDLE_TABLE);
    return handle < handle_count(dos) ? dos_peek(dos, table.segment, table.offset + handle)
                                      : UNUSED;
}

static void table_set(struct dos *dos, uint16_t handle, uint8_t index)
{
    struct dos_far table = dos_peek_far(dos, dos->state.psp, PSP_HANDLE_TABLE);
    dos_poke(dos, table.segment, table.offset + handle, index);
}

struct dos_open_file *dos_file_of(struct dos *dos, uint16_t handle)
{
    uint8_t index = table_get(dos, handle);
    return index < DOS_MAX_OPEN_FILES && dos->state.files[index].users ? &dos->state.files[index]
                                                                       : NULL;
}

/* Counts one more user of the file, and returns what a table holds for it. */
static uint8_t share(struct dos *dos, struct dos_open_file *file)
{
    file->users++;
    return (uint8_t)(file - dos->state.files);
}

static enum dos_status find_free_handle(const struct dos *dos, uint16_t *handle)
{
    for (*handle = 0; *handle < handle_count(dos); ++*handle) {
        if (table_get(dos, *handle) == UNUSED)
            return DOS_OK;
    }
    return DOS_TOO_MANY_FILES;
}

static struct dos_open_file *find_free_file(struct dos *dos)
{
    for (size_t i = 0; i < DOS_MAX_OPEN_FILES; i++) {
        if (!dos->state.files[i].users)
            return &dos->state.files[i];
    }
    return NULL;
}

static enum dos_status close_handle(struct dos *dos, uint16_t handle)
{
    struct dos_open_file *file = dos_file_of(dos, handle);
    if (!file)
        return DOS_BAD_HANDLE;
    dos_file_commit(dos, file);
    file->users--;
    table_set(dos, handle, UNUSED);
    return DOS_OK;
}

void dos_handles_init(struct dos *dos)
{
    static const struct dos_open_file standard[] = {
        {.device = DOS_DEVICE_INPUT},
        {.device = DOS_DEVICE_OUTPUT},
        {.device = DOS_DEVICE_ERRORS},
        {.device = DOS_DEVICE_PORT, .path = "AUX"},
        {.device = DOS_DEVICE_PORT, .path = "PRN"},
    };
    for (size_t handle = 0; handle < G_N_ELEMENTS(standard); handle++) {
        struct dos_open_file *file = &dos->state.files[handle];
        *file = standard[handle];
        file->mode = DOS_MODE_BOTH;
        table_set(dos, (uint16_t)handle, share(dos, file));
    }
}

void dos_handles_make(struct dos *dos, uint16_t psp, enum dos_heritage heritage)
{
    for (unsigned handle = 0; handle < PSP_TABLE_SIZE; handle++) {
        struct dos_open_file *file = heritage == DOS_INHERITED ? dos_file_of(dos, handle) : NULL;
        uint8_t index = heritage == DOS_COPIED ? table_get(dos, handle) : UNUSED;
        if (file && !(file->mode & DOS_MODE_PRIVATE))
            index = share(dos, file);
        dos_poke(dos, psp, PSP_HANDLES + handle, index);
    }
    dos_poke16(dos, psp, PSP_HANDLE_COUNT, PSP_TABLE_SIZE);
    dos_poke_far(dos, psp, PSP_HANDLE_TABLE, (struct dos_far){PSP_HANDLES, psp});
}

void dos_handles_close_all(struct dos *dos)
{
    for (uint16_t handle = 0; handle < handle_count(dos); handle++)
        close_handle(dos, handle);
}

enum dos_status dos_prepare_file(struct dos *dos, const char *path, struct dos_opening *opening)
{
    opening->stamp = dos_stamp_now(dos);
    struct dos_request request = {
        .operation = DOS_HOST_STAT, .path = path, .stamp = opening->stamp};
    const struct dos_reply *reply = dos_ask(dos, request);
    if (reply->status == DOS_FILE_NOT_FOUND && opening->actions & DOS_IF_ABSENT_MAKE) {
        opening->outcome = DOS_MADE;
        request.operation = DOS_HOST_MAKE;
        request.attributes = opening->attributes | DOS_ARCHIVE;
        return opening->attributes & (DOS_FOLDER | DOS_VOLUME) ? DOS_ACCESS_DENIED
                                                               : dos_ask(dos, request)->status;
    }
    if (reply->status)
        return reply->status;
    if (!(opening->actions & (DOS_IF_THERE_OPEN | DOS_IF_THERE_EMPTY)))
        return DOS_FILE_EXISTS;
    bool changes = opening->actions & DOS_IF_THERE_EMPTY || opening->mode & DOS_MODE_ACCESS;
    if (reply->entry.attributes & (DOS_FOLDER | (changes ? DOS_READ_ONLY : 0)))
        return DOS_ACCESS_DENIED;
    if (opening->actions & DOS_IF_THERE_OPEN) {
        opening->stamp = reply->entry.stamp;
        return DOS_OK;
    }
    opening->outcome = DOS_EMPTIED;
    request.operation = DOS_HOST_RESIZE;
    return dos_ask(dos, request)->status;
}

static enum dos_status open_path(struct dos *dos, uint32_t name, struct dos_opening *opening)
{
    struct dos_path path;
    uint16_t handle;
    struct dos_open_file *file = find_free_file(dos);
    if ((opening->mode & DOS_MODE_ACCESS) > DOS_MODE_BOTH)
        return DOS_BAD_ACCESS;
    if (!file || find_free_handle(dos, &handle))
        return DOS_TOO_MANY_FILES;
    if (dos_read_path(dos, name, &path))
        return DOS_PATH_NOT_FOUND;
    enum dos_device device = dos_path_device(path.text);

    opening->outcome = DOS_OPENED;
    enum dos_status status = device ? DOS_OK : dos_prepare_file(dos, path.text, opening);
    if (status)
        return status;
    *file =
        (struct dos_open_file){.device = device, .mode = opening->mode, .stamp = opening->stamp};
    g_strlcpy(file->path, path.text, sizeof file->path);
    table_set(dos, handle, share(dos, file));
    dos->regs.ax = handle;
    return DOS_OK;
}

static enum dos_status create(struct dos *dos, unsigned if_there)
{
    struct dos_opening opening = {.mode = DOS_MODE_BOTH,
                                  .attributes = dos_low(dos->regs.cx),
                                  .actions = DOS_IF_ABSENT_MAKE | if_there};
    return open_path(dos, dos_ds_dx(dos), &opening);
}

enum dos_status dos_create(struct dos *dos)
{
    return create(dos, DOS_IF_THERE_EMPTY);
}

enum dos_status dos_create_new(struct dos *dos)
{
    return create(dos, 0);
}

enum dos_status dos_create_temporary(struct dos *dos)
{
    char folder[DOS_PATH_SIZE] = {0};
    dos_read(dos, dos_ds_dx(dos), folder, sizeof folder - 1);
    uint32_t length = (uint32_t)strlen(folder);
    const char *separator = length && !strchr("\\/:", folder[length - 1]) ? "\\" : "";
    enum dos_status status = DOS_FILE_EXISTS;
    for (unsigned i = 0; i < DOS_MAX_NEW_FILES && status == DOS_FILE_EXISTS; i++) {
        g_autofree char *name = g_strdup_printf("%sTMP%05u", separator, i);
        dos_write(dos, dos_ds_dx(dos) + length, name, (uint32_t)strlen(name) + 1);
        status = dos_create_new(dos);
    }
    return status;
}

enum dos_status dos_open(struct dos *dos)
{
    struct dos_opening opening = {.mode = dos_low(dos->regs.ax), .actions = DOS_IF_THERE_OPEN};
    return open_path(dos, dos_ds_dx(dos), &opening);
}

enum dos_status dos_open_extended(struct dos *dos)
{
    struct dos_opening opening = {.mode = dos_low(dos->regs.bx),
                                  .attributes = dos_low(dos->regs.cx),
                                  .actions = dos->regs.dx};
    enum dos_status status = open_path(dos, dos_linear(dos->regs.ds, dos->regs.si), &opening);
    if (!status)
        dos->regs.cx = opening.outcome;
    return status;
}

enum dos_status dos_close(struct dos *dos)
{
    return close_handle(dos, dos->regs.bx);
}

enum dos_status dos_duplicate(struct dos *dos)
{
    struct dos_open_file *file = dos_file_of(dos, dos->regs.bx);
    enum dos_status status = file ? find_free_handle(dos, &dos->regs.ax) : DOS_BAD_HANDLE;
    if (!status)
        table_set(dos, dos->regs.ax, share(dos, file));
    return status;
}

enum dos_status dos_force_duplicate(struct dos *dos)
{
    struct dos_open_file *file = dos_file_of(dos, dos->regs.bx);
    if (!file || dos->regs.cx >= handle_count(dos))
        return DOS_BAD_HANDLE;
    uint8_t index = share(dos, file);
    close_handle(dos, dos->regs.cx);
    table_set(dos, dos->regs.cx, index);
    return DOS_OK;
}

enum dos_status dos_set_handle_count(struct dos *dos)
{
    uint16_t count = MIN(dos->regs.bx, MAX_HANDLES);
    if (count <= handle_count(dos))
        return DOS_OK;
    uint16_t size = (uint16_t)dos_paragraphs(count), segment;
    enum dos_status status = dos_arena_allocate(dos, &size, &segment);
    if (status)
        return status;
    for (uint16_t handle = 0; handle < count; handle++)
        dos_poke(dos, segment, handle, table_get(dos, handle));
    dos_poke16(dos, dos->state.psp, PSP_HANDLE_COUNT, count);
    dos_poke_far(dos, dos->state.psp, PSP_HANDLE_TABLE, (struct dos_far){0, segment});
    return DOS_OK;
}
