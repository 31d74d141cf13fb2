/* Every blit against plain C. */
#include <string.h>

#include "tests/guest/rig.h"

/* Small enough for an image and its spans to share a segment. */
enum { MOST_HEIGHT = 60, SPANS = 20000 };

enum operation { COPY, TESTED, OR, XOR, AND, NOT };

static uint8_t combine(enum operation operation, uint8_t screen, uint8_t pixel)
{
    const uint8_t results[] = {[COPY] = pixel,         [TESTED] = pixel ? pixel : screen,
                               [OR] = screen | pixel,  [XOR] = screen ^ pixel,
                               [AND] = screen & pixel, [NOT] = ~pixel};
    return results[operation];
}

static void model_blit(struct rig *rig, enum operation operation, const struct arguments *a,
                       const uint8_t *pixels, int stride)
{
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            if (on_screen(a->x + x, a->y + y)) {
                uint8_t *screen = &rig->surface[(a->y + y) * WIDTH + a->x + x];
                *screen = combine(operation, *screen, pixels[y * stride + x]);
            }
    rig_check_surface(rig);
}

/* Sometimes as tall as the screen, and sometimes as wide. */
static struct arguments random_place(struct rig *rig, bool anywhere)
{
    return g_rand_boolean(rig->random) ? rig_rectangle(rig, WIDTH, MOST_HEIGHT, anywhere)
                                       : rig_rectangle(rig, MOST_HEIGHT, HEIGHT, anywhere);
}

/* The size comes from the image, so CX and DX get something else. */
static struct arguments without_size(struct arguments a)
{
    a.width = a.ax;
    a.height = ~a.ax;
    return a;
}

/* Noise again, which AND and OR would otherwise wear down. */
static void renew_surface(struct rig *rig)
{
    memcpy(rig->surface, rig->screen, SEGMENT_SIZE);
    emu13_write(rig->pc, SURFACE_SEGMENT, 0, rig->surface, SEGMENT_SIZE);
}

static void check_blit(struct rig *rig, const char *routine, enum operation operation)
{
    for (int i = 0; i < ROUNDS; i++) {
        if (i % 16 == 0)
            renew_surface(rig);
        struct arguments a = random_place(rig, g_str_has_suffix(routine, "_clipped"));
        const uint8_t *pixels = rig_image(rig, &a);
        rig_call(rig, routine, without_size(a));
        model_blit(rig, operation, &a, pixels, a.width);
    }
    rig_check_data(rig);
}

static void check_part(struct rig *rig, const char *routine, enum operation operation)
{
    for (int i = 0; i < ROUNDS; i++) {
        struct arguments sheet = {.width = rig_between(rig, 1, 400)};
        sheet.height = rig_between(rig, 1, MOST_HEIGHT);
        const uint8_t *pixels = rig_image(rig, &sheet);
        struct arguments a = rig_rectangle(rig, sheet.width, sheet.height, true);
        a.si = sheet.si;
        a.ax = rig_place(rig, a.height, sheet.height, false) * sheet.width;
        a.ax += rig_place(rig, a.width, sheet.width, false);
        rig_call(rig, routine, a);
        model_blit(rig, operation, &a, pixels + a.ax, sheet.width);
    }
}

static void check_forms(struct rig *rig, const char *routine, enum operation operation)
{
    g_autofree char *clipped = g_strconcat(routine, "_clipped", NULL);
    g_autofree char *part = g_strconcat(routine, "_part", NULL);
    check_blit(rig, routine, operation);
    check_blit(rig, clipped, operation);
    check_part(rig, part, operation);
}

static void copies(void **state)
{
    check_forms(*state, "blit_copy", COPY);
}

static void copies_386(void **state)
{
    check_forms(*state, "blit_copy_386", COPY);
}

static void tested(void **state)
{
    check_forms(*state, "blit_tested", TESTED);
}

static void logic(void **state)
{
    check_blit(*state, "blit_or", OR);
    check_blit(*state, "blit_xor", XOR);
    check_blit(*state, "blit_and", AND);
    check_blit(*state, "blit_not", NOT);
}

static void masked(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < ROUNDS; i++) {
        struct arguments a = random_place(rig, false);
        const uint8_t *pixels = rig_image(rig, &a);
        int size = a.width * a.height;
        rig_call(rig, "mask_make", without_size(a));
        for (int n = 0; n < size; n++)
            rig->data[a.si + SIZE_BYTES + size + n] = pixels[n] ? 0 : UINT8_MAX;
        rig_check_data(rig);
        rig_call(rig, "blit_masked", without_size(a));
        model_blit(rig, TESTED, &a, pixels, a.width);
    }
}

static void grabs(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < ROUNDS; i++) {
        struct arguments a = random_place(rig, false);
        a.si = i;
        rig_call(rig, "blit_grab", a);
        uint8_t *pixels = rig_header(rig, a.si, a.width, a.height);
        for (int y = 0; y < a.height; y++)
            memcpy(pixels + y * a.width, rig->surface + (a.y + y) * WIDTH + a.x, a.width);
        rig_check_data(rig);
    }
    rig_check_surface(rig);
}

/* The format as docs/routines.md gives it. Returns the end. */
static uint8_t *model_spans(uint8_t *out, const struct arguments *a, const uint8_t *pixels)
{
    int end = 0;
    for (int y = 0; y < a->height; y++, pixels += a->width)
        for (int x = 0, length; x < a->width; x += MAX(length, 1)) {
            for (length = 0; x + length < a->width && pixels[x + length] && length < UINT8_MAX;)
                length++;
            if (!length)
                continue;
            int skip = y * WIDTH + x - end;
            const uint8_t head[] = {skip, skip >> 8, length, 0};
            memcpy(out, head, sizeof head);
            out += sizeof head - length % 2;
            memcpy(out, pixels + x, length);
            out += length;
            end += skip + length;
        }
    memset(out, 0, 4);
    return out + 4;
}

static void spans(void **state)
{
    struct rig *rig = *state;
    for (int i = 0; i < 3 * ROUNDS; i++) {
        bool clipped = i % 3;
        struct arguments a = random_place(rig, clipped);
        const uint8_t *pixels = rig_image(rig, &a);
        int start = SPANS + i % 2;
        rig_call(rig, "spans_make", (struct arguments){.si = a.si, .x = start});
        uint8_t *end = model_spans(rig_header(rig, start, a.width, a.height), &a, pixels);
        rig_check_data(rig);
        assert_int_equal(emu13_get(rig->pc, EMU13_DI), end - rig->data);
        assert_in_range(end - rig->data - start, 8, 8 + 2 * (a.width + 1) * a.height);

        a.si = start;
        rig_call(rig, clipped ? "blit_spans_clipped" : "blit_spans", without_size(a));
        model_blit(rig, TESTED, &a, pixels, a.width);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(copies), RIG_TEST_386(copies_386), RIG_TEST(tested), RIG_TEST(logic),
        RIG_TEST(masked), RIG_TEST(grabs),          RIG_TEST(spans),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
