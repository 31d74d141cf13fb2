/* What kind of program a file is. Names and lines depend on it, and so does DOS's loader, so it
 * stands below both. */
#ifndef EMU_BASE_EXECUTABLE_H
#define EMU_BASE_EXECUTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum executable_format { EXECUTABLE_COM, EXECUTABLE_EXE, EXECUTABLE_BOOT };

enum {
    EXECUTABLE_SECTOR_SIZE = 512,
    EXECUTABLE_BOOT_ADDRESS = 0x7C00,
    EXECUTABLE_MAX_IMAGE_SIZE = 2880 << 10,
};

/* As in DOS, MZ decides between .EXE and .COM, whatever the name and the size. A boot sector is any
 * .img, .ima, .flp or .vfd, or 512 bytes that end in 55h AAh and are not named .com. */
enum executable_format executable_format(const char *name, const uint8_t *file, size_t size);

/* Whether it goes on past a first sector that ends in 55h AAh. A pattern of those bytes, as in a
 * dithered picture, does not count. */
bool executable_outgrows_sector(const uint8_t *file, size_t size);

/* The bytes that come before those that are loaded: an .EXE's header, and otherwise none. */
uint32_t executable_header_size(const char *name, const uint8_t *file, size_t size);

#endif
