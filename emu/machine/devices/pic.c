#include "emu/machine/devices/pic.h"

enum {
    LINE_BITS = PIC_LINES - 1,
    ICW1 = 0x10,
    ICW1_NEEDS_ICW4 = 0x01,
    ICW1_SINGLE = 0x02,
    ICW4_AUTO_EOI = 0x02,
    EXPECT_ICW2 = 1 << 2,
    EXPECT_ICW3 = 1 << 3,
    EXPECT_ICW4 = 1 << 4,
    OCW2_EOI = 0x20,
    OCW2_SPECIFIC = 0x40,
    OCW2_ROTATE = 0x80,
    OCW3 = 0x08,
    OCW3_IN_SERVICE = 0x01,
    OCW3_SET_READ = 0x02,
    OCW3_POLL = 0x04,
    OCW3_SPECIAL_MASK = 0x20,
    OCW3_SET_SPECIAL_MASK = 0x40,
    POLL_PENDING = 0x80,
};

static int highest(const struct pic *pic, unsigned lines)
{
    if (!lines)
        return PIC_NONE;
    unsigned line = pic->first;
    while (!(lines >> line & 1))
        line = (line + 1) & LINE_BITS;
    return (int)line;
}

/* In special mask mode a masked line holds nothing up, and a plain EOI passes it by. */
static unsigned being_served(const struct pic *pic)
{
    return pic->special_mask ? pic->in_service & ~pic->mask : pic->in_service;
}

int pic_pending(const struct pic *pic)
{
    unsigned served = being_served(pic);
    int line = highest(pic, (pic->requests & ~pic->mask) | served);
    return line == PIC_NONE || served >> line & 1 ? PIC_NONE : line;
}

static void make_last(struct pic *pic, unsigned line)
{
    pic->first = (line + 1) & LINE_BITS;
}

unsigned pic_acknowledge(struct pic *pic)
{
    int line = pic_pending(pic);
    if (line == PIC_NONE)
        return LINE_BITS;
    pic->requests &= ~(1U << line);
    if (!pic->auto_eoi)
        pic->in_service |= 1U << line;
    else if (pic->rotate_on_auto_eoi)
        make_last(pic, line);
    return line;
}

uint8_t pic_read(struct pic *pic, uint16_t port)
{
    if (pic->poll) {
        pic->poll = false;
        return pic_pending(pic) == PIC_NONE ? 0 : POLL_PENDING | pic_acknowledge(pic);
    }
    if (port & 1)
        return pic->mask;
    return pic->read_in_service ? pic->in_service : pic->requests;
}

static void write_icw1(struct pic *pic, uint8_t value)
{
    *pic = (struct pic){.expected = EXPECT_ICW2};
    if (!(value & ICW1_SINGLE))
        pic->expected |= EXPECT_ICW3;
    if (value & ICW1_NEEDS_ICW4)
        pic->expected |= EXPECT_ICW4;
}

static void write_data(struct pic *pic, uint8_t value)
{
    unsigned word = pic->expected & -pic->expected;
    pic->expected &= ~word;
    if (word == EXPECT_ICW2)
        pic->base = value & ~LINE_BITS;
    else if (word == EXPECT_ICW4)
        pic->auto_eoi = value & ICW4_AUTO_EOI;
    else if (!word)
        pic->mask = value;
}

static void write_ocw2(struct pic *pic, uint8_t value)
{
    if (!(value & (OCW2_EOI | OCW2_SPECIFIC))) {
        pic->rotate_on_auto_eoi = value & OCW2_ROTATE;
        return;
    }
    int line = value & OCW2_SPECIFIC ? value & LINE_BITS : highest(pic, being_served(pic));
    if (line == PIC_NONE)
        return;
    if (value & OCW2_EOI)
        pic->in_service &= ~(1U << line);
    if (value & OCW2_ROTATE)
        make_last(pic, line);
}

static void write_ocw3(struct pic *pic, uint8_t value)
{
    pic->poll = value & OCW3_POLL;
    if (value & OCW3_SET_READ)
        pic->read_in_service = value & OCW3_IN_SERVICE;
    if (value & OCW3_SET_SPECIAL_MASK)
        pic->special_mask = value & OCW3_SPECIAL_MASK;
}

void pic_write(struct pic *pic, uint16_t port, uint8_t value)
{
    if (port & 1)
        write_data(pic, value);
    else if (value & ICW1)
        write_icw1(pic, value);
    else if (value & OCW3)
        write_ocw3(pic, value);
    else
        write_ocw2(pic, value);
}
