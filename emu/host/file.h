/* What GLib does not tell about files, or cannot do to them. A failure leaves its cause in errno.
 */
#ifndef EMU_HOST_FILE_H
#define EMU_HOST_FILE_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <time.h>

enum { HOST_FILE_MODE = 0666, HOST_FOLDER_MODE = 0777 }; /* of new ones, less the user's mask */

struct host_file {
    enum { HOST_ABSENT, HOST_PLAIN, HOST_FOLDER, HOST_LINK, HOST_SPECIAL } kind;
    bool shared; /* a folder that is everybody's, like /tmp */
    uint64_t device, number;
    int64_t size;
    struct timespec modified;
    int64_t changed_ns; /* since 1970; unlike `modified`, it cannot be set or copied */
};

/* All zero if there is none. Only host_file_at() follows a link at the path's end. */
struct host_file host_file_at(const char *path);
struct host_file host_entry_at(const char *path);
struct host_file host_file_behind(FILE *stream);

static inline bool host_same_file(struct host_file a, struct host_file b)
{
    return a.kind && b.kind && a.device == b.device && a.number == b.number;
}

/* The absolute path without links, or NULL. g_free() it. */
char *host_real_path(const char *path);
/* The same, but NULL unless it is a plain file or a folder within `root`. Fills in `file`. */
char *host_path_within(const char *root, const char *path, struct host_file *file);

bool host_may_write(const char *path);

/* Makes an empty file or a folder. Fails if the name is taken, even by a link to nowhere. */
bool host_make(const char *path, bool folder);

/* Follows no link at the path's end. */
bool host_set_modified(const char *path, struct timespec modified);

/* An unbuffered stream on a file that exists, or NULL. Opening follows no link at the path's end
 * and never waits, whatever has been put there since the path was checked. */
FILE *host_open_existing(const char *path, bool writing);

/* For files of any size. */
int64_t host_position(FILE *stream);
bool host_seek(FILE *stream, int64_t position);
bool host_resize(FILE *stream, int64_t size);

#endif
