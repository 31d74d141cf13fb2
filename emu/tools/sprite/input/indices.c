/* One palette for a set of pictures. */
#include "emu/base/file.h"
#include "emu/target/load.h"
#include "emu/tools/sprite/input/bitmap.h"

enum { RAW_PALETTE_SIZE = 3 * ART_MAX_COLORS, ACT_TRAILER = 4, DAC_MOST = 63 };

struct indexer {
    struct art *art;
    unsigned most;
    bool given; /* the palette is fixed */
    bool taken[ART_MAX_COLORS];
    GHashTable *found; /* by RGB: 1 + its index */
};

/* Paint Shop Pro's and GIMP's: after a heading, each colour's line starts with three numbers. */
static void parse_text_palette(const char *text, size_t size, struct art_palette *palette)
{
    g_autoptr(GRegex) line = g_regex_new("^\\h*(\\d{1,3})\\h+(\\d{1,3})\\h+(\\d{1,3})\\b",
                                         G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_regex_match_full(line, text, (gssize)size, 0, 0, &match, NULL);
    for (; g_match_info_matches(match) && palette->count < ART_MAX_COLORS; palette->count++) {
        for (int part = 1; part <= 3; part++) {
            g_autofree char *digits = g_match_info_fetch(match, part);
            uint64_t level = g_ascii_strtoull(digits, NULL, 10);
            palette->rgb[palette->count] = palette->rgb[palette->count] << 8 | MIN(level, 0xFF);
        }
        g_match_info_next(match, NULL);
    }
}

/* Photoshop's has a trailer, which starts with the number of colours. */
static void parse_raw_palette(const uint8_t *bytes, size_t size, struct art_palette *palette)
{
    bool six_bits = size == RAW_PALETTE_SIZE;
    for (size_t i = 0; i < RAW_PALETTE_SIZE; i++)
        six_bits &= bytes[i] <= DAC_MOST;
    for (size_t i = 0; i < RAW_PALETTE_SIZE; i++)
        palette->rgb[i / 3] =
            palette->rgb[i / 3] << 8 | (six_bits ? bytes[i] << 2 | bytes[i] >> 4 : bytes[i]);
    unsigned count =
        size > RAW_PALETTE_SIZE ? bytes[RAW_PALETTE_SIZE] << 8 | bytes[RAW_PALETTE_SIZE + 1] : 0;
    palette->count = count ? MIN(count, ART_MAX_COLORS) : ART_MAX_COLORS;
}

static bool read_palette_file(const char *path, struct art_palette *palette, GError **error)
{
    g_autoptr(GBytes) file = file_read(path, BITMAP_MAX_FILE_SIZE, error);
    if (!file)
        return false;
    size_t size = 0;
    const char *text = g_bytes_get_data(file, &size);
    if (size && (g_strstr_len(text, (gssize)size, "JASC-PAL") ||
                 g_strstr_len(text, (gssize)size, "GIMP Palette")))
        parse_text_palette(text, size, palette);
    else if (size == RAW_PALETTE_SIZE || size == RAW_PALETTE_SIZE + ACT_TRAILER)
        parse_raw_palette((const uint8_t *)text, size, palette);
    return palette->count || base_fail(error, BASE_ERROR_INPUT,
                                       "%s is not 768 bytes of RGB, nor a JASC or GIMP palette; "
                                       "give one of those, an indexed image or vga",
                                       path);
}

static bool read_palette(const char *path, struct art_palette *palette, GError **error)
{
    if (g_ascii_strcasecmp(path, "vga") == 0) {
        g_autoptr(machine_t) machine = target_blank_machine(&(struct machine_config){0});
        for (palette->count = 0; palette->count < ART_MAX_COLORS; palette->count++)
            palette->rgb[palette->count] = vga_dac_color(machine_vga(machine), palette->count);
        return true;
    }
    if (file_has_extension(path, ".pal") || file_has_extension(path, ".act") ||
        file_has_extension(path, ".gpl"))
        return read_palette_file(path, palette, error);
    g_autofree struct bitmap *bitmap = bitmap_read(path, ART_MAX_PIXELS, error);
    if (!bitmap)
        return false;
    *palette = bitmap->palette;
    return palette->count || base_fail(error, BASE_ERROR_INPUT,
                                       "%s has no palette; save it as an indexed image", path);
}

/* Whether the bitmap's own indices can stay; if so the palette gets their colours. */
static bool claim(struct indexer *indexer, const struct bitmap *bitmap, bool always)
{
    struct art_palette *palette = &indexer->art->palette;
    bool used[ART_MAX_COLORS] = {0}, clash = false, fits = true;
    for (size_t i = 0; i < (size_t)bitmap->width * bitmap->height; i++)
        used[bitmap->pixels[i].index] |= bitmap->pixels[i].alpha != 0;
    for (unsigned i = 0; i < ART_MAX_COLORS; i++) {
        clash |= used[i] && indexer->taken[i] && palette->rgb[i] != bitmap->palette.rgb[i];
        fits &= !used[i] || i < indexer->most;
    }
    bool stays = fits && (always || !clash);
    if (clash || !fits)
        g_ptr_array_add(
            indexer->art->notes,
            g_strdup_printf("the indices of %s %s; %s", bitmap->path,
                            fits ? "have other colours in the set's palette" : "need more planes",
                            stays ? "--remap would keep its colours instead"
                                  : "it is renumbered to keep its colours"));
    for (unsigned i = 0; stays && !indexer->given && i < indexer->most; i++) {
        if (!indexer->taken[i] && (used[i] || (i >= palette->count && i < bitmap->palette.count))) {
            palette->rgb[i] = bitmap->palette.rgb[i];
            palette->count = MAX(palette->count, i + 1);
        }
        indexer->taken[i] |= used[i];
    }
    return stays;
}

/* Returns -1 if the palette is full. Index 0, which the library takes for a hole, is given last. */
static int find_index(struct indexer *indexer, uint32_t rgb)
{
    struct art_palette *palette = &indexer->art->palette;
    int best = -1, least = INT_MAX, vacant = -1;
    for (unsigned turn = 1; turn <= indexer->most; turn++) {
        int index = turn % indexer->most, distance = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int gap = (uint8_t)(rgb >> shift) - (uint8_t)(palette->rgb[index] >> shift);
            distance += gap * gap;
        }
        if (indexer->taken[index] && distance < least) {
            least = distance;
            best = index;
        }
        vacant = vacant < 0 && !indexer->taken[index] ? index : vacant;
    }
    if (indexer->given || !least || vacant < 0)
        return indexer->given || !least ? best : -1;
    indexer->taken[vacant] = indexer->art->new_palette = true;
    palette->rgb[vacant] = rgb;
    palette->count = MAX(palette->count, vacant + 1U);
    return vacant;
}

