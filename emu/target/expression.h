/* Expressions: C's operators over NASM's numbers, registers, names and [memory].
 *
 * The label of a variable stands for its contents, as in gdb, and &name for its address. Inside
 * brackets, and in an expression that is parsed as an address, every label is its address, as in
 * NASM. docs/debugging.md has the whole grammar. */
#ifndef EMU_TARGET_EXPRESSION_H
#define EMU_TARGET_EXPRESSION_H

#include "emu/target/target.h"

struct expression;

enum expression_use { EXPRESSION_VALUE, EXPRESSION_ADDRESS };
enum { EXPRESSION_MAX_TERMS = 256 };

struct expression_value {
    int64_t number;
    unsigned size;    /* in bytes, of the register or memory that it came from; otherwise 0 */
    bool has_segment; /* it is an address, such as a label, SP or ES:DI */
    uint16_t segment;
    bool is_real; /* and `number` is its whole part */
    long double real;
};

/* With `rest`, stops before a comma, an = or a word that cannot go on, and says where. Without it
 * the whole text must be one expression. The result keeps a copy of `target`. */
struct expression *expression_parse(const struct target *target, const char *text,
                                    enum expression_use use, const char **rest, GError **error);
void expression_free(struct expression *expression);
typedef struct expression Expression; /* for g_autoptr(Expression) */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expression, expression_free)
const char *expression_text(const struct expression *expression);

/* Changes nothing in the machine. */
bool expression_evaluate(const struct expression *expression, struct expression_value *value,
                         GError **error);

/* Whether it is a variable or [memory], rather than a register or a result. */
bool expression_is_memory(const struct expression *expression);
/* Where that memory is or, for any other expression, where its value points: a number below
 * 10000h in the segment `otherwise`, and a larger one linear. `size` gets the bytes of the
 * memory or of the label's items, or 0 if that is not known. */
bool expression_address(const struct expression *expression, enum cpu_segment otherwise,
                        struct far_address *address, unsigned *size, GError **error);

/* Stores in the register or memory that it names. Call debugger_edited() after it. */
bool expression_assign(const struct expression *expression, const struct expression_value *value,
                       GError **error);

#endif
