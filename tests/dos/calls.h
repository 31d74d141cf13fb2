/* Calls DOS the way a program does, and looks at the drive from both sides. */
#ifndef TESTS_DOS_CALLS_H
#define TESTS_DOS_CALLS_H

#include "emu/machine/dos/codes.h"
#include "tests/support/guest.h"

/* Offsets in the program's segment that the tests may use. */
enum { NAME = 0x1000, OTHER = 0x1200, BUFFER = 0x2000, AREA = 0x3000 };

/* Starts a new machine whose standard input is this text. */
void guest_redirect(struct guest *guest, const char *input);

#define DOS(guest, ...) guest_interrupt(guest, 0x21, (struct regs){__VA_ARGS__})
/* The error code of a call, or 0. */
unsigned error_of(struct regs regs);
/* A call with a path at DS:DX. */
struct regs guest_path_call(struct guest *guest, uint16_t ax, const char *path, uint16_t cx);
unsigned guest_rename(struct guest *guest, const char *from, const char *to);

uint32_t psp_address(uint16_t offset);
/* Returns `offset`. */
uint16_t guest_put(struct guest *guest, uint16_t offset, const char *text);
const char *guest_text(const struct guest *guest, uint16_t offset);

void guest_save(struct guest *guest, const char *path, const char *text);
/* `expected` is NULL for a file that cannot be opened. */
void assert_guest_file(struct guest *guest, const char *path, const char *expected);
/* `expected` has a space after each name. */
void assert_guest_list(struct guest *guest, const char *pattern, uint16_t attributes,
                       const char *expected);

/* Paths are relative to `root`: "c/..." is on the drive and "overlay/..." in the overlay. */
char *host_path(const struct guest *guest, const char *path);
void host_save(const struct guest *guest, const char *path, const void *bytes, gssize size);
void assert_host_file(const struct guest *guest, const char *path, const char *expected);

void assert_contains(const char *text, const char *part);

#endif
