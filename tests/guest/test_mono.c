/* One-bit and grey sprites against plain C that goes a bit at a time. */
#include "tests/guest/rig.h"

enum { MONO_WIDTH = 131, MONO_HEIGHT = 64, MONO_ROW = 17, MONO_LEFT = 28, MONO_TOP = 36 };
enum { GREY_COLOR = 252, SPRITE = 1, SILHOUETTE = 0x2000, CONVERTED = 0x4000 };

enum mode { REPLACE, OR, XOR, TRANSPARENT, MODE_COUNT };
static const char *const mode_names[] = {"replace", "or", "xor", "transparent"};

static const struct layout {
    const char *name;
    int planes;
    bool wide;
} layouts[] = {{"mono", 1, false}, {"grey_tall", 2, false}, {"grey_wide", 2, true}};

/* A sprite's body or a screen. */
struct bitmap {
    const struct layout *layout;
    uint8_t *bytes;
    int line_bytes, height;
};

static uint8_t *byte_of(const struct bitmap *map, int plane, int x, int y)
{
    int line = map->layout->wide ? 2 * y + plane : plane * map->height + y;
    return &map->bytes[line * map->line_bytes + x / 8];
}

static bool bit_of(const struct bitmap *map, int plane, int x, int y)
{
    return *byte_of(map, plane, x, y) << x % 8 & 0x80;
}

/* The bits past the width are noise too, which no routine may draw. */
static struct bitmap send_sprite(struct rig *rig, const struct layout *layout, int offset,
                                 const struct arguments *a)
{
    struct bitmap map = {layout, rig_header(rig, offset, a->width, a->height), (a->width + 7) / 8,
                         a->height};
    int size = layout->planes * map.line_bytes * map.height;
    for (int i = 0; i < size; i++)
        map.bytes[i] = g_rand_int(rig->random);
    rig_send(rig, offset, SIZE_BYTES + size);
    return map;
}

static void convert(struct rig *rig, const struct bitmap *sprite, const struct bitmap *shadow,
                    const struct arguments *a)
{
    g_autofree char *routine = g_strconcat(sprite->layout->name, "_mask", NULL);
    rig_call(rig, routine, (struct arguments){.si = SPRITE, .y = SILHOUETTE, .x = CONVERTED});
    uint8_t *out = rig_header(rig, CONVERTED, a->width, a->height);
    int planes = sprite->layout->planes;
    for (int line = 0; line < planes * a->height; line++) {
        bool wide = sprite->layout->wide;
        int plane = wide ? line % 2 : line / a->height, y = wide ? line / 2 : line % a->height;
        for (int x = 0; (!wide || !plane) && x < a->width; x += 8)
            *out++ = *byte_of(shadow, 0, x, y);
        for (int x = 0; x < a->width; x += 8)
            *out++ = *byte_of(shadow, 0, x, y) & ~*byte_of(sprite, plane, x, y);
    }
    rig_check_data(rig);
    assert_int_equal(emu13_get(rig->pc, EMU13_DI), out - rig->data);
}

static void model_sprite(struct rig *rig, enum mode mode, const struct bitmap *sprite,
                         const struct bitmap *shadow, const struct arguments *a)
{
    const struct bitmap screen = {sprite->layout, rig->surface, MONO_ROW, MONO_HEIGHT};
    for (int plane = 0; plane < sprite->layout->planes; plane++)
        for (int y = MAX(0, a->y); y < MIN(MONO_HEIGHT, a->y + a->height); y++)
            for (int x = MAX(0, a->x); x < MIN(MONO_WIDTH, a->x + a->width); x++) {
                bool old = bit_of(&screen, plane, x, y);
                bool ink = bit_of(sprite, plane, x - a->x, y - a->y);
                const bool results[] = {ink, old || ink, old != ink,
                                        bit_of(shadow, 0, x - a->x, y - a->y) ? ink : old};
                *byte_of(&screen, plane, x, y) ^= (results[mode] != old) << (7 - x % 8);
            }
}

static struct arguments random_place(struct rig *rig)
{
    struct arguments a = rig_rectangle(rig, MONO_WIDTH + 40, MONO_HEIGHT + 10, true);
    a.x = rig_place(rig, a.width, MONO_WIDTH, true);
    a.y = rig_place(rig, a.height, MONO_HEIGHT, true);
    return a;
}

static void sprites(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < 3 * MODE_COUNT * ROUNDS; i++) {
        const struct layout *layout = &layouts[i % 3];
        enum mode mode = i / 3 % MODE_COUNT;
        struct arguments a = random_place(rig);
        struct bitmap sprite = send_sprite(rig, layout, SPRITE, &a);
        struct bitmap shadow = send_sprite(rig, &layouts[0], SILHOUETTE, &a);
        if (mode == TRANSPARENT)
            convert(rig, &sprite, &shadow, &a);
        g_autofree char *routine = g_strconcat(layout->name, "_", mode_names[mode], NULL);
        a.si = mode == TRANSPARENT ? CONVERTED : SPRITE;
        rig_call(rig, routine, (struct arguments){.x = a.x, .y = a.y, .si = a.si, .ax = a.ax});
        model_sprite(rig, mode, &sprite, &shadow, &a);
        rig_check_surface(rig);
    }
}

static void model_show(struct rig *rig, const struct layout *layout, const struct arguments *a)
{
    const struct bitmap screen = {layout, rig->surface, MONO_ROW, MONO_HEIGHT};
    int left = MAX(0, a->x), right = MIN(MONO_WIDTH, a->x + a->width);
    if (left >= right)
        return;
    for (int y = MAX(0, a->y); y < MIN(MONO_HEIGHT, a->y + a->height); y++)
        for (int x = left / 8 * 8; x < MIN(MONO_WIDTH, (right + 7) / 8 * 8); x++) {
            int level = bit_of(&screen, 0, x, y) + 2 * bit_of(&screen, layout->planes - 1, x, y);
            uint8_t *pixel = &rig->screen[(MONO_TOP + 2 * y) * WIDTH + MONO_LEFT + 2 * x];
            pixel[0] = pixel[1] = pixel[WIDTH] = pixel[WIDTH + 1] = GREY_COLOR + level;
        }
}

static void shows(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < 2 * ROUNDS; i++) {
        struct arguments a = random_place(rig);
        g_autofree char *routine = g_strconcat(layouts[i % 3].name, "_show", NULL);
        rig_call(rig, routine, a);
        model_show(rig, &layouts[i % 3], &a);
        rig_check_screen(rig);
    }
    rig_check_surface(rig);
}

/* A word at offset FFFFh would fault here. */
static void top_left_corner_on_a_386(void **state)
{
    struct rig *rig = *state;
    struct arguments a = {.x = -3, .width = 16, .height = 2, .si = SPRITE};
    struct bitmap sprite = send_sprite(rig, &layouts[0], SPRITE, &a);
    rig_call(rig, "mono_xor", a);
    model_sprite(rig, XOR, &sprite, &sprite, &a);
    rig_check_surface(rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(sprites),
        RIG_TEST(shows),
        RIG_TEST_386(top_left_corner_on_a_386),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
