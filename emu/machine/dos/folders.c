/* Calls that take a name and open nothing. */
#include <string.h>

#include "emu/machine/dos/services.h"

enum { FOLDER_BUFFER_SIZE = 64, GET_ATTRIBUTES = 0, SET_ATTRIBUTES = 1 };
enum { PARSED_WILDCARD = 0x01, PARSED_BAD_DRIVE = 0xFF };

/* Makes a request about the path at DS:DX. */
static enum dos_status ask_about(struct dos *dos, enum dos_operation operation, uint8_t attributes)
{
    struct dos_path path;
    if (dos_read_path(dos, dos_ds_dx(dos), &path))
        return DOS_PATH_NOT_FOUND;
    if (dos_path_device(path.text))
        return DOS_ACCESS_DENIED;
    if (operation == DOS_HOST_REMOVE && attributes && strcmp(path.text, dos->state.folder) == 0)
        return DOS_CURRENT_FOLDER;
    struct dos_request request = {
        .operation = operation, .path = path.text, .attributes = attributes};
    if (operation == DOS_HOST_MAKE)
        request.stamp = dos_stamp_now(dos);
    const struct dos_reply *reply = dos_ask(dos, request);
    if (operation == DOS_HOST_STAT && !reply->status)
        dos->regs.ax = dos->regs.cx = reply->entry.attributes;
    return reply->status;
}

enum dos_status dos_make_folder(struct dos *dos)
{
    return ask_about(dos, DOS_HOST_MAKE, DOS_FOLDER);
}

enum dos_status dos_remove_folder(struct dos *dos)
{
    return ask_about(dos, DOS_HOST_REMOVE, DOS_FOLDER);
}

enum dos_status dos_delete(struct dos *dos)
{
    return ask_about(dos, DOS_HOST_REMOVE, 0);
}

enum dos_status dos_attributes(struct dos *dos)
{
    switch (dos_low(dos->regs.ax)) {
    case GET_ATTRIBUTES:
        return ask_about(dos, DOS_HOST_STAT, 0);
    case SET_ATTRIBUTES:
        return ask_about(dos, DOS_HOST_SET_ATTRIBUTES, dos_low(dos->regs.cx));
    default:
        return DOS_BAD_FUNCTION;
    }
}

enum dos_status dos_change_folder(struct dos *dos)
{
    struct dos_path path;
    if (dos_read_path(dos, dos_ds_dx(dos), &path) || strlen(path.text) >= FOLDER_BUFFER_SIZE)
        return DOS_PATH_NOT_FOUND;
    const struct dos_reply *reply =
        dos_ask(dos, (struct dos_request){.operation = DOS_HOST_STAT, .path = path.text});
    if (reply->status || !(reply->entry.attributes & DOS_FOLDER))
        return DOS_PATH_NOT_FOUND;
    g_strlcpy(dos->state.folder, path.text, sizeof dos->state.folder);
    return DOS_OK;
}

enum dos_status dos_get_folder(struct dos *dos)
{
    if (!dos_drive_exists(dos_low(dos->regs.dx)))
        return DOS_BAD_DRIVE;
    dos_write(dos, dos_linear(dos->regs.ds, dos->regs.si), dos->state.folder,
              (uint32_t)strlen(dos->state.folder) + 1);
    return DOS_OK;
}

/* Open files go by their paths, which have to follow. */
static void follow_rename(struct dos *dos, const char *from, const char *to)
{
    for (size_t i = 0; i < DOS_MAX_OPEN_FILES; i++) {
        char *path = dos->state.files[i].path;
        if (!g_str_has_prefix(path, from) || !strchr("\\", path[strlen(from)]))
            continue;
        g_autofree char *moved = g_strconcat(to, path + strlen(from), NULL);
        g_strlcpy(path, moved, DOS_PATH_SIZE);
    }
}

enum dos_status dos_rename(struct dos *dos)
{
    struct dos_path from, to;
    if (dos_read_path(dos, dos_ds_dx(dos), &from) ||
        dos_read_path(dos, dos_linear(dos->regs.es, dos->regs.di), &to))
        return DOS_PATH_NOT_FOUND;
    if (dos_path_device(from.text) || dos_path_device(to.text))
        return DOS_ACCESS_DENIED;
    struct dos_request request = {
        .operation = DOS_HOST_RENAME, .path = from.text, .other = to.text};
    enum dos_status status = dos_ask(dos, request)->status;
    if (!status)
        follow_rename(dos, from.text, to.text);
    return status;
}

enum dos_status dos_true_name(struct dos *dos)
{
    struct dos_path path;
    if (dos_read_path(dos, dos_linear(dos->regs.ds, dos->regs.si), &path))
        return DOS_PATH_NOT_FOUND;
    char name[DOS_PATH_SIZE];
    g_snprintf(name, sizeof name, "C:\\%s", path.text);
    dos_write(dos, dos_linear(dos->regs.es, dos->regs.di), name, (uint32_t)strlen(name) + 1);
    return DOS_OK;
}

enum dos_status dos_parse_name(struct dos *dos)
{
    char text[DOS_PATH_SIZE] = {0};
    struct dos_fcb_name fcb;
    dos_read(dos, dos_linear(dos->regs.ds, dos->regs.si), text, sizeof text - 1);
    dos_read(dos, dos_linear(dos->regs.es, dos->regs.di), &fcb, sizeof fcb);
    dos->regs.si += (uint16_t)dos_name_parse(text, dos_low(dos->regs.ax), &fcb);
    dos_write(dos, dos_linear(dos->regs.es, dos->regs.di), &fcb, sizeof fcb);
    if (!dos_drive_exists(fcb.drive))
        dos_set_al(dos, PARSED_BAD_DRIVE);
    else
        dos_set_al(dos, memchr(fcb.name.text, '?', DOS_PADDED_SIZE) ? PARSED_WILDCARD : 0);
    return DOS_DONE;
}
