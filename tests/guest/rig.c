#include "tests/guest/rig.h"

#include <string.h>

enum { SEED = 13, MOST_CLOCKS = 50000000 };

static void fill_with_noise(struct rig *rig, uint8_t *model, uint16_t segment)
{
    for (size_t i = 0; i < SEGMENT_SIZE; i++)
        model[i] = g_rand_int(rig->random);
    emu13_write(rig->pc, segment, 0, model, SEGMENT_SIZE);
}

static int setup(void **state, const char *machine)
{
    struct rig *rig = g_new0(struct rig, 1);
    *state = rig;
    rig->pc = emu13_new(machine);
    rig->random = g_rand_new_with_seed(SEED);
    if (!emu13_load_file(rig->pc, "tests/guest/library.asm"))
        fail_msg("%s", emu13_error(rig->pc));
    fill_with_noise(rig, rig->surface, SURFACE_SEGMENT);
    fill_with_noise(rig, rig->screen, SCREEN_SEGMENT);
    fill_with_noise(rig, rig->data, DATA_SEGMENT);
    emu13_set(rig->pc, EMU13_ES, SURFACE_SEGMENT);
    emu13_set(rig->pc, EMU13_DS, DATA_SEGMENT);
    return 0;
}

int rig_setup(void **state)
{
    return setup(state, "8086");
}

int rig_setup_386(void **state)
{
    return setup(state, "386");
}

int rig_teardown(void **state)
{
    struct rig *rig = *state;
    emu13_free(rig->pc);
    g_rand_free(rig->random);
    g_free(rig);
    return 0;
}

int rig_between(struct rig *rig, int least, int most)
{
    return g_rand_int_range(rig->random, least, most + 1);
}

int rig_place(struct rig *rig, int size, int limit, bool anywhere)
{
    const int inside[] = {0, limit - size, rig_between(rig, 0, MAX(0, limit - size))};
    const int edges[] = {-size, 1 - size, -1, limit - size + 1, limit - 1, limit};
    const int far[] = {INT16_MIN, INT16_MAX, INT16_MAX - size, 256, -256, 256 + limit / 2};
    switch (anywhere ? rig_between(rig, 0, 9) : 0) {
    case 1:
    case 2:
        return edges[rig_between(rig, 0, G_N_ELEMENTS(edges) - 1)];
    case 3:
        return far[rig_between(rig, 0, G_N_ELEMENTS(far) - 1)];
    case 4:
    case 5:
        return rig_between(rig, -size, 0);
    case 6:
    case 7:
        return rig_between(rig, limit - size, limit);
    default:
        return inside[g_rand_boolean(rig->random) ? 2 : rig_between(rig, 0, 2)];
    }
}

int rig_size(struct rig *rig, int most)
{
    const int sizes[] = {0, 1, most, rig_between(rig, 1, most), rig_between(rig, 1, MIN(most, 36))};
    int choice = rig_between(rig, 0, 15);
    return sizes[MIN(4, choice)];
}

struct arguments rig_rectangle(struct rig *rig, int most_width, int most_height, bool anywhere)
{
    struct arguments result = {.width = rig_size(rig, most_width)};
    result.height = rig_size(rig, most_height);
    result.x = rig_place(rig, result.width, WIDTH, anywhere);
    result.y = rig_place(rig, result.height, HEIGHT, anywhere);
    result.ax = rig_between(rig, 0, UINT16_MAX);
    return result;
}

void rig_send(struct rig *rig, int offset, size_t size)
{
    emu13_write(rig->pc, DATA_SEGMENT, offset, rig->data + offset, size);
}

uint8_t *rig_header(struct rig *rig, int offset, int width, int height)
{
    const uint8_t header[SIZE_BYTES] = {width, width >> 8, height, height >> 8};
    memcpy(rig->data + offset, header, sizeof header);
    return rig->data + offset + sizeof header;
}

const uint8_t *rig_image(struct rig *rig, struct arguments *arguments)
{
    static const int run_lengths[] = {2, 6, 1000};
    arguments->si = rig_between(rig, 0, 99);
    uint8_t *pixels = rig_header(rig, arguments->si, arguments->width, arguments->height);
    int run = run_lengths[rig_between(rig, 0, 2)], size = arguments->width * arguments->height;
    bool opaque = g_rand_boolean(rig->random);
    for (int i = 0; i < size; i++) {
        opaque ^= rig_between(rig, 1, run) == 1;
        pixels[i] = opaque ? rig_between(rig, 1, UINT8_MAX) : 0;
    }
    rig_send(rig, arguments->si, SIZE_BYTES + size);
    return pixels;
}

void rig_call(struct rig *rig, const char *routine, struct arguments arguments)
{
    struct emu13 *pc = rig->pc;
    g_snprintf(rig->last_call, sizeof rig->last_call, "%s DI=%d BX=%d CX=%d DX=%d AX=%d SI=%d",
               routine, arguments.x, arguments.y, arguments.width, arguments.height, arguments.ax,
               arguments.si);
    emu13_set(pc, EMU13_DI, arguments.x);
    emu13_set(pc, EMU13_BX, arguments.y);
    emu13_set(pc, EMU13_CX, arguments.width);
    emu13_set(pc, EMU13_DX, arguments.height);
    emu13_set(pc, EMU13_AX, arguments.ax);
    emu13_set(pc, EMU13_SI, arguments.si);
    emu13_set(pc, EMU13_BP, g_rand_int(rig->random));
    uint32_t flags = g_rand_int(rig->random) & (EMU13_DF | EMU13_CF | EMU13_ZF | EMU13_SF);
    if (strcmp(routine, "flip") == 0 || strcmp(routine, "flip_386") == 0)
        flags &= ~EMU13_DF;
    emu13_set(pc, EMU13_FLAGS, flags);

    static const enum emu13_register kept[] = {EMU13_BP, EMU13_SP, EMU13_DS, EMU13_ES, EMU13_SS};
    uint32_t before[G_N_ELEMENTS(kept)];
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        before[i] = emu13_get(pc, kept[i]);
    int64_t address = emu13_symbol(pc, routine);
    if (address < 0 || emu13_call(pc, address, MOST_CLOCKS) != EMU13_RETURNED)
        fail_msg("%s did not return: %s", rig->last_call, emu13_error(pc));
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++)
        if (emu13_get(pc, kept[i]) != before[i])
            fail_msg("%s changed kept register %zu", rig->last_call, i);
    assert_false(emu13_get(pc, EMU13_FLAGS) & ~flags & (EMU13_DF | EMU13_IF));
}

static void check(struct rig *rig, uint16_t segment, const uint8_t *model)
{
    uint8_t got[SEGMENT_SIZE];
    emu13_read(rig->pc, segment, 0, got, sizeof got);
    if (memcmp(got, model, sizeof got) == 0)
        return;
    size_t i = 0;
    while (got[i] == model[i])
        i++;
    fail_msg("%s: %04X:%04zX (pixel %zu, %zu) is %u, not %u", rig->last_call, segment, i, i % WIDTH,
             i / WIDTH, got[i], model[i]);
}

void rig_check_surface(struct rig *rig)
{
    check(rig, SURFACE_SEGMENT, rig->surface);
}

void rig_check_screen(struct rig *rig)
{
    check(rig, SCREEN_SEGMENT, rig->screen);
}

void rig_check_data(struct rig *rig)
{
    check(rig, DATA_SEGMENT, rig->data);
}
