/* Calls INT 10h on a whole machine, and looks at the result. */
#ifndef TESTS_VIDEO_BIOS_CALLER_H
#define TESTS_VIDEO_BIOS_CALLER_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "emu/machine/machine.h"

enum { BDA = 0x400, BUFFER_SEGMENT = 0x5000, BUFFER = BUFFER_SEGMENT << 4 };

struct registers {
    uint16_t ax, bx, cx, dx, di, bp, es;
};

struct caller {
    struct machine *machine;
    struct vga *vga;
    struct machine_hooks hooks;
    unsigned notices;
    uint16_t cs, ip;
};

struct standard_mode {
    uint8_t number;
    unsigned width, height, columns, rows, colors; /* `colors` is 0 in text */
    unsigned pages;
};
enum { STANDARD_MODES = 15 };
extern const struct standard_mode standard_modes[STANDARD_MODES];

int caller_setup(void **state);
int caller_teardown(void **state);
#define CALLER_TEST(test) cmocka_unit_test_setup_teardown(test, caller_setup, caller_teardown)

/* ES is BUFFER_SEGMENT. Fails the test unless the call returns with SI, DI, DS and SP intact. */
struct registers caller_int10(struct caller *caller, struct registers registers);
#define INT10(caller, ...) caller_int10(caller, (struct registers){.ax = __VA_ARGS__})
enum machine_stop caller_enter(struct caller *caller, struct registers registers);

/* What the card shows, as a stored pixel value and as a text cell. */
unsigned caller_pixel(const struct caller *caller, unsigned x, unsigned y);
unsigned caller_cell(const struct caller *caller, unsigned column, unsigned row);

#endif
