/* What the data sheet fixes, on any host. tests/host_cpu compares the rest with a real chip. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "cpu/x87/formats.h"

/* An opcode and its ModR/M byte. */
enum code {
    FADD_ST1 = 0xD8C1,
    FDIV_ST1 = 0xD8F1,
    FLDENV = 0xD920,
    FLDCW = 0xD928,
    FSTENV = 0xD930,
    FLD1 = 0xD9E8,
    FLDPI = 0xD9EB,
    FLDZ = 0xD9EE,
    FPREM = 0xD9F8,
    FSQRT = 0xD9FA,
    FSIN = 0xD9FE,
    FCMOVB_ST1 = 0xDAC1,
    FNINIT = 0xDBE3,
    FCOMI_ST1 = 0xDBF1,
    FRSTOR = 0xDD20,
    FSAVE = 0xDD30,
    FISTTP_WORD = 0xDF08,
    FIST_WORD = 0xDF10,
    FBLD = 0xDF20,
    FBSTP = 0xDF30,
};

static struct x87_form decode(unsigned code, bool operand32)
{
    return x87_decode(code >> 8, code & 0xFF, operand32);
}

static void run(struct x87 *x87, enum code code, uint8_t *operand)
{
    struct x87_form form = decode(code, false);
    form.handler(x87, form.index, operand);
}

/* With ST(0) and ST(1) in use. */
static struct x87 holding(long double top, long double second)
{
    struct x87 x87;
    x87_reset(&x87);
    run(&x87, FLDZ, NULL);
    run(&x87, FLDZ, NULL);
    x87_set_st(&x87, 0, top);
    x87_set_st(&x87, 1, second);
    return x87;
}

static void set_control(struct x87 *x87, unsigned word)
{
    run(x87, FLDCW, (uint8_t[]){word & 0xFF, word >> 8});
}

static unsigned status_flags(const struct x87 *x87)
{
    return x87_status_word(x87) & ~(7U << X87_TOP_SHIFT);
}

static void assert_top(const struct x87 *x87, unsigned sign_exponent, uint64_t significand)
{
    assert_int_equal(x87_st_bits(x87, 0).sign_exponent, sign_exponent);
    assert_int_equal(x87_st_bits(x87, 0).significand, significand);
}

static void reset_gives_the_words_that_detection_expects(void **state)
{
    (void)state;
    struct x87 x87;
    x87_reset(&x87);
    assert_int_equal(x87_control_word(&x87), 0x037F);
    assert_int_equal(x87_status_word(&x87), 0);
    assert_int_equal(x87_tag_word(&x87), 0xFFFF);
}

static void the_ninth_push_is_the_indefinite(void **state)
{
    (void)state;
    struct x87 x87;
    x87_reset(&x87);
    for (int i = 0; i < 9; i++)
        run(&x87, FLD1, NULL);
    assert_top(&x87, 0xFFFF, 0xC000000000000000);
    assert_int_equal(status_flags(&x87), X87_IE | X87_SF | X87_C1);
    assert_int_equal(x87_st_tag(&x87, 0), X87_TAG_SPECIAL);
    assert_int_equal(x87_st_tag(&x87, 1), X87_TAG_VALID);
}

static void fist_follows_the_rounding_control_and_its_range(void **state)
{
    (void)state;
    static const struct {
        double value;
        int16_t results[4]; /* by enum x87_rounding */
    } cases[] = {
        {2.5, {2, 2, 3, 2}},
        {-3.5, {-4, -4, -3, -3}},
        {32767.5, {INT16_MIN, 32767, INT16_MIN, 32767}},
        {1e9, {INT16_MIN, INT16_MIN, INT16_MIN, INT16_MIN}},
        {NAN, {INT16_MIN, INT16_MIN, INT16_MIN, INT16_MIN}},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        for (unsigned rounding = 0; rounding < 4; rounding++) {
            struct x87 x87 = holding(cases[i].value, 0);
            uint8_t word[2];
            set_control(&x87, 0x037F | rounding << X87_ROUNDING_SHIFT);
            run(&x87, FIST_WORD, word);
            assert_int_equal((int16_t)x87_read_bytes(word, 2), cases[i].results[rounding]);
            assert_int_equal(status_flags(&x87) & X87_IE, cases[i].results[rounding] == INT16_MIN);
        }
    }
}

static void precision_control_rounds_a_third(void **state)
{
    (void)state;
    struct x87 x87 = holding(1, 3);
    set_control(&x87, 0x007F);
    run(&x87, FDIV_ST1, NULL);
    assert_top(&x87, 0x3FFD, 0xAAAAAB0000000000);
    assert_int_equal(status_flags(&x87), X87_PE | X87_C1);
}

static void masked_exceptions_give_their_special_values(void **state)
{
    (void)state;
    struct x87 x87 = holding(-1, 0);
    run(&x87, FDIV_ST1, NULL);
    assert_top(&x87, 0xFFFF, X87_INTEGER_BIT);
    assert_int_equal(status_flags(&x87), X87_ZE);
    run(&x87, FSQRT, NULL);
    assert_top(&x87, 0xFFFF, 0xC000000000000000);
    assert_int_equal(status_flags(&x87), X87_ZE | X87_IE);
    set_control(&x87, 0x037F & ~X87_ZE);
    assert_int_equal(status_flags(&x87), X87_ZE | X87_IE | X87_ES | X87_BUSY);
}

