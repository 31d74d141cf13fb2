/* PNG, by libpng. Its simplified calls would change the colours of a file that states a gamma. */
#include <png.h>

#include "emu/tools/sprite/input/bitmap.h"

static void read_bytes(png_structp png, png_bytep to, size_t count)
{
    if (bitmap_take(png_get_io_ptr(png), to, count) < count)
        png_error(png, "it is cut short");
}

static void fail(png_structp png, const char *message)
{
    *(const char *volatile *)png_get_error_ptr(png) = g_intern_string(message);
    png_longjmp(png, 1);
}

static void ignore(png_structp png G_GNUC_UNUSED, const char *warning G_GNUC_UNUSED)
{
}

static void read_pixels(png_structp png, png_infop info, struct bitmap *bitmap)
{
    png_colorp colors;
    png_bytep alphas;
    int color_count = 0, alpha_count = 0;
    bool indexed = png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE;
    if (indexed) {
        png_get_PLTE(png, info, &colors, &color_count);
        png_get_tRNS(png, info, &alphas, &alpha_count, NULL);
        png_set_packing(png);
    } else { /* as four bytes: red, green, blue and alpha */
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, BITMAP_OPAQUE, PNG_FILLER_AFTER);
    }
    for (int i = 0; i < color_count; i++)
        bitmap->palette.rgb[bitmap->palette.count++] =
            bitmap_rgb(colors[i].red, colors[i].green, colors[i].blue);
    /* The bytes are read into the start of the pixels' own memory, and widened from the end. */
    uint8_t *bytes = (uint8_t *)bitmap->pixels;
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (size_t row = 0; row < (size_t)passes * bitmap->height; row++)
        png_read_row(png, bytes + row % bitmap->height * png_get_rowbytes(png, info), NULL);
    for (size_t i = (size_t)bitmap->width * bitmap->height; i-- > 0;) {
        const uint8_t *from = bytes + i * (indexed ? 1 : 4);
        bitmap->pixels[i] =
            indexed
                ? (struct bitmap_pixel){bitmap->palette.rgb[*from],
                                        *from < alpha_count ? alphas[*from] : BITMAP_OPAQUE, *from}
                : (struct bitmap_pixel){bitmap_rgb(from[0], from[1], from[2]), from[3], 0};
    }
}

const char *bitmap_decode_png(struct bitmap_file *file)
{
    const char *volatile fault = NULL;
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, (void *)&fault, fail, ignore);
    png_infop info = png_create_info_struct(png);
    if (setjmp(png_jmpbuf(png)) == 0) {
        png_set_read_fn(png, file, read_bytes);
        png_read_info(png, info);
        if (bitmap_start(file, png_get_image_width(png, info), png_get_image_height(png, info), 1))
            read_pixels(png, info, file->bitmap);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return fault;
}
