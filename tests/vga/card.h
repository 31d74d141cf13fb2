/* A VGA on the bench. Its CPU clock is the 25.175 MHz dot clock, so a clock is a dot. */
#ifndef TESTS_VGA_CARD_H
#define TESTS_VGA_CARD_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "vga/registers.h"

enum { DOT_HZ = 25175000, LINE = 800, FRAME = 449 * LINE, A000 = 0xA0000, B800 = 0xB8000 };

enum card_mode { MODE_TEXT, MODE_4, MODE_6, MODE_0D, MODE_12, MODE_13, MODE_X, MODE_COUNT };

struct card {
    struct vga vga;
    struct vga_monitor *monitor;
    uint64_t time;
};

/* In the mode, at clock 0, drawing. DAC entry N is red N % 64 and green N / 64: see card_index. */
struct card *card_new(enum card_mode mode);
void card_free(struct card *card);
int card_teardown(void **state);
/* A card that is freed when the test ends; for tests declared with CARD_TEST. */
struct card *card_open(void **state, enum card_mode mode);
#define CARD_TEST(test) cmocka_unit_test_teardown(test, card_teardown)

unsigned card_out(struct card *card, uint16_t port, uint8_t value);
uint8_t card_in(struct card *card, uint16_t port);
/* Both go through the ports. */
unsigned card_set(struct card *card, enum vga_group group, uint8_t index, uint8_t value);
uint8_t card_get(struct card *card, enum vga_group group, uint8_t index);
void card_set_start(struct card *card, uint16_t address);
void card_set_dac(struct card *card, uint8_t index, uint8_t red, uint8_t green, uint8_t blue);
void card_write(struct card *card, uint32_t address, uint8_t value);
void card_fill(struct card *card, uint32_t address, uint8_t value, unsigned count);

/* Runs to the end of the frame under way, and returns it. */
struct vga_frame card_finish_frame(struct card *card);
/* Returns the first frame that is drawn wholly after the next retrace. */
struct vga_frame card_settle(struct card *card);
/* The DAC entry behind a pixel, while the DAC is as card_new() left it. */
unsigned card_index(const struct vga_frame *frame, unsigned x, unsigned y);
/* The same by scan line. */
unsigned card_line_index(const struct vga_frame *frame, unsigned x, unsigned line);

#endif
