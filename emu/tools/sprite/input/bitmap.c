#include "emu/tools/sprite/input/bitmap.h"

#include <SDL_image.h>
#include <fcntl.h>
#include <unistd.h>

#include "emu/base/file.h"

enum { PNG_GREY = 0, PNG_INDEXED = 3 };

/* What is read from a file's headers before it is decoded. */
struct header {
    uint64_t width, height, pages;
    unsigned grey_depth;
    uint8_t alphas[ART_MAX_COLORS]; /* a PNG's tRNS */
    size_t alpha_count;
};

static uint32_t number_at(const GByteArray *file, size_t at, unsigned size, bool big_endian)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < size && at + size <= file->len; i++)
        value |= (uint32_t)file->data[at + i] << 8 * (big_endian ? size - 1 - i : i);
    return value;
}

/* Takes tRNS out: with it SDL2_image 2.6 may lose the indices, and misreads grey. */
static void scan_png(GByteArray *file, struct header *header)
{
    unsigned type = number_at(file, 25, 1, true);
    header->width = number_at(file, 16, 4, true);
    header->height = number_at(file, 20, 4, true);
    header->grey_depth = type == PNG_GREY ? MAX(number_at(file, 24, 1, true), 1) : 0;
    for (uint64_t at = 8, size; at + 12 <= file->len; at += size + 12) {
        size = number_at(file, at, 4, true);
        if (memcmp(file->data + at + 4, "tRNS", 4) != 0 || at + size + 12 > file->len ||
            (type != PNG_GREY && type != PNG_INDEXED))
            continue;
        header->alpha_count = MIN(size, ART_MAX_COLORS);
        memcpy(header->alphas, file->data + at + 8, header->alpha_count);
        if (type == PNG_GREY) {
            unsigned key = number_at(file, at + 8, 2, true), depth = MIN(header->grey_depth, 16);
            memset(header->alphas, 0xFF, header->alpha_count = ART_MAX_COLORS);
            header->alphas[(uint8_t)(depth == 16 ? key >> 8 : key * 0xFF / ((1U << depth) - 1))] =
                0;
        }
        g_byte_array_remove_range(file, at, size + 12);
        return;
    }
}

static size_t gif_palette_size(unsigned flags)
{
    return flags & 0x80 ? 6U << (flags & 7) : 0;
}

static void scan_gif(const GByteArray *file, struct header *header)
{
    header->width = number_at(file, 6, 2, false);
    header->height = number_at(file, 8, 2, false);
    header->pages = 0;
    for (size_t at = 13 + gif_palette_size(number_at(file, 10, 1, false));
         at < file->len && file->data[at] != ';'; at++) {
        if (file->data[at] == ',') {
            header->pages++;
            unsigned left = number_at(file, at + 1, 2, false),
                     top = number_at(file, at + 3, 2, false);
            header->width = MAX(header->width, left + number_at(file, at + 5, 2, false));
            header->height = MAX(header->height, top + number_at(file, at + 7, 2, false));
            at += 11 + gif_palette_size(number_at(file, at + 9, 1, false));
        } else if (file->data[at] == '!') {
            at += 2;
        } else {
            continue;
        }
        while (at < file->len && file->data[at])
            at += 1 + file->data[at];
    }
}

/* SDL2_image 2.6 takes the wrong bits from a row's last byte, so rows become whole bytes. */
static void scan_pcx(GByteArray *file, struct header *header)
{
    unsigned left = number_at(file, 4, 2, false);
    header->width = (uint16_t)(number_at(file, 8, 2, false) - left + 1);
    header->height = (uint16_t)(number_at(file, 10, 2, false) - number_at(file, 6, 2, false) + 1);
    if (file->data[3] == 1) {
        uint16_t right = GUINT16_TO_LE(left + ((header->width - 1) | 7));
        memcpy(file->data + 8, &right, sizeof right);
    }
}

/* Returns SDL2_image's name for the type, or NULL. */
static const char *scan(GByteArray *file, struct header *header)
{
    if (file->len < 26)
        return NULL;
    if (memcmp(file->data, "\x89PNG", 4) == 0) {
        scan_png(file, header);
        return "PNG";
    }
    if (memcmp(file->data, "GIF8", 4) == 0) {
        scan_gif(file, header);
        g_byte_array_append(file, (const uint8_t *)";", 1); /* some programs write no trailer */
        return "GIF";
    }
    if (memcmp(file->data, "BM", 2) == 0) {
        unsigned size = number_at(file, 14, 4, false) == 12 ? 2 : 4; /* OS/2 has words */
        header->width = number_at(file, 18, size, false);
        header->height = llabs((int32_t)number_at(file, 18 + size, size, false));
        return "BMP";
    }
    if (file->data[0] != '\n' || file->data[1] > 5)
        return NULL;
    scan_pcx(file, header);
    file->data[1] = 5; /* the only version that SDL2_image takes; the layout is the same */
    return "PCX";
}

