/* One 8259A interrupt controller, after Intel's data sheet. All zero is the state at power-on.
 *
 * A rising edge makes a request, which lasts only while the line stays high. */
#ifndef EMU_MACHINE_DEVICES_PIC_H
#define EMU_MACHINE_DEVICES_PIC_H

#include <stdbool.h>
#include <stdint.h>

enum { PIC_LINES = 8, PIC_NONE = -1 };

struct pic {
    uint8_t requests, in_service, mask;
    uint8_t base;     /* the vector of line 0 */
    uint8_t first;    /* the line with the highest priority */
    uint8_t expected; /* bit n: ICWn is still to come */
    bool auto_eoi, rotate_on_auto_eoi, special_mask, read_in_service, poll;
};

static inline void pic_raise(struct pic *pic, unsigned line)
{
    pic->requests |= 1U << line;
}

static inline void pic_lower(struct pic *pic, unsigned line)
{
    pic->requests &= ~(1U << line);
}

/* The line for which INT is asserted, or PIC_NONE. */
int pic_pending(const struct pic *pic);
/* INTA. Returns the line, which is 7 if the request has gone. */
unsigned pic_acknowledge(struct pic *pic);

/* Only the lowest bit of `port` counts. */
uint8_t pic_read(struct pic *pic, uint16_t port);
void pic_write(struct pic *pic, uint16_t port, uint8_t value);

#endif
