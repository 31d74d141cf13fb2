#include "tests/vga/card.h"

static void every_register_reads_back(void **state)
{
    struct card *card = card_open(state, MODE_13);
    for (enum vga_group group = VGA_SEQUENCER; group < VGA_GROUP_COUNT; group++) {
        for (unsigned index = 0; index < vga_register_count(group); index++) {
            card_set(card, group, index, index + group);
            assert_int_equal(card_get(card, group, index), index + group);
            assert_int_equal(vga_register(&card->vga, group, index), index + group);
            assert_string_not_equal(vga_register_name(group, index), "unused");
        }
        card_set(card, group, vga_register_count(group), 0);
        assert_int_equal(card_get(card, group, vga_register_count(group)), 0xFF);
    }
    assert_int_equal(card_in(card, PORT_MISC_READ), 0x63);
    card_out(card, PORT_STATUS, 0x03);
    assert_int_equal(card_in(card, PORT_FEATURE_READ), 0x03);
}

static void protection_spares_only_line_compare(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_set(card, VGA_CRTC, CR_V_RETRACE_END, 0x8E);
    card_set(card, VGA_CRTC, CR_H_TOTAL, 0);
    card_set(card, VGA_CRTC, CR_OVERFLOW, 0);
    assert_int_equal(card_get(card, VGA_CRTC, CR_H_TOTAL), 0x5F);
    assert_int_equal(card_get(card, VGA_CRTC, CR_OVERFLOW), 0x0F);
}

static void the_crtc_answers_at_one_address(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_out(card, 0x3D4, CR_OFFSET);
    assert_int_equal(card_in(card, 0x3B5), 0xFF);
    card_out(card, PORT_MISC_WRITE, 0x62);
    assert_int_equal(card_in(card, 0x3B5), 0x28);
    assert_int_equal(card_in(card, 0x3D5), 0xFF);
    assert_int_equal(card_in(card, 0x3BA), 0);
    assert_null(vga_port_name(&card->vga, 0x3DA, false));
}

static void status_resets_the_attribute_phase(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_in(card, PORT_STATUS);
    card_out(card, PORT_ATTRIBUTE, 0x33);
    assert_string_equal(vga_port_name(&card->vga, PORT_ATTRIBUTE, true), "Horizontal Pel Panning");
    assert_int_equal(card_get(card, VGA_CRTC, CR_ATTRIBUTE_PHASE), 0x80);
    card_in(card, PORT_STATUS);
    card_out(card, PORT_ATTRIBUTE, 0x21);
    assert_int_equal(card_in(card, PORT_ATTRIBUTE), 0x21);
    card_out(card, PORT_ATTRIBUTE, 0x3F); /* the palette is locked while the picture shows */
    assert_int_equal(card_in(card, PORT_ATTRIBUTE_READ), 1);
}

static void the_dac_wraps_and_keeps_six_bits(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_out(card, PORT_DAC_WRITE_ADDRESS, 255);
    for (unsigned i = 0; i < 6; i++)
        card_out(card, PORT_DAC_DATA, 0xFA + i);
    assert_int_equal(card_in(card, PORT_DAC_WRITE_ADDRESS), 1);
    assert_int_equal(card_in(card, PORT_DAC_READ_ADDRESS), 0);
    assert_int_equal(vga_dac_color(&card->vga, 0), 0xF7FBFF);

    card_out(card, PORT_DAC_READ_ADDRESS, 255);
    assert_int_equal(card_in(card, PORT_DAC_READ_ADDRESS), 3);
    assert_int_equal(card_in(card, PORT_DAC_WRITE_ADDRESS), 0);
    for (unsigned i = 0; i < 6; i++)
        assert_int_equal(card_in(card, PORT_DAC_DATA), 0x3A + i);
}

static void only_the_third_component_commits(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card_out(card, PORT_DAC_WRITE_ADDRESS, 5);
    card_out(card, PORT_DAC_DATA, 63);
    card_out(card, PORT_DAC_DATA, 63);
    assert_string_equal(vga_port_name(&card->vga, PORT_DAC_DATA, true), "DAC Data (blue)");
    assert_memory_equal(vga_dac_entry(&card->vga, 5), "\5\0\0", 3);
    card_set_dac(card, 5, 1, 2, 3); /* a new address starts at red again */
    assert_memory_equal(vga_dac_entry(&card->vga, 5), "\1\2\3", 3);
}

static void retrace_raises_the_interrupt_flag_once_armed(void **state)
{
    struct card *card = card_open(state, MODE_13);
    card->time = FRAME;
    card_set(card, VGA_CRTC, CR_V_RETRACE_END, 0x1E);
    assert_false(card_in(card, PORT_MISC_WRITE) & STATUS_0_INTERRUPT);
    card->time = FRAME + 412 * LINE;
    assert_true(card_in(card, PORT_MISC_WRITE) & STATUS_0_INTERRUPT);
    card_set(card, VGA_CRTC, CR_V_RETRACE_END, 0x0E);
    assert_false(card_in(card, PORT_MISC_WRITE) & STATUS_0_INTERRUPT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        CARD_TEST(every_register_reads_back),
        CARD_TEST(protection_spares_only_line_compare),
        CARD_TEST(the_crtc_answers_at_one_address),
        CARD_TEST(status_resets_the_attribute_phase),
        CARD_TEST(the_dac_wraps_and_keeps_six_bits),
        CARD_TEST(only_the_third_component_commits),
        CARD_TEST(retrace_raises_the_interrupt_flag_once_armed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
