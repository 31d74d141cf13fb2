/* Find first and next. Programs nest searches, copy them and never close one, so a search lives in
 * its transfer area: the pattern, a number for the folder, and the name that was found last. Names
 * come in order, so files that are made or deleted meanwhile do not upset it. */
#include <string.h>

#include "emu/machine/dos/services.h"

/* The transfer area. Words and longer are bytes here, lowest first. */
struct found {
    uint8_t drive;
    struct dos_padded pattern;
    uint8_t wanted; /* attributes */
    uint8_t folder; /* an index of `searched` */
    uint8_t dots; /* how many of "." and ".." have been passed, and 3 once a name has been found */
    uint8_t reserved[6];
    uint8_t attributes;
    uint8_t time[2], date[2], size[4];
    struct dos_name name;
};

enum { DOT_NAMES = 2, AMONG_NAMES = 3, ON_REQUEST = DOS_HIDDEN | DOS_SYSTEM | DOS_FOLDER };

/* A new folder takes the place of the one that has been idle longest. */
uint8_t dos_number_folder(struct dos *dos, const char *folder)
{
    struct dos_state *state = &dos->state;
    uint8_t chosen = 0;
    for (unsigned i = 0; i < DOS_MAX_SEARCHES && strcmp(state->searched[chosen], folder) != 0;
         i++) {
        if (strcmp(state->searched[i], folder) == 0 ||
            state->search_used[i] < state->search_used[chosen])
            chosen = (uint8_t)i;
    }
    g_strlcpy(state->searched[chosen], folder, DOS_PATH_SIZE);
    state->search_used[chosen] = ++state->searches;
    return chosen;
}

enum dos_status dos_next_entry(struct dos *dos, const char *folder,
                               const struct dos_padded *pattern, uint8_t wanted,
                               struct dos_entry *entry)
{
    struct dos_request request = {
        .operation = DOS_HOST_NEXT, .path = folder, .other = entry->name.text, .pattern = pattern};
    do {
        const struct dos_reply *reply = dos_ask(dos, request);
        if (reply->status)
            return reply->status;
        *entry = reply->entry;
    } while (entry->attributes & ON_REQUEST & ~wanted);
    return DOS_OK;
}

static enum dos_status deliver(struct dos *dos, struct found *found, const struct dos_entry *entry)
{
    found->attributes = entry->attributes;
    dos_put_word(found->time, entry->stamp.time);
    dos_put_word(found->date, entry->stamp.date);
    dos_put_word(found->size, (uint16_t)entry->size);
    dos_put_word(found->size + 2, (uint16_t)(entry->size >> 16));
    found->name = entry->name;
    dos_write(dos, dos_transfer_area(dos), found, sizeof *found);
    dos->regs.ax = 0;
    return DOS_OK;
}

static enum dos_status search(struct dos *dos, struct found *found)
{
    const char *folder = dos->state.searched[found->folder];
    dos->state.search_used[found->folder] = ++dos->state.searches;
    while (found->dots < DOT_NAMES) {
        struct dos_entry entry = {.stamp.date = DOS_FIXED_DATE, .attributes = DOS_FOLDER};
        memset(entry.name.text, '.', ++found->dots);
        if (*folder && found->wanted & DOS_FOLDER &&
            dos_name_matches(&found->pattern, entry.name.text))
            return deliver(dos, found, &entry);
    }
    struct dos_entry entry = {0};
    if (found->dots == AMONG_NAMES)
        memcpy(entry.name.text, found->name.text, DOS_NAME_SIZE - 1);
    found->dots = AMONG_NAMES;
    enum dos_status status = dos_next_entry(dos, folder, &found->pattern, found->wanted, &entry);
    return status ? status : deliver(dos, found, &entry);
}

enum dos_status dos_find_first(struct dos *dos)
{
    struct dos_path path;
    if (dos_read_path(dos, dos_ds_dx(dos), &path))
        return DOS_PATH_NOT_FOUND;
    struct dos_path folder = dos_path_folder(path.text);
    bool wild = strpbrk(path.text, "*?");
    const struct dos_reply *reply =
        dos_ask(dos, (struct dos_request){.operation = DOS_HOST_STAT,
                                          .path = wild ? folder.text : path.text});
    if (wild ? reply->status || !(reply->entry.attributes & DOS_FOLDER)
             : reply->status == DOS_PATH_NOT_FOUND)
        return DOS_PATH_NOT_FOUND;
    /* A long name is found under its alias. */
    const char *name = wild || reply->status ? dos_path_name(path.text) : reply->entry.name.text;
    struct found found = {.drive = DOS_DRIVE_C,
                          .pattern = dos_name_pad(name),
                          .wanted = dos_low(dos->regs.cx),
                          .folder = dos_number_folder(dos, folder.text)};
    dos_write(dos, dos_transfer_area(dos), &found, sizeof found);
    return found.wanted == DOS_VOLUME ? DOS_NO_MORE_FILES : search(dos, &found);
}

enum dos_status dos_find_next(struct dos *dos)
{
    struct found found;
    dos_read(dos, dos_transfer_area(dos), &found, sizeof found);
    if (found.drive != DOS_DRIVE_C || found.folder >= DOS_MAX_SEARCHES)
        return DOS_NO_MORE_FILES;
    return search(dos, &found) ? DOS_NO_MORE_FILES : DOS_OK;
}
