#include "tests/vga/card.h"

#include <glib.h>

enum { END = VGA_GROUP_COUNT };

struct setting {
    uint8_t group, index, value;
};

/* Each mode is given as its differences from another; the card starts in mode 3. */
static const struct setting graphics_640[] = {{VGA_GENERAL, MISC_OUTPUT, 0x63},
                                              {VGA_SEQUENCER, SR_CLOCKING, 0x01},
                                              {VGA_SEQUENCER, SR_MAP_MASK, 0x0F},
                                              {VGA_SEQUENCER, SR_MEMORY_MODE, 0x06},
                                              {VGA_CRTC, CR_UNDERLINE, 0},
                                              {VGA_CRTC, CR_MODE, 0xE3},
                                              {VGA_CRTC, CR_MAX_SCAN_LINE, 0xC0},
                                              {VGA_GRAPHICS, GR_MODE, 0},
                                              {VGA_GRAPHICS, GR_MISC, 0x05},
                                              {VGA_GRAPHICS, GR_COLOR_DONT_CARE, 0x0F},
                                              {VGA_ATTRIBUTE, AR_MODE, 0x01},
                                              {VGA_ATTRIBUTE, AR_PANNING, 0},
                                              {END, 0, 0}};
static const struct setting half_rate[] = {{VGA_SEQUENCER, SR_CLOCKING, 0x09},
                                           {VGA_CRTC, CR_H_TOTAL, 0x2D},
                                           {VGA_CRTC, CR_H_DISPLAY_END, 0x27},
                                           {VGA_CRTC, CR_OFFSET, 0x14},
                                           {END, 0, 0}};
static const struct setting lines_480[] = {{VGA_CRTC, CR_V_TOTAL, 0x0B},
                                           {VGA_CRTC, CR_OVERFLOW, 0x3E},
                                           {VGA_CRTC, CR_V_RETRACE_START, 0xEA},
                                           {VGA_CRTC, CR_V_RETRACE_END, 0x0C},
                                           {VGA_CRTC, CR_V_DISPLAY_END, 0xDF},
                                           {VGA_CRTC, CR_V_BLANK_START, 0xE7},
                                           {VGA_CRTC, CR_V_BLANK_END, 0x04},
                                           {VGA_CRTC, CR_MAX_SCAN_LINE, 0x40},
                                           {END, 0, 0}};
static const struct setting banked[] = {{VGA_CRTC, CR_MAX_SCAN_LINE, 0xC1},
                                        {VGA_CRTC, CR_MODE, 0xC2},
                                        {VGA_GRAPHICS, GR_MISC, 0x0D},
                                        {VGA_SEQUENCER, SR_MAP_MASK, 0x01},
                                        {END, 0, 0}};
static const struct setting odd_even[] = {{VGA_CRTC, CR_MODE, 0xA2},
                                          {VGA_GRAPHICS, GR_MODE, 0x30},
                                          {VGA_GRAPHICS, GR_MISC, 0x0F},
                                          {VGA_SEQUENCER, SR_MAP_MASK, 0x03},
                                          {VGA_SEQUENCER, SR_MEMORY_MODE, 0x02},
                                          {END, 0, 0}};
static const struct setting colors_256[] = {{VGA_CRTC, CR_MAX_SCAN_LINE, 0x41},
                                            {VGA_GRAPHICS, GR_MODE, 0x40},
                                            {VGA_ATTRIBUTE, AR_MODE, 0x41},
                                            {END, 0, 0}};
static const struct setting chain_4[] = {{VGA_SEQUENCER, SR_MEMORY_MODE, 0x0E},
                                         {VGA_CRTC, CR_UNDERLINE, 0x40},
                                         {VGA_CRTC, CR_MODE, 0xA3},
                                         {END, 0, 0}};

static void program_mode(struct card *card, enum card_mode mode)
{
    static const struct setting *const recipes[MODE_COUNT][5] = {
        [MODE_4] = {graphics_640, half_rate, banked, odd_even},
        [MODE_6] = {graphics_640, banked},
        [MODE_0D] = {graphics_640, half_rate},
        [MODE_12] = {graphics_640, lines_480},
        [MODE_13] = {graphics_640, colors_256, chain_4},
        [MODE_X] = {graphics_640, lines_480, colors_256},
    };
    card_set(card, VGA_CRTC, CR_V_RETRACE_END, 0x0E);
    for (const struct setting *const *list = recipes[mode]; *list; list++)
        for (const struct setting *setting = *list; setting->group != END; setting++)
            card_set(card, setting->group, setting->index, setting->value);
}