static void fprem_reports_its_quotient(void **state)
{
    (void)state;
    struct x87 x87 = holding(23, 4);
    run(&x87, FPREM, NULL);
    assert_true(x87_st(&x87, 0) == 3);
    assert_int_equal(status_flags(&x87), X87_C0 | X87_C1);
}

static void sines_use_a_pi_of_66_bits_and_refuse_large_angles(void **state)
{
    (void)state;
    struct x87 x87 = holding(0x1p63L, 0);
    run(&x87, FSIN, NULL);
    assert_true(x87_st(&x87, 0) == 0x1p63L);
    assert_int_equal(status_flags(&x87), X87_C2);
    if (LDBL_MANT_DIG < 64)
        skip();
    run(&x87, FLDPI, NULL);
    run(&x87, FSIN, NULL);
    assert_true(x87_st(&x87, 0) == -0x1p-64L);
}

static void decimals_keep_eighteen_digits(void **state)
{
    (void)state;
    uint8_t digits[10] = {0x78, 0x56, 0x34, 0x12, 0x90, 0x78, 0x56, 0x34, 0x92, 0x80}, stored[10];
    struct x87 x87 = holding(0, 0);
    run(&x87, FBLD, digits);
    assert_top(&x87, 0xC03A, UINT64_C(923456789012345678) << 4);
    run(&x87, FBSTP, stored);
    assert_memory_equal(stored, digits, sizeof digits);
}

static void the_environment_has_the_layout_of_real_mode(void **state)
{
    (void)state;
    static const uint8_t expected[] = {0x60, 0x0F, 0x00, 0x30, 0xFF, 0x4F, 0x45,
                                       0x23, 0xE8, 0x11, 0xDE, 0xBC, 0x00, 0xA0};
    struct x87 x87 = holding(1, 0);
    x87.instruction_address = 0x12345;
    x87.opcode = 0x1E8;
    x87.operand_address = 0xABCDE;
    set_control(&x87, 0x0F60);
    struct x87 before = x87;
    uint8_t bytes[sizeof expected];
    run(&x87, FSTENV, bytes);
    assert_memory_equal(bytes, expected, sizeof expected);
    assert_int_equal(x87_control_word(&x87), 0x0F7F);
    run(&x87, FNINIT, NULL);
    run(&x87, FLDENV, bytes);
    assert_memory_equal(&x87, &before, sizeof x87);
}

static void a_saved_state_comes_back(void **state)
{
    (void)state;
    for (int wide = 0; wide < 2; wide++) {
        struct x87 x87 = holding(1.5, -INFINITY), before = x87;
        uint8_t image[X87_OPERAND_MAX];
        struct x87_form save = decode(FSAVE, wide), restore = decode(FRSTOR, wide);
        assert_int_equal(save.size, wide ? 108 : 94);
        save.handler(&x87, save.index, image);
        assert_int_equal(x87_tag_word(&x87), 0xFFFF);
        run(&x87, FLDPI, NULL);
        restore.handler(&x87, restore.index, image);
        assert_memory_equal(&x87, &before, sizeof x87);
    }
}

static void only_the_686_has_the_later_forms(void **state)
{
    (void)state;
    static const enum code later[] = {FCMOVB_ST1, FCOMI_ST1, FISTTP_WORD};
    for (size_t i = 0; i < sizeof later / sizeof *later; i++) {
        assert_true(decode(later[i], false).needs_686);
        assert_non_null(decode(later[i], false).handler);
    }
    assert_false(decode(FADD_ST1, false).needs_686);
    assert_null(decode(0xD9EF, false).handler);
    assert_null(decode(0xDED8, false).handler);
}

/* The core may hand a handler guest memory itself. */
static void every_form_has_clocks_and_stays_inside_its_operand(void **state)
{
    (void)state;
    enum { FILL = 0xA5 };
    for (unsigned code = 0xD800; code < 0xE000; code++) {
        struct x87_form form = decode(code, code & 1);
        if (!form.handler)
            continue;
        struct x87 x87 = holding(0.75, 3);
        uint8_t operand[X87_OPERAND_MAX + 1];
        memset(operand, FILL, sizeof operand);
        form.handler(&x87, form.index, operand);
        bool reads = form.operand == X87_OPERAND_LOAD || form.operand == X87_OPERAND_READ_FLAGS;
        for (size_t i = reads ? 0 : form.size; i < sizeof operand; i++)
            assert_int_equal(operand[i], FILL);
        assert_true(form.clocks > 0);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reset_gives_the_words_that_detection_expects),
        cmocka_unit_test(the_ninth_push_is_the_indefinite),
        cmocka_unit_test(fist_follows_the_rounding_control_and_its_range),
        cmocka_unit_test(precision_control_rounds_a_third),
        cmocka_unit_test(masked_exceptions_give_their_special_values),
        cmocka_unit_test(fprem_reports_its_quotient),
        cmocka_unit_test(sines_use_a_pi_of_66_bits_and_refuse_large_angles),
        cmocka_unit_test(decimals_keep_eighteen_digits),
        cmocka_unit_test(the_environment_has_the_layout_of_real_mode),
        cmocka_unit_test(a_saved_state_comes_back),
        cmocka_unit_test(only_the_686_has_the_later_forms),
        cmocka_unit_test(every_form_has_clocks_and_stays_inside_its_operand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
