/* Numbers as the 8086 and its files store them, low byte first. The caller checks the bounds. */
#ifndef EMU_BASE_BYTES_H
#define EMU_BASE_BYTES_H

#include <stdint.h>

static inline uint16_t bytes_word(const uint8_t *at)
{
    return (uint16_t)(at[0] | at[1] << 8);
}

static inline uint32_t bytes_dword(const uint8_t *at)
{
    return bytes_word(at) | (uint32_t)bytes_word(at + 2) << 16;
}

/* Reads one of up to 4 bytes, and moves `*at` past it. */
static inline uint32_t bytes_take(const uint8_t **at, unsigned size)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < size; i++)
        value |= (uint32_t)(*at)[i] << 8 * i;
    *at += size;
    return value;
}

#endif
