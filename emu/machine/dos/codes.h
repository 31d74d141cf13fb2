/* DOS's error codes and file attributes. */
#ifndef EMU_MACHINE_DOS_CODES_H
#define EMU_MACHINE_DOS_CODES_H

/* How a service ends. Positive values go to the program in AX, with the carry flag set. */
enum dos_status {
    DOS_JUMPED = -4,  /* another program now has the CPU */
    DOS_TO_ROM = -3,  /* the ROM has to use the keyboard or the screen */
    DOS_LACKING = -2, /* real DOS has this call and we do not */
    DOS_DONE = -1,    /* the call leaves the carry flag alone */
    DOS_OK = 0,
    DOS_BAD_FUNCTION = 0x01,
    DOS_FILE_NOT_FOUND = 0x02,
    DOS_PATH_NOT_FOUND = 0x03,
    DOS_TOO_MANY_FILES = 0x04,
    DOS_ACCESS_DENIED = 0x05,
    DOS_BAD_HANDLE = 0x06,
    DOS_ARENA_TRASHED = 0x07,
    DOS_NO_MEMORY = 0x08,
    DOS_BAD_BLOCK = 0x09,
    DOS_BAD_ENVIRONMENT = 0x0A,
    DOS_BAD_FORMAT = 0x0B,
    DOS_BAD_ACCESS = 0x0C,
    DOS_BAD_DRIVE = 0x0F,
    DOS_CURRENT_FOLDER = 0x10,
    DOS_NO_MORE_FILES = 0x12,
    DOS_FILE_EXISTS = 0x50,
};

enum dos_attribute {
    DOS_READ_ONLY = 0x01,
    DOS_HIDDEN = 0x02,
    DOS_SYSTEM = 0x04,
    DOS_VOLUME = 0x08,
    DOS_FOLDER = 0x10,
    DOS_ARCHIVE = 0x20,
};

#endif