static bool map_colors(struct indexer *indexer, struct bitmap *bitmap, GError **error)
{
    for (size_t i = 0; i < (size_t)bitmap->width * bitmap->height; i++) {
        struct bitmap_pixel *pixel = &bitmap->pixels[i];
        void *key = GUINT_TO_POINTER(pixel->rgb);
        if (!pixel->alpha)
            continue;
        int index = GPOINTER_TO_INT(g_hash_table_lookup(indexer->found, key)) - 1;
        if (index < 0 && (index = find_index(indexer, pixel->rgb)) >= 0)
            g_hash_table_insert(indexer->found, key, GINT_TO_POINTER(index + 1));
        if (index < 0)
            return base_fail(error, BASE_ERROR_INPUT,
                             "too many colours: %s takes the set past %u; reduce them, or map them "
                             "with --palette FILE or --palette vga",
                             bitmap->path, indexer->most);
        pixel->index = index;
    }
    return true;
}

bool bitmap_assign_indices(GPtrArray *bitmaps, const struct art_options *options, struct art *art,
                           GError **error)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    struct indexer indexer = {art, options->most_colors ? options->most_colors : ART_MAX_COLORS,
                              options->palette, .found = found};
    if (options->palette && !read_palette(options->palette, &art->palette, error))
        return false;
    art->fixed_palette = indexer.given;
    art->palette.count = MIN(art->palette.count, indexer.most);
    for (unsigned i = 0; i < art->palette.count; i++)
        indexer.taken[i] = true;
    for (unsigned i = 0; i < bitmaps->len; i++) {
        struct bitmap *bitmap = bitmaps->pdata[i];
        if (!bitmap->palette.count || options->remap ||
            !claim(&indexer, bitmap, options->keep_indices || indexer.given))
            g_ptr_array_add(others, bitmap);
    }
    for (unsigned i = 0; i < others->len; i++)
        if (!map_colors(&indexer, others->pdata[i], error))
            return false;
    return true;
}
