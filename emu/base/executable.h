/* What kind of program a file is. Names and lines depend on it, and so does DOS's loader, so it
 * stands below both. */
#ifndef EMU_BASE_EXECUTABLE_H
#define EMU_BASE_EXECUTABLE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define EXECUTABLE_IMAGE_EXTENSIONS ".img .ima .flp .vfd"

enum executable_format { EXECUTABLE_COM, EXECUTABLE_EXE, EXECUTABLE_BOOT };

enum {
    EXECUTABLE_SECTOR_SIZE = 512,
    EXECUTABLE_BOOT_ADDRESS = 0x7C00,
    EXECUTABLE_MAX_IMAGE_SIZE = 2880 << 10,
};

/* Where its fields are; each is a word. */
enum exe_header {
    EXE_LAST_PAGE_BYTES = 0x02,
    EXE_PAGES = 0x04,
    EXE_RELOCATION_COUNT = 0x06,
    EXE_HEADER_PARAGRAPHS = 0x08,
    EXE_LEAST_EXTRA = 0x0A,
    EXE_MOST_EXTRA = 0x0C,
    EXE_SS = 0x0E,
    EXE_SP = 0x10,
    EXE_IP = 0x14,
    EXE_CS = 0x16,
    EXE_RELOCATIONS = 0x18,
    EXE_HEADER_SIZE = 0x1A, /* DOS does not read the overlay number that follows */
};

enum { EXE_PAGE_SIZE = 512 };

/* As in DOS, MZ decides between .EXE and .COM, whatever the name and the size. A boot sector is any
 * .img, .ima, .flp or .vfd, or 512 bytes that end in 55h AAh and are not named .com. */
enum executable_format executable_format(const char *name, const uint8_t *file, size_t size);

/* Whether it goes on past a first sector that ends in 55h AAh. A pattern of those bytes, as in a
 * dithered picture, does not count. */
bool executable_outgrows_sector(const uint8_t *file, size_t size);

/* The bytes that come before those that are loaded: an .EXE's header, and otherwise none. */
uint32_t executable_header_size(const char *name, const uint8_t *file, size_t size);

#endif
