/* The disk that was booted from. It is read and written through drive C:, which brings the overlay,
 * the journal and rehearsals with it. */
#include <string.h>

#include "emu/machine/dos/services.h"

enum { NAME_DIGITS = 8 };

static const struct dos_reply *ask(struct dos *dos, struct dos_request request)
{
    request.path = dos->image_path;
    const struct dos_reply *reply = dos_host_ask(dos->host, &request);
    dos_host_take_work(dos->host); /* INT 13h has a delay of its own */
    return reply;
}

static bool is_on_drive(struct dos *dos)
{
    return ask(dos, (struct dos_request){.operation = DOS_HOST_STAT})->status == DOS_OK;
}

/* An image that drive C: lacks is named by its contents, so that what one build wrote to its disk
 * is never mixed with the code of another. */
void dos_image_open(struct dos *dos)
{
    if (dos->image_path && is_on_drive(dos))
        return;
    g_autofree char *hash =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, dos->file, dos->file_size);
    g_autofree char *name = g_strdup_printf("%.*s.img", NAME_DIGITS, hash);
    g_free(dos->image_path);
    dos->image_path = g_ascii_strup(name, -1);
}

void dos_image_read(struct dos *dos, uint32_t position, uint8_t *bytes, uint32_t size)
{
    memset(bytes, 0, size);
    if (position < dos->file_size)
        memcpy(bytes, dos->file + position, MIN(size, dos->file_size - position));
    const struct dos_reply *reply = ask(
        dos, (struct dos_request){.operation = DOS_HOST_READ, .position = position, .size = size});
    memcpy(bytes, reply->bytes, reply->size);
}

static bool write_all(struct dos *dos, uint32_t position, const uint8_t *bytes, uint32_t size)
{
    const struct dos_reply *reply = ask(dos, (struct dos_request){.operation = DOS_HOST_WRITE,
                                                                  .position = position,
                                                                  .bytes = bytes,
                                                                  .size = size,
                                                                  .stamp = dos_stamp_now(dos)});
    return reply->status == DOS_OK && reply->size == size;
}

bool dos_image_write(struct dos *dos, uint32_t position, const uint8_t *bytes, uint32_t size)
{
    struct dos_request make = {
        .operation = DOS_HOST_MAKE, .attributes = DOS_ARCHIVE, .stamp = dos_stamp_now(dos)};
    if (!is_on_drive(dos) &&
        (ask(dos, make)->status != DOS_OK || !write_all(dos, 0, dos->file, dos->file_size)))
        return false;
    return write_all(dos, position, bytes, size);
}
