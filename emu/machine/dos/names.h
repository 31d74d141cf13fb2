/* DOS's file names and paths. Nothing here touches the host or the guest. */
#ifndef EMU_MACHINE_DOS_NAMES_H
#define EMU_MACHINE_DOS_NAMES_H

#include <stddef.h>

#include "emu/machine/dos/codes.h"
#include "emu/machine/dos/state.h"

enum {
    DOS_STEM_SIZE = 8,
    DOS_EXTENSION_SIZE = 3,
    DOS_PADDED_SIZE = DOS_STEM_SIZE + DOS_EXTENSION_SIZE,
    DOS_DRIVE_C = 3, /* where A: is 1 */
};

struct dos_name {
    char text[DOS_NAME_SIZE];
};

/* "NAME    EXT", as in a file control block, with `*` spelt out as `?`. */
struct dos_padded {
    char text[DOS_PADDED_SIZE];
};

/* Upper case, from the root, with `\` between its parts and no drive, `.` or `..`. */
struct dos_path {
    char text[DOS_PATH_SIZE];
};

/* Cuts the name to 8.3, as DOS does. */
struct dos_padded dos_name_pad(const char *name);
struct dos_name dos_name_unpad(const struct dos_padded *padded);
bool dos_name_matches(const struct dos_padded *pattern, const char *name);
/* Whether a file can be made under this name, once it is cut. */
bool dos_name_is_legal(const char *name);

/* What the guest calls a host file: its name if that is 8.3, else an alias such as "LON~3K9A.TXT",
 * which depends on that name alone and so stays the same while other files come and go. */
struct dos_name dos_name_of_host(const char *name);

/* Resolves what a program `typed` against the current `folder`. `..` stops at the root. */
enum dos_status dos_path_resolve(const char *folder, const char *typed, struct dos_path *path);
const char *dos_path_name(const char *path);
struct dos_path dos_path_folder(const char *path);
/* Devices exist in every folder and with every extension. */
enum dos_device dos_path_device(const char *path);

/* The start of a file control block. */
struct dos_fcb_name {
    uint8_t drive; /* 0: the current one */
    struct dos_padded name;
};

enum dos_parse_option {
    DOS_PARSE_SKIP_SEPARATOR = 1 << 0,
    DOS_PARSE_KEEP_DRIVE = 1 << 1,
    DOS_PARSE_KEEP_STEM = 1 << 2,
    DOS_PARSE_KEEP_EXTENSION = 1 << 3,
};

/* Call 29h. Returns the number of characters that it took. */
size_t dos_name_parse(const char *text, unsigned options, struct dos_fcb_name *fcb);

static inline bool dos_drive_exists(unsigned drive)
{
    return drive == 0 || drive == DOS_DRIVE_C;
}

#endif
