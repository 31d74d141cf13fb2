#include "emu/base/picture.h"

#include <png.h>
#include <zlib.h>

#include "emu/base/file.h"

enum { MAX_FILE_SIZE = 64 << 20 };

/* Eight-bit RGB, not interlaced, and with no chunk but sRGB before the pixels. Editors write a
 * palette, an alpha channel, or other chunks. */
const struct output_kind picture_kind = {
    "a screenshot by emu13", "\\x89PNG.{8}IHDR.{8}\\x08\\x02\\x00\\x00\\x00.{8}sRGB\\x00.{8}IDAT"};

static uint8_t *picture_rgb(const uint32_t *pixels, size_t count)
{
    uint8_t *rgb = g_malloc_n(count, PICTURE_CHANNELS);
    for (size_t i = 0; i < count * PICTURE_CHANNELS; i++)
        rgb[i] = (uint8_t)(pixels[i / PICTURE_CHANNELS] >> (16 - 8 * (i % PICTURE_CHANNELS)));
    return rgb;
}

uint32_t picture_crc32(const uint32_t *pixels, size_t count)
{
    g_autofree uint8_t *rgb = picture_rgb(pixels, count);
    return crc32(0, rgb, count * PICTURE_CHANNELS);
}

bool picture_write(struct output *output, const uint32_t *pixels, unsigned width, unsigned height,
                   GError **error)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
    g_autofree uint8_t *rgb = picture_rgb(pixels, (size_t)width * height);
    FILE *stream = output_stream(output);
    if (!png_image_write_to_stdio(&image, stream, false, rgb, 0, NULL) && !ferror(stream))
        return base_fail(error, BASE_ERROR_SYSTEM, "cannot make a PNG: %s", image.message);
    return output_commit(output, error);
}

struct picture picture_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, MAX_FILE_SIZE, error);
    if (!file)
        return (struct picture){0};
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, g_bytes_get_data(file, NULL),
                                         g_bytes_get_size(file))) {
        if (image.width > PICTURE_MAX_SIDE || image.height > PICTURE_MAX_SIDE) {
            png_image_free(&image);
            base_fail(error, BASE_ERROR_LIMIT, "%s is too large: the limit is %d pixels a side",
                      path, PICTURE_MAX_SIDE);
            return (struct picture){0};
        }
        image.format = PNG_FORMAT_RGB;
        size_t count = (size_t)image.width * image.height;
        g_autofree uint8_t *rgb = g_malloc0_n(count, PICTURE_CHANNELS);
        if (png_image_finish_read(&image, NULL, rgb, 0, NULL)) {
            uint32_t *pixels = g_new0(uint32_t, count);
            for (size_t i = 0; i < count * PICTURE_CHANNELS; i++)
                pixels[i / PICTURE_CHANNELS] = pixels[i / PICTURE_CHANNELS] << 8 | rgb[i];
            return (struct picture){pixels, image.width, image.height};
        }
    }
    base_fail(error, BASE_ERROR_INPUT, "cannot read %s as a PNG: %s", path, image.message);
    return (struct picture){0};
}
