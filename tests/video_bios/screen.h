/* Calls INT 10h on a whole machine, and looks at the result. */
#ifndef TESTS_VIDEO_BIOS_SCREEN_H
#define TESTS_VIDEO_BIOS_SCREEN_H

#include "tests/support/guest.h"

enum { BDA = 0x400, BUFFER_SEGMENT = 0x5000, BUFFER = BUFFER_SEGMENT << 4 };

struct standard_mode {
    uint8_t number;
    unsigned width, height, columns, rows, colors; /* `colors` is 0 in text */
    unsigned pages;
};
enum { STANDARD_MODES = 15 };
extern const struct standard_mode standard_modes[STANDARD_MODES];

/* ES is BUFFER_SEGMENT. Fails the test unless the call returns with SI, DI, DS and SP intact. */
struct regs int10(struct guest *guest, struct regs regs);
#define INT10(guest, ...) int10(guest, (struct regs){.ax = __VA_ARGS__})
/* How many calls the machine has reported as not provided. */
unsigned missing_calls(const struct guest *guest);

/* What the card shows, as a stored pixel value and as a text cell. */
unsigned screen_pixel(const struct guest *guest, unsigned x, unsigned y);
unsigned screen_cell(const struct guest *guest, unsigned column, unsigned row);

#endif
