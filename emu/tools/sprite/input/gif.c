/* GIF, by giflib: SDL2_image 2.6 ignores an animation's offsets and disposal, and its indices. */
#include <gif_lib.h>
#include <string.h>

#include "emu/tools/sprite/input/bitmap.h"

struct reader {
    const GByteArray *file;
    size_t at;
};

static int read_bytes(GifFileType *gif, GifByteType *to, int wanted)
{
    struct reader *reader = gif->UserData;
    size_t count = MIN((size_t)wanted, reader->file->len - reader->at);
    memcpy(to, reader->file->data + reader->at, count);
    reader->at += count;
    return (int)count;
}

static struct art_palette palette_of(const GifFileType *gif, const SavedImage *image)
{
    const ColorMapObject *map =
        image->ImageDesc.ColorMap ? image->ImageDesc.ColorMap : gif->SColorMap;
    struct art_palette palette = {.count = map ? map->ColorCount : 0};
    for (unsigned i = 0; i < palette.count; i++)
        palette.rgb[i] = map->Colors[i].Red << 16 | map->Colors[i].Green << 8 | map->Colors[i].Blue;
    return palette;
}

/* Draws an image on its page, and on `canvas` leaves what the next page starts from. */
static void play(struct bitmap *bitmap, GifFileType *gif, unsigned page,
                 struct bitmap_pixel *canvas)
{
    const SavedImage *image = &gif->SavedImages[page];
    const GifImageDesc *place = &image->ImageDesc;
    const struct art_palette palette = palette_of(gif, image);
    size_t area = (size_t)bitmap->width * (bitmap->height / bitmap->pages);
    struct bitmap_pixel *shown =
        memcpy(bitmap->pixels + page * area, canvas, area * sizeof *canvas);
    GraphicsControlBlock control;
    DGifSavedExtensionToGCB(gif, (int)page, &control);
    for (size_t i = 0; i < (size_t)place->Width * place->Height; i++) {
        size_t at =
            (place->Top + i / place->Width) * bitmap->width + place->Left + i % place->Width;
        uint8_t index = image->RasterBits[i];
        bool clear = index == control.TransparentColor;
        if (at >= area)
            break;
        if (!clear || !shown[at].alpha)
            shown[at] = (struct bitmap_pixel){palette.rgb[index], clear ? 0 : 0xFF, index};
        if (control.DisposalMode != DISPOSE_PREVIOUS)
            canvas[at] =
                control.DisposalMode == DISPOSE_BACKGROUND ? (struct bitmap_pixel){0} : shown[at];
    }
    if (page == 0)
        bitmap->palette = palette;
    else if (memcmp(&bitmap->palette, &palette, sizeof palette) != 0)
        bitmap->palette.count = 0;
}

const char *bitmap_decode_gif(struct bitmap *bitmap, const GByteArray *file)
{
    struct reader reader = {file, 0};
    int fault = D_GIF_ERR_IMAGE_DEFECT;
    GifFileType *gif = DGifOpen(&reader, read_bytes, &fault);
    if (!gif)
        return GifErrorString(fault);
    bool good = DGifSlurp(gif) == GIF_OK && (unsigned)gif->ImageCount == bitmap->pages;
    g_autofree struct bitmap_pixel *canvas =
        g_new0(struct bitmap_pixel, (size_t)bitmap->width * (bitmap->height / bitmap->pages));
    for (unsigned page = 0; good && page < bitmap->pages; page++)
        play(bitmap, gif, page, canvas);
    fault = gif->Error ? gif->Error : D_GIF_ERR_IMAGE_DEFECT;
    DGifCloseFile(gif, NULL);
    return good ? NULL : GifErrorString(fault);
}
