#include "emu/tools/sprite/input/bitmap.h"

#include "emu/base/file.h"

size_t bitmap_take(struct bitmap_file *file, void *to, size_t wanted)
{
    size_t count = MIN(wanted, file->size - file->at);
    memcpy(to, file->data + file->at, count);
    file->at += count;
    return count;
}

struct bitmap *bitmap_start(struct bitmap_file *file, uint32_t width, uint32_t height,
                            unsigned pages)
{
    uint64_t area = (uint64_t)width * height;
    file->too_large = pages && area > file->room / pages;
    if (file->too_large || !area || !pages)
        return NULL;
    file->bitmap = g_malloc0(sizeof(struct bitmap) + area * pages * sizeof(struct bitmap_pixel));
    *file->bitmap = (struct bitmap){.width = width, .height = height * pages, .pages = pages};
    return file->bitmap;
}

static const char *decode(struct bitmap_file *file)
{
    enum { SHORTEST = 26, LAST_PCX_VERSION = 5 };
    if (file->size < SHORTEST)
        return NULL;
    if (memcmp(file->data, "\x89PNG", 4) == 0)
        return bitmap_decode_png(file);
    if (memcmp(file->data, "GIF8", 4) == 0)
        return bitmap_decode_gif(file);
    if (memcmp(file->data, "BM", 2) == 0)
        return bitmap_decode_bmp(file);
    return file->data[0] == '\n' && file->data[1] <= LAST_PCX_VERSION ? bitmap_decode_pcx(file)
                                                                      : NULL;
}

struct bitmap *bitmap_read(const char *path, uint64_t room, GError **error)
{
    g_autoptr(GBytes) contents = file_read(path, BITMAP_MAX_FILE_SIZE, error);
    if (!contents)
        return NULL;
    struct bitmap_file file = {.room = room};
    file.data = g_bytes_get_data(contents, &file.size);
    const char *fault = decode(&file);
    if (file.too_large) {
        base_fail(error, BASE_ERROR_LIMIT, "%s takes the images past %u pixels in all; crop it",
                  path, ART_MAX_PIXELS);
    } else if (fault) {
        base_fail(error, BASE_ERROR_INPUT, "cannot decode %s (%s); save it again as PNG", path,
                  fault);
    } else if (!file.bitmap) {
        base_fail(error, BASE_ERROR_INPUT, "%s is no PNG, GIF, BMP or PCX picture; save it as one",
                  path);
    } else {
        file.bitmap->path = path;
        return file.bitmap;
    }
    g_free(file.bitmap);
    return NULL;
}
