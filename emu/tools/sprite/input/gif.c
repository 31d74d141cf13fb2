/* GIF, by giflib. */
#include <gif_lib.h>

#include "emu/tools/sprite/input/bitmap.h"

/* Each image enlarges the canvas to hold it. giflib has no limit on size, but it reads nothing of
 * an image before it knows its place, so a canvas that is too large can end the file here. */
static int read_bytes(GifFileType *gif, GifByteType *to, int wanted)
{
    struct bitmap_file *file = gif->UserData;
    if (gif->ImageCount) {
        const GifImageDesc *last = &gif->SavedImages[gif->ImageCount - 1].ImageDesc;
        gif->SWidth = MAX(gif->SWidth, last->Left + last->Width);
        gif->SHeight = MAX(gif->SHeight, last->Top + last->Height);
    }
    file->too_large = (uint64_t)gif->SWidth * gif->SHeight * gif->ImageCount > file->room;
    if (file->too_large)
        return 0;
    if (file->at < file->size || wanted != 1 || file->ended)
        return (int)bitmap_take(file, to, wanted);
    *to = ';'; /* some programs write no trailer */
    file->ended = true;
    return 1;
}

static struct art_palette palette_of(const GifFileType *gif, const SavedImage *image)
{
    const ColorMapObject *map =
        image->ImageDesc.ColorMap ? image->ImageDesc.ColorMap : gif->SColorMap;
    struct art_palette palette = {.count = map ? map->ColorCount : 0};
    for (unsigned i = 0; i < palette.count; i++)
        palette.rgb[i] = bitmap_rgb(map->Colors[i].Red, map->Colors[i].Green, map->Colors[i].Blue);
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
        if (!clear || !shown[at].alpha)
            shown[at] = (struct bitmap_pixel){palette.rgb[index], clear ? 0 : BITMAP_OPAQUE, index};
        if (control.DisposalMode != DISPOSE_PREVIOUS)
            canvas[at] =
                control.DisposalMode == DISPOSE_BACKGROUND ? (struct bitmap_pixel){0} : shown[at];
    }
    if (page == 0)
        bitmap->palette = palette;
    else if (memcmp(&bitmap->palette, &palette, sizeof palette) != 0)
        bitmap->palette.count = 0;
}

const char *bitmap_decode_gif(struct bitmap_file *file)
{
    int fault = D_GIF_ERR_IMAGE_DEFECT;
    GifFileType *gif = DGifOpen(file, read_bytes, &fault);
    if (!gif)
        return GifErrorString(fault);
    bool good = DGifSlurp(gif) == GIF_OK;
    if (good && bitmap_start(file, gif->SWidth, gif->SHeight, gif->ImageCount)) {
        g_autofree struct bitmap_pixel *canvas =
            g_new0(struct bitmap_pixel, (size_t)gif->SWidth * gif->SHeight);
        for (int page = 0; page < gif->ImageCount; page++)
            play(file->bitmap, gif, page, canvas);
    }
    fault = gif->Error ? gif->Error : D_GIF_ERR_IMAGE_DEFECT;
    DGifCloseFile(gif, NULL);
    return good ? NULL : GifErrorString(fault);
}
