/* The guest files of roms/lib, built into the program so that it needs no installed data. */
#ifndef ROMS_LIB_GUEST_LIB_H
#define ROMS_LIB_GUEST_LIB_H

#include <stddef.h>

struct guest_lib_file {
    const char *name;           /* as %include spells it: "emu13.inc", "lib13/pixel.inc" */
    const unsigned char *bytes; /* followed by a zero byte, which `*size` leaves out */
    const size_t *size;
};

/* Ends with an entry whose name is NULL. */
extern const struct guest_lib_file guest_lib_files[];

#endif
