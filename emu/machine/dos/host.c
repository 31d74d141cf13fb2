#include "emu/machine/dos/host.h"

#include <string.h>

#include "emu/host/terminal.h"

enum { INPUT_BUFFER_SIZE = 4096, MOST_KEPT_INPUT = 1 << 20, PATIENCE_MS = 1000, MAX_WARNINGS = 64 };

struct dos_host {
    const struct dos_board *board;
    struct dos_drive *drive;
    GHashTable *said;
    GByteArray *reply;
    uint32_t work;
    int input_fd; /* -1 if there is none */
    bool await_input, rehearsal;
    bool input_silent; /* a signal or the lack of patience ended a wait, and it has sent nothing
                          since */
    struct dos_tape *tape, own_tape;
    size_t input_next; /* on the tape */
};

static void warn_once(void *context, const char *line)
{
    struct dos_host *host = context;
    if (g_hash_table_size(host->said) < MAX_WARNINGS &&
        g_hash_table_add(host->said, g_strdup(line)))
        host->board->warn(host->board->context, line);
}

void dos_host_warn(struct dos_host *host, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *line = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    warn_once(host, line);
}

struct dos_host *dos_host_new(const struct dos_board *board, const struct dos_options *options)
{
    struct dos_host *host = g_new0(struct dos_host, 1);
    host->board = board;
    host->drive = dos_drive_new(options, warn_once, host);
    host->said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    host->reply = g_byte_array_new();
    host->input_fd = options->redirect_input ? options->input_fd : -1;
    host->await_input = options->await_input;
    host->rehearsal = options->rehearsal;
    host->tape = options->tape ? options->tape : &host->own_tape;
    if (!host->tape->bytes)
        host->tape->bytes = g_byte_array_new();
    return host;
}

void dos_host_free(struct dos_host *host)
{
    dos_drive_free(host->drive);
    g_hash_table_unref(host->said);
    g_byte_array_unref(host->reply);
    g_clear_pointer(&host->own_tape.bytes, g_byte_array_unref);
    g_free(host);
}

bool dos_host_held_back_changes(const struct dos_host *host)
{
    return dos_drive_held_back_changes(host->drive);
}

void dos_host_add_work(struct dos_host *host, uint32_t rounds)
{
    host->work += rounds;
}

uint32_t dos_host_take_work(struct dos_host *host)
{
    uint32_t work = host->work;
    host->work = 0;
    return work;
}

/* Emulated time stands still meanwhile, so a slow writer changes no clock. A pipe that nobody
 * writes to is common, as a script's inherited stdin, and must not hold up a run for ever. */
static bool fill_input(struct dos_host *host, bool await)
{
    struct dos_tape *tape = host->tape;
    if (host->input_fd < 0 || tape->ended)
        return false;
    await &= !(host->rehearsal && tape->prompted);
    int patience = await && !host->input_silent ? -1 : tape->silent ? 0 : PATIENCE_MS;
    uint8_t bytes[INPUT_BUFFER_SIZE];
    int count = host_read_input(host->input_fd, bytes, sizeof bytes, patience);
    host->input_silent = tape->silent = count < 0;
    tape->ended = count == 0;
    if (!host->rehearsal && tape->bytes->len > MOST_KEPT_INPUT) {
        g_byte_array_set_size(tape->bytes, 0);
        host->input_next = 0;
    }
    g_byte_array_append(tape->bytes, bytes, MAX(count, 0));
    return count > 0;
}

static void read_input(struct dos_host *host, bool await, struct dos_reply *reply)
{
    uint32_t wanted = reply->size;
    reply->size = 0;
    while (reply->size < wanted &&
           (host->input_next < host->tape->bytes->len || fill_input(host, await)))
        reply->bytes[reply->size++] = host->tape->bytes->data[host->input_next++];
    reply->silent = host->input_silent;
}

static enum dos_status perform(struct dos_host *host, const struct dos_request *request,
                               struct dos_reply *reply)
{
    struct dos_drive *drive = host->drive;
    const char *path = request->path;
    switch (request->operation) {
    case DOS_HOST_STAT:
        return dos_drive_stat(drive, path, &reply->entry);
    case DOS_HOST_NEXT:
        return dos_drive_next(drive, path, request->other, request->pattern, &reply->entry);
    case DOS_HOST_SET_ATTRIBUTES:
        return dos_drive_set_attributes(drive, path, request->attributes);
    case DOS_HOST_SET_STAMP:
        return dos_drive_set_stamp(drive, path, request->stamp);
    case DOS_HOST_READ:
        return dos_drive_read(drive, path, request->position, reply->bytes, &reply->size);
    case DOS_HOST_WRITE:
        return dos_drive_write(drive, path, request->position, request->bytes, &reply->size);
    case DOS_HOST_RESIZE:
        return dos_drive_resize(drive, path, request->position);
    case DOS_HOST_MAKE:
        return dos_drive_make(drive, path, request->attributes);
    case DOS_HOST_REMOVE:
        return dos_drive_remove(drive, path, request->attributes & DOS_FOLDER);
    case DOS_HOST_RENAME:
        return dos_drive_rename(drive, path, request->other);
    case DOS_HOST_INPUT:
    case DOS_HOST_POLL:
        read_input(host, request->operation == DOS_HOST_INPUT && host->await_input, reply);
        break;
    }
    return DOS_OK;
}

static bool changes_contents(enum dos_operation operation)
{
    return operation == DOS_HOST_WRITE || operation == DOS_HOST_RESIZE ||
           operation == DOS_HOST_MAKE;
}

const struct dos_reply *dos_host_ask(struct dos_host *host, const struct dos_request *request)
{
    const struct dos_board *board = host->board;
    guint room = sizeof(struct dos_reply) + (request->bytes ? 0 : request->size);
    struct dos_reply *reply = (void *)g_byte_array_set_size(host->reply, room)->data;
    memset(reply, 0, sizeof *reply);
    host->work += DOS_REQUEST_WORK;
    size_t size;
    const void *recalled = board->recall(board->context, &size);
    if (recalled) {
        memcpy(reply, recalled, MIN(size, room));
        reply->size = MIN(reply->size, request->size);
        return reply;
    }
    reply->size = request->size;
    reply->status = perform(host, request, reply);
    if (!reply->status && changes_contents(request->operation))
        dos_drive_touch(host->drive, request->path, request->stamp);
    board->record(board->context, reply, sizeof *reply + (request->bytes ? 0 : reply->size));
    return reply;
}
