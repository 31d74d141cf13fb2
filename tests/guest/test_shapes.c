/* Pixels, lines, rectangles, whole surfaces, text and the palette against plain C. */
#include <stdlib.h>
#include <string.h>

#include "tests/guest/rig.h"

static void pixels(void **state)
{
    static const char *const forms[] = {"",     "_mul_clipped", "_table_clipped",
                                        "_mul", "_table",       "_shift"};
    struct rig *rig = *state;
    for (int i = 0; i < 6 * ROUNDS; i++) {
        bool clipped = i % 6 < 3;
        g_autofree char *put = g_strconcat("putpixel", forms[i % 6], NULL);
        g_autofree char *get = g_strconcat("getpixel", forms[i % 6], NULL);
        struct arguments a = {.width = i, .height = 2 * i, .si = 3 * i, .ax = 97 * i % 65536};
        a.x = rig_place(rig, 1, WIDTH, clipped);
        a.y = rig_place(rig, 1, HEIGHT, clipped);
        uint8_t old = on_screen(a.x, a.y) ? rig->surface[a.y * WIDTH + a.x] : 0;
        for (int step = 0; step < 2; step++) {
            rig_call(rig, step ? put : get, a);
            assert_int_equal(emu13_get(rig->pc, EMU13_AX), step ? a.ax : (a.ax & 0xFF00) | old);
            assert_int_equal(emu13_get(rig->pc, EMU13_CX), a.width);
            assert_int_equal(emu13_get(rig->pc, EMU13_DX), a.height);
            assert_int_equal(emu13_get(rig->pc, EMU13_SI), a.si);
        }
        rig_plot(rig, a.x, a.y, a.ax);
        rig_check_surface(rig);
        if (clipped)
            continue;
        rig_call(rig, "pixel_address", a);
        assert_int_equal(emu13_get(rig->pc, EMU13_DI), a.y * WIDTH + a.x);
    }
}

/* Each pixel is the nearest to the true line. A tie goes to the end that is first on the long
 * axis. */
static void model_line(struct rig *rig, int x0, int y0, int x1, int y1, uint8_t color)
{
    bool steep = abs(y1 - y0) > abs(x1 - x0);
    int along[] = {steep ? y0 : x0, steep ? y1 : x1}, across[] = {steep ? x0 : y0, steep ? x1 : y1};
    int first = along[1] < along[0];
    int length = along[!first] - along[first], rise = across[!first] - across[first];
    for (int i = 0; i <= length; i++) {
        int side = length ? (int)((2LL * i * abs(rise) + length - 1) / (2LL * length)) : 0;
        int u = along[first] + i, v = across[first] + (rise < 0 ? -side : side);
        rig_plot(rig, steep ? v : u, steep ? u : v, color);
    }
}

static int line_end(struct rig *rig, int limit, bool anywhere)
{
    enum { FARTHEST = 16383 };
    int place = rig_place(rig, anywhere ? 50 : 1, limit, anywhere);
    return CLAMP(place, -FARTHEST, FARTHEST);
}

static void lines(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < 4 * ROUNDS; i++) {
        bool clipped = i % 2;
        struct arguments a = {.ax = i};
        a.x = line_end(rig, WIDTH, clipped);
        a.y = line_end(rig, HEIGHT, clipped);
        a.width = i % 14 ? line_end(rig, WIDTH, clipped) : a.x;
        a.height = i % 10 ? line_end(rig, HEIGHT, clipped) : a.y;
        rig_call(rig, clipped ? "line_clipped" : "line", a);
        model_line(rig, a.x, a.y, a.width, a.height, a.ax);
        rig_check_surface(rig);
    }
}

static bool in_rectangle(const struct arguments *a, int pixel, int margin)
{
    int x = pixel % WIDTH - a->x, y = pixel / WIDTH - a->y;
    return x >= margin && x < a->width - margin && y >= margin && y < a->height - margin;
}

static void rectangles(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < 3 * ROUNDS; i++) {
        struct arguments a = rig_rectangle(rig, i % 5 ? WIDTH : INT16_MAX, HEIGHT + 9, true);
        a.width = i % 31 ? a.width : -a.width;
        bool outline = i % 2;
        rig_call(rig, outline ? "rect_outline" : "rect_fill", a);
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
            if (in_rectangle(&a, pixel, 0) && !(outline && in_rectangle(&a, pixel, 1)))
                rig->surface[pixel] = a.ax;
        rig_check_surface(rig);
    }
}

static void copied_rectangles(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < 2 * ROUNDS; i++) {
        struct arguments a = rig_rectangle(rig, WIDTH, HEIGHT / 4, true);
        a.ax = DATA_SEGMENT;
        rig_call(rig, i % 2 ? "flip_rect" : "rect_restore", a);
        uint8_t *to = i % 2 ? rig->screen : rig->surface, *from = i % 2 ? rig->surface : rig->data;
        for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++)
            if (in_rectangle(&a, pixel, 0))
                to[pixel] = from[pixel];
        rig_check_surface(rig);
        rig_check_screen(rig);
    }
}

