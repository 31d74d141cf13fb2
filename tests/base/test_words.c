#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "emu/base/number.h"
#include "emu/base/text.h"

static void reads_whole_numbers_as_typed(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *text;
        int64_t value;
    } cases[] = {{"19", 19},          {"019", 19},    {"0x13", 19},   {"0X13", 19},
                 {"13h", 19},         {"13H", 19},    {"$13", 19},    {"0b10011", 19},
                 {"1_0011b", 19},     {"23q", 19},    {" +19 ", 19},  {"-0x13", -19},
                 {"0b8h", 0xB8},      {"0x1b", 0x1B}, {"0x1d", 0x1D}, {"0A000h", 0xA000},
                 {"544,000", 544000}, {"0", 0},       {"0h", 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int64_t value = -1;
        assert_true(number_parse(cases[i].text, -100, 1000000, &value, NULL));
        assert_int_equal(value, cases[i].value);
    }
}

static void refuses_what_is_no_whole_number(G_GNUC_UNUSED void **state)
{
    static const char *const cases[] = {"",    "-",   "$",   "0x",
                                        "h",   "1.5", "1,5", "12b",
                                        "1 2", "--1", "1f",  "99999999999999999999999"};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        int64_t value = 7;
        assert_false(number_parse(cases[i], INT64_MIN, INT64_MAX, &value, &error));
        assert_non_null(error);
        assert_int_equal(value, 7);
    }
}

static void reads_fractions_and_times(G_GNUC_UNUSED void **state)
{
    double value = 0;
    assert_true(number_parse_real("4.77", 0, 10, &value, NULL) && value == 4.77);
    assert_true(number_parse_real("8h", 0, 10, &value, NULL) && value == 8);
    assert_false(number_parse_real("4,77", 0, 1000, &value, NULL));
    assert_false(number_parse_real("nan", 0, 10, &value, NULL));
    assert_false(number_parse_real("11", 0, 10, &value, NULL));
    assert_true(number_parse_seconds("500ms", &value, NULL) && value == 0.5);
    assert_true(number_parse_seconds("2s", &value, NULL) && value == 2);
    assert_false(number_parse_seconds("-1", &value, NULL));
    assert_false(number_parse_seconds("ms", &value, NULL));
}

static void groups_digits(G_GNUC_UNUSED void **state)
{
    assert_string_equal(number_grouped(999).text, "999");
    assert_string_equal(number_grouped(-100000).text, "-100,000");
    assert_string_equal(number_grouped(INT64_MIN).text, "-9,223,372,036,854,775,808");
}

static void suggests_near_names_best_first(G_GNUC_UNUSED void **state)
{
    static const char *const names[] = {"putpixel_end", "getpixel", "vsync", "putpixel"};
    g_autofree char *near = text_near_matches("PutPixle", names, G_N_ELEMENTS(names));
    g_autofree char *parts = text_near_matches("pixel", names, G_N_ELEMENTS(names));
    assert_string_equal(near, "putpixel");
    assert_string_equal(parts, "getpixel, putpixel or putpixel_end");
    assert_null(text_near_matches("draw", names, G_N_ELEMENTS(names)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_whole_numbers_as_typed),
        cmocka_unit_test(refuses_what_is_no_whole_number),
        cmocka_unit_test(reads_fractions_and_times),
        cmocka_unit_test(groups_digits),
        cmocka_unit_test(suggests_near_names_best_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
