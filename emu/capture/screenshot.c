#include "emu/capture/screenshot.h"

#include <zlib.h>

#include "emu/base/picture.h"

static uint8_t *rgb_bytes(const struct vga_frame *frame)
{
    size_t count = (size_t)frame->width * frame->height;
    uint8_t *rgb = g_malloc_n(count, PICTURE_CHANNELS);
    for (size_t i = 0; i < count; i++) {
        uint8_t *pixel = rgb + i * PICTURE_CHANNELS;
        pixel[0] = frame->pixels[i] >> 16;
        pixel[1] = frame->pixels[i] >> 8;
        pixel[2] = frame->pixels[i];
    }
    return rgb;
}

bool screenshot_write(struct output *output, const struct vga_frame *frame, GError **error)
{
    g_autofree uint8_t *rgb = rgb_bytes(frame);
    return picture_write(output, rgb, frame->width, frame->height, error);
}

uint32_t screenshot_crc32(const struct vga_frame *frame)
{
    g_autofree uint8_t *rgb = rgb_bytes(frame);
    return crc32(0, rgb, frame->width * frame->height * PICTURE_CHANNELS);
}
