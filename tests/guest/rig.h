/* Calls the library's routines beside a model of what they should do.
 *
 * The surface and the data each have a segment of their own and start as noise, so a routine that
 * assumes DS = CS, or writes one stray byte, fails. */
#ifndef TESTS_GUEST_RIG_H
#define TESTS_GUEST_RIG_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "emu13.h"

enum { WIDTH = 320, HEIGHT = 200, SEGMENT_SIZE = 0x10000, ROUNDS = 120 };
enum { SURFACE_SEGMENT = 0x5000, DATA_SEGMENT = 0x7000, SCREEN_SEGMENT = 0xA000 };
enum { SIZE_BYTES = 4 }; /* the width and height that a sprite starts with */

struct rig {
    struct emu13 *pc;
    GRand *random;
    /* What each segment should hold. Tests change these as the routine should. */
    uint8_t surface[SEGMENT_SIZE], screen[SEGMENT_SIZE], data[SEGMENT_SIZE];
    char last_call[200];
};

/* DI, BX, CX, DX, AX and SI, by the calling convention. */
struct arguments {
    int x, y, width, height, ax, si;
};

/* cmocka fixtures that leave a struct rig in `state`. */
int rig_setup(void **state);
int rig_setup_386(void **state);
int rig_teardown(void **state);
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_setup, rig_teardown)
#define RIG_TEST_386(test) cmocka_unit_test_setup_teardown(test, rig_setup_386, rig_teardown)

int rig_between(struct rig *rig, int least, int most);
/* A coordinate for something `size` long on an axis of `limit`, often at an edge. With `anywhere`,
 * it is also partly or far outside. */
int rig_place(struct rig *rig, int size, int limit, bool anywhere);
/* Mostly small, but also 1 and `most`. */
int rig_size(struct rig *rig, int most);
struct arguments rig_rectangle(struct rig *rig, int most_width, int most_height, bool anywhere);

/* Copies a part of `data` to the machine. */
void rig_send(struct rig *rig, int offset, size_t size);
/* Writes a sprite's size to `data`, and returns where its body goes. */
uint8_t *rig_header(struct rig *rig, int offset, int width, int height);
/* Sends an image of that size with runs of colour 0, to a random even or odd `si`. */
const uint8_t *rig_image(struct rig *rig, struct arguments *arguments);

/* Calls with DF at random where the routine allows that, and checks what the convention keeps. */
void rig_call(struct rig *rig, const char *routine, struct arguments arguments);
/* Each compares a whole segment with its model. */
void rig_check_surface(struct rig *rig);
void rig_check_screen(struct rig *rig);
void rig_check_data(struct rig *rig);

static inline bool on_screen(int x, int y)
{
    return x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT;
}

static inline void rig_plot(struct rig *rig, int x, int y, uint8_t color)
{
    if (on_screen(x, y))
        rig->surface[y * WIDTH + x] = color;
}

#endif
