#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#include "tests/debug/subject.h"

static bool evaluate(const struct subject *subject, const char *text, int64_t *number,
                     GError **error)
{
    g_autoptr(Expression) expression =
        expression_parse(&subject->debugger->target, text, EXPRESSION_VALUE, NULL, error);
    struct expression_value value = {0};
    bool good = expression && expression_evaluate(expression, &value, error);
    *number = value.number;
    return good;
}

static void test_values(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        int64_t number;
    } cases[] = {
        {"19 + 0x13 + 13h + $13", 76},
        {"2 + 3 * 4 - 6 / 2 % 2", 13},
        {"1 << 4 | 3 & ~1 ^ 8", 26},
        {"10 - 3 - 2", 5},
        {"1 < 2 == 1 && !0 || 1 / 0", 1},
        {"0 && 1 / 0", 0},
        {"'a'", 97},
        {"1.5 * 3 > 4", 1},
        {"ax", 0xFF80},
        {"$AH", 0xFF},
        {"signed(al)", -128},
        {"ax == -128", 1},
        {"~ax", 0x7F},
        {"pc", 0x100},
        {"if", 1},
        {"mix", 1},
        {"[mix] + LIMIT", 8},
        {"&mix + 2 - &turns", 0},
        {"[bytes + 2]", 0xFF},
        {"word [bytes]", 0x201},
        {"*(&bytes + 1)", 2},
        {"byte [cs:start]", 0xB8},
        {"[0192:0100]", 0x13B8},
        {"[0x1A20]  != [0x192:0x100]", 1},
        {"byte [0xFFFF0]", 0xEA},
        {"$clock + $frame", 0},
        {"$line", 400},
        {"outer.again - outer", 3},
    };
    g_autoptr(Subject) subject = subject_new(MACHINE_8086);
    cpu_set_register(subject->guest->cpu, CPU_AX, 0xFF80);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        int64_t number;
        if (!evaluate(subject, cases[i].text, &number, NULL) || number != cases[i].number)
            fail_msg("%s", cases[i].text);
    }
}

static void test_mistakes_get_hints(void **state)
{
    (void)state;
    g_autofree char *deep = g_strnfill(100000, '(');
    const char *const cases[][2] = {
        {"", "at the end"},           {"(1", "expected )"},
        {"[bx", "expected ]"},        {"1 2", "an operator"},
        {"ax = 1", "expected =="},    {"turnz", "turns"},
        {"A000:di", "0xA000"},        {"$foo", "no register"},
        {"eax", "--machine 386"},     {"1 % 0", "division by zero"},
        {"word 3", "expected ["},     {"[0x100000]", "past the end"},
        {"pixel(720, 0)", "outside"}, {deep, "at most"},
    };
    g_autoptr(Subject) subject = subject_new(MACHINE_8086);
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        int64_t number;
        if (evaluate(subject, cases[i][0], &number, &error) || !strstr(error->message, cases[i][1]))
            fail_msg("case %zu: %s", i, error ? error->message : "no error");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_values),
        cmocka_unit_test(test_mistakes_get_hints),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
