#include "emu/capture/screenshot.h"

#include <zlib.h>

#include "emu/base/picture.h"

bool screenshot_write(struct output *output, const struct vga_frame *frame, GError **error)
{
    return picture_write(output, frame->pixels, frame->width, frame->height, error);
}

uint32_t screenshot_crc32(const struct vga_frame *frame)
{
    g_autofree uint8_t *rgb = picture_rgb(frame->pixels, (size_t)frame->width * frame->height);
    return crc32(0, rgb, frame->width * frame->height * PICTURE_CHANNELS);
}