static bool copy_surface(struct bitmap *bitmap, SDL_Surface *surface, const struct header *header)
{
    const SDL_Palette *palette =
        surface->format->BitsPerPixel == 8 ? surface->format->palette : NULL;
    SDL_Surface *full =
        palette ? NULL : SDL_ConvertSurfaceFormat(surface, SDL_PIXELFORMAT_ARGB8888, 0);
    const SDL_Surface *from = palette ? surface : full;
    uint32_t key = UINT32_MAX, rgb[ART_MAX_COLORS] = {0};
    if (!from)
        return false;
    if (SDL_HasColorKey(surface))
        SDL_GetColorKey(surface, &key);
    for (int i = 0; palette && i < MIN(palette->ncolors, ART_MAX_COLORS); i++) {
        rgb[i] = palette->colors[i].r << 16 | palette->colors[i].g << 8 | palette->colors[i].b;
        bitmap->palette.rgb[i] = rgb[i];
        bitmap->palette.count = header->grey_depth ? 0 : i + 1;
    }
    for (unsigned y = 0; y < MIN((unsigned)from->h, header->height); y++) {
        const uint8_t *row = (const uint8_t *)from->pixels + (size_t)y * from->pitch;
        struct bitmap_pixel *to = bitmap->pixels + y * header->width;
        for (unsigned x = 0; x < MIN((unsigned)from->w, header->width); x++) {
            uint32_t argb = palette ? rgb[row[x]] : ((const uint32_t *)(const void *)row)[x];
            unsigned alpha = row[x] < header->alpha_count ? header->alphas[row[x]] : 0xFF;
            to[x] = (struct bitmap_pixel){argb & 0xFFFFFF,
                                          !palette        ? argb >> 24
                                          : row[x] == key ? 0
                                                          : alpha,
                                          row[x]};
        }
    }
    SDL_FreeSurface(full);
    return true;
}

/* Returns a fault, or NULL. libpng prints its warnings and errors, and SDL2_image gives no way to
 * stop it. */
static const char *decode(struct bitmap *bitmap, const GByteArray *file, const char *type,
                          const struct header *header)
{
    if (strcmp(type, "GIF") == 0)
        return bitmap_decode_gif(bitmap, file);
    int loud = dup(STDERR_FILENO), quiet = open("/dev/null", O_WRONLY);
    dup2(quiet, STDERR_FILENO);
    SDL_Surface *surface =
        IMG_LoadTyped_RW(SDL_RWFromConstMem(file->data, (int)file->len), SDL_TRUE, type);
    dup2(loud, STDERR_FILENO);
    close(loud);
    close(quiet);
    bool good = surface && copy_surface(bitmap, surface, header);
    SDL_FreeSurface(surface);
    return good ? NULL : IMG_GetError();
}

struct bitmap *bitmap_read(const char *path, uint64_t room, GError **error)
{
    GBytes *contents = file_read(path, BITMAP_MAX_FILE_SIZE, error);
    if (!contents)
        return NULL;
    g_autoptr(GByteArray) file = g_bytes_unref_to_array(contents);
    struct header header = {.pages = 1};
    const char *type = scan(file, &header);
    uint64_t area = header.width * header.height;
    if (!type || !area || !header.pages) {
        base_fail(error, BASE_ERROR_INPUT, "%s is no PNG, GIF, BMP or PCX picture; save it as one",
                  path);
        return NULL;
    }
    if (area > room / header.pages) {
        base_fail(error, BASE_ERROR_LIMIT, "%s takes the images past %u pixels in all; crop it",
                  path, ART_MAX_PIXELS);
        return NULL;
    }
    g_autofree struct bitmap *bitmap =
        g_malloc0(sizeof *bitmap + area * header.pages * sizeof *bitmap->pixels);
    bitmap->path = path;
    bitmap->width = header.width;
    bitmap->height = header.height * header.pages;
    bitmap->pages = header.pages;
    const char *fault = decode(bitmap, file, type, &header);
    if (!fault)
        return g_steal_pointer(&bitmap);
    base_fail(error, BASE_ERROR_INPUT, "cannot decode %s (%s); save it again as PNG", path, fault);
    return NULL;
}
