/* Any text is either refused with a message, or can be evaluated, located and stored in. */
#include "emu/target/expression.h"
#include "tests/fuzz/kept_target.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static bool succeeded(bool result, GError **error)
{
    g_assert(result == !*error);
    g_clear_error(error);
    return result;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    const struct target *target = kept_target_reset();
    GError *error = NULL;
    for (enum expression_use use = EXPRESSION_VALUE; use <= EXPRESSION_ADDRESS; use++) {
        const char *rest;
        g_autoptr(Expression) expression =
            expression_parse(target, text, use, use == EXPRESSION_VALUE ? NULL : &rest, &error);
        if (!succeeded(expression, &error))
            continue;
        struct expression_value value;
        struct far_address address;
        unsigned bytes;
        succeeded(expression_address(expression, CPU_DS, &address, &bytes, &error), &error);
        if (succeeded(expression_evaluate(expression, &value, &error), &error))
            succeeded(expression_assign(expression, &value, &error), &error);
    }
    return 0;
}