static void check_whole_surface(struct rig *rig, const char *flip, const char *clear)
{
    for (int i = 0; i < 4; i++) {
        struct arguments a = rig_rectangle(rig, WIDTH, HEIGHT, true);
        rig_call(rig, flip, a);
        memcpy(rig->screen, rig->surface, (size_t)WIDTH * HEIGHT);
        rig_check_screen(rig);
        rig_call(rig, clear, a);
        memset(rig->surface, a.ax, (size_t)WIDTH * HEIGHT);
        rig_check_surface(rig);
    }
}

static void whole_surface(void **state)
{
    check_whole_surface(*state, "flip", "clear");
}

static void whole_surface_386(void **state)
{
    check_whole_surface(*state, "flip_386", "clear_386");
}

static void model_text(struct rig *rig, const struct arguments *a, const char *text)
{
    enum { GLYPH = 8, FONT_VECTOR = 0x43 * 4 };
    uint8_t vector[4], glyph[GLYPH];
    emu13_read(rig->pc, 0, FONT_VECTOR, vector, sizeof vector);
    int x = a->x;
    for (; *text; text++, x += GLYPH) {
        emu13_read(rig->pc, vector[2] | vector[3] << 8,
                   (vector[0] | vector[1] << 8) + (uint8_t)*text * GLYPH, glyph, sizeof glyph);
        if (!on_screen(x, a->y) || !on_screen(x + GLYPH - 1, a->y + GLYPH - 1))
            continue;
        for (int bit = 0; bit < GLYPH * GLYPH; bit++)
            if (glyph[bit / GLYPH] << bit % GLYPH & 0x80)
                rig_plot(rig, x + bit % GLYPH, a->y + bit / GLYPH, a->ax);
    }
    rig_check_surface(rig);
    assert_int_equal(emu13_get(rig->pc, EMU13_DI), (uint16_t)x);
    assert_int_equal(emu13_get(rig->pc, EMU13_BX), (uint16_t)a->y);
    assert_int_equal(emu13_get(rig->pc, EMU13_AL), (uint8_t)a->ax);
}

static void text(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < ROUNDS; i++) {
        struct arguments a = {.ax = i, .width = rig_size(rig, UINT16_MAX), .height = i % 7};
        a.x = rig_place(rig, 40, WIDTH, true);
        a.y = rig_place(rig, 8, HEIGHT, true);
        int length = i % 12;
        for (int n = 0; n <= length; n++)
            rig->data[n] = n < length ? rig_between(rig, 1, UINT8_MAX) : 0;
        rig_send(rig, 0, length + 1);
        rig_call(rig, "text_draw", a);
        model_text(rig, &a, (const char *)rig->data);

        g_autofree char *digits = g_strdup_printf("%0*d", MIN(a.height, 5), a.width);
        a.ax++;
        rig_call(rig, "number_draw", a);
        model_text(rig, &a, digits);
    }
}

static void palette(void **state)
{
    enum { ENTRIES = 256, COPY = 0x1000 };
    struct rig *rig = *state;
    uint32_t dac[ENTRIES];
    for (int entry = 0; entry < ENTRIES; entry++)
        dac[entry] = emu13_dac(rig->pc, entry);
    for (int i = 0; i < ROUNDS; i++) {
        struct arguments a = {.width = rig_size(rig, ENTRIES), .ax = 37 * i};
        uint8_t *rgb = rig->data;
        for (int n = 0; n < 3 * ENTRIES; n++)
            rgb[n] = rig_between(rig, 0, 63);
        rig_send(rig, 0, (size_t)3 * ENTRIES);
        rig_call(rig, "palette_set", a);
        for (int n = 0; n < a.width; n++)
            dac[(a.ax + n) % ENTRIES] = rgb[3 * n] << 16 | rgb[3 * n + 1] << 8 | rgb[3 * n + 2];
        a.si = COPY;
        rig_call(rig, "palette_get", a);
        memcpy(rig->data + COPY, rgb, (size_t)3 * a.width);
        rig_check_data(rig);

        rig_call(rig, "color_set",
                 (struct arguments){.ax = i, .y = rgb[9] | rgb[8] << 8, .width = rgb[7]});
        dac[i] = rgb[9] << 16 | rgb[8] << 8 | rgb[7];
        for (int entry = 0; entry < ENTRIES; entry++)
            assert_int_equal(emu13_dac(rig->pc, entry), dac[entry]);
        rig_call(rig, "color_get", a);
        assert_int_equal(emu13_get(rig->pc, EMU13_BL) << 16 | emu13_get(rig->pc, EMU13_BH) << 8 |
                             emu13_get(rig->pc, EMU13_CL),
                         dac[a.ax % ENTRIES]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(pixels),        RIG_TEST(lines),
        RIG_TEST(rectangles),    RIG_TEST(copied_rectangles),
        RIG_TEST(whole_surface), RIG_TEST_386(whole_surface_386),
        RIG_TEST(text),          RIG_TEST(palette),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
