/* Binary-coded decimal of up to four digits, as the timer and the calendar clock use. */
#ifndef EMU_MACHINE_DEVICES_BCD_H
#define EMU_MACHINE_DEVICES_BCD_H

static inline unsigned bcd_encode(unsigned value)
{
    return value % 10 | value / 10 % 10 << 4 | value / 100 % 10 << 8 | value / 1000 % 10 << 12;
}

static inline unsigned bcd_decode(unsigned bcd)
{
    return (bcd & 15) + (bcd >> 4 & 15) * 10 + (bcd >> 8 & 15) * 100 + (bcd >> 12 & 15) * 1000;
}

#endif
