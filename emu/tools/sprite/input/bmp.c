/* BMP, by SDL2, which reads it without a window. */
#include <SDL.h>

#include "emu/tools/sprite/input/bitmap.h"

enum { HEADER_SIZE_AT = 14, WIDTH_AT = 18, OS2_HEADER_SIZE = 12 };

const char *bitmap_decode_bmp(struct bitmap_file *file)
{
    /* SDL sets no limit on the size. A negative height means that the top row is first. */
    unsigned bytes = load_little(file->data + HEADER_SIZE_AT, 4) == OS2_HEADER_SIZE ? 2 : 4;
    struct bitmap *bitmap =
        bitmap_start(file, load_little(file->data + WIDTH_AT, bytes),
                     llabs((int32_t)load_little(file->data + WIDTH_AT + bytes, bytes)), 1);
    SDL_Surface *surface =
        bitmap ? SDL_LoadBMP_RW(SDL_RWFromConstMem(file->data, (int)file->size), true) : NULL;
    if (!surface)
        return bitmap ? SDL_GetError() : NULL;
    const SDL_PixelFormat *format = surface->format;
    for (int i = 0; format->palette && i < MIN(format->palette->ncolors, ART_MAX_COLORS); i++) {
        SDL_Color color = format->palette->colors[i];
        bitmap->palette.rgb[bitmap->palette.count++] = bitmap_rgb(color.r, color.g, color.b);
    }
    for (size_t i = 0; i < (size_t)bitmap->width * bitmap->height; i++) {
        uint32_t value = 0;
        SDL_Color color;
        memcpy(&value,
               (uint8_t *)surface->pixels + i / bitmap->width * surface->pitch +
                   i % bitmap->width * format->BytesPerPixel,
               format->BytesPerPixel);
        value >>= G_BYTE_ORDER == G_BIG_ENDIAN ? 32 - 8 * format->BytesPerPixel : 0;
        SDL_GetRGBA(value, format, &color.r, &color.g, &color.b, &color.a);
        bitmap->pixels[i] = (struct bitmap_pixel){bitmap_rgb(color.r, color.g, color.b),
                                                  format->palette ? BITMAP_OPAQUE : color.a, value};
    }
    SDL_FreeSurface(surface);
    return NULL;
}
