#include "emu/base/picture.h"

#include <png.h>

#include "emu/base/file.h"

enum { MAX_FILE_SIZE = 64 << 20 };

bool picture_write(struct output *output, const uint8_t *rgb, unsigned width, unsigned height,
                   GError **error)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = PNG_FORMAT_RGB};
    FILE *stream = output_stream(output);
    if (!png_image_write_to_stdio(&image, stream, false, rgb, 0, NULL) && !ferror(stream))
        return base_fail(error, BASE_ERROR_SYSTEM, "cannot make a PNG: %s", image.message);
    return output_commit(output, error);
}

uint8_t *picture_read(const char *path, unsigned *width, unsigned *height, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, MAX_FILE_SIZE, error);
    if (!file)
        return NULL;
    png_image image = {.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&image, g_bytes_get_data(file, NULL),
                                         g_bytes_get_size(file))) {
        if (image.width > PICTURE_MAX_SIDE || image.height > PICTURE_MAX_SIDE) {
            png_image_free(&image);
            base_fail(error, BASE_ERROR_LIMIT, "%s is too large: the limit is %d pixels a side",
                      path, PICTURE_MAX_SIDE);
            return NULL;
        }
        image.format = PNG_FORMAT_RGB;
        *width = image.width;
        *height = image.height;
        g_autofree uint8_t *rgb = g_malloc0(PNG_IMAGE_SIZE(image));
        if (png_image_finish_read(&image, NULL, rgb, 0, NULL))
            return g_steal_pointer(&rgb);
    }
    base_fail(error, BASE_ERROR_INPUT, "cannot read %s as a PNG: %s", path, image.message);
    return NULL;
}