struct card *card_new(enum card_mode mode)
{
    struct card *card = g_new0(struct card, 1);
    card->monitor = g_new0(struct vga_monitor, 1);
    vga_init(&card->vga, DOT_HZ);
    program_mode(card, mode);
    for (unsigned index = 0; index < 16; index++)
        card_set(card, VGA_ATTRIBUTE, index, index);
    for (unsigned index = 0; index < VGA_COLORS; index++)
        card_set_dac(card, index, index % 64, index / 64, 0);
    vga_set_monitor(&card->vga, card->monitor, 0);
    return card;
}

void card_free(struct card *card)
{
    if (card)
        g_free(card->monitor);
    g_free(card);
}

int card_teardown(void **state)
{
    card_free(*state);
    *state = NULL;
    return 0;
}

struct card *card_open(void **state, enum card_mode mode)
{
    card_free(*state);
    return *state = card_new(mode);
}

unsigned card_out(struct card *card, uint16_t port, uint8_t value)
{
    return vga_out(&card->vga, port, value, card->time);
}

uint8_t card_in(struct card *card, uint16_t port)
{
    return vga_in(&card->vga, port, card->time);
}

/* Returns the data port. */
static uint16_t select_register(struct card *card, enum vga_group group, uint8_t index)
{
    static const uint16_t ports[] = {[VGA_SEQUENCER] = PORT_SEQUENCER_INDEX,
                                     [VGA_CRTC] = PORT_CRTC_INDEX,
                                     [VGA_GRAPHICS] = PORT_GRAPHICS_INDEX,
                                     [VGA_ATTRIBUTE] = PORT_ATTRIBUTE};
    if (group == VGA_ATTRIBUTE)
        card_in(card, PORT_STATUS);
    card_out(card, ports[group], index);
    return ports[group] + 1;
}

unsigned card_set(struct card *card, enum vga_group group, uint8_t index, uint8_t value)
{
    if (group == VGA_GENERAL)
        return card_out(card, PORT_MISC_WRITE, value);
    uint16_t port = select_register(card, group, index);
    if (group != VGA_ATTRIBUTE)
        return card_out(card, port, value);
    unsigned changes = card_out(card, PORT_ATTRIBUTE, value);
    card_out(card, PORT_ATTRIBUTE, ATTRIBUTE_SHOW_PICTURE);
    return changes;
}

uint8_t card_get(struct card *card, enum vga_group group, uint8_t index)
{
    uint8_t show = group == VGA_ATTRIBUTE ? ATTRIBUTE_SHOW_PICTURE : 0;
    return card_in(card, select_register(card, group, index | show));
}

void card_set_start(struct card *card, uint16_t address)
{
    card_set(card, VGA_CRTC, CR_START_HIGH, address >> 8);
    card_set(card, VGA_CRTC, CR_START_LOW, address);
}

void card_set_dac(struct card *card, uint8_t index, uint8_t red, uint8_t green, uint8_t blue)
{
    card_out(card, PORT_DAC_WRITE_ADDRESS, index);
    card_out(card, PORT_DAC_DATA, red);
    card_out(card, PORT_DAC_DATA, green);
    card_out(card, PORT_DAC_DATA, blue);
}

void card_write(struct card *card, uint32_t address, uint8_t value)
{
    vga_write(&card->vga, address, value, card->time);
}

void card_fill(struct card *card, uint32_t address, uint8_t value, unsigned count)
{
    while (count--)
        card_write(card, address++, value);
}

struct vga_frame card_finish_frame(struct card *card)
{
    struct vga_frame frame;
    vga_run_to(&card->vga, card->time);
    card->time = vga_next_frame_end(&card->vga);
    vga_run_to(&card->vga, card->time);
    assert_true(vga_last_frame(card->monitor, &frame));
    return frame;
}

struct vga_frame card_settle(struct card *card)
{
    card_finish_frame(card);
    return card_finish_frame(card);
}

static unsigned index_of(uint32_t color)
{
    return (color >> 18) + (color >> 10 & 0x3F) * 64;
}

unsigned card_index(const struct vga_frame *frame, unsigned x, unsigned y)
{
    return index_of(frame->pixels[y * frame->width + x]);
}

unsigned card_line_index(const struct vga_frame *frame, unsigned x, unsigned line)
{
    return index_of(frame->lines[line * frame->width + x]);
}
