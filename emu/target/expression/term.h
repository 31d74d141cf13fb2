/* A parsed expression, shared by parse.c and evaluate.c. Users include expression.h. */
#ifndef EMU_TARGET_EXPRESSION_TERM_H
#define EMU_TARGET_EXPRESSION_TERM_H

#include "emu/target/expression.h"
#include "emu/target/registers.h"

enum term_kind {
    TERM_CONSTANT,
    TERM_REGISTER,
    TERM_CLOCK,
    TERM_FRAME,
    TERM_LINE,
    TERM_DOT,
    /* Of `left`. */
    TERM_MEMORY,
    TERM_ADDRESS_OF,
    TERM_NEGATE,
    TERM_INVERT,
    TERM_NOT,
    TERM_SIGNED,
    /* Of `left` and `right`. */
    TERM_PIXEL,
    TERM_FAR,
    TERM_LOGICAL_OR,
    TERM_LOGICAL_AND,
    TERM_OR,
    TERM_XOR,
    TERM_AND,
    TERM_EQUAL,
    TERM_UNEQUAL,
    TERM_LESS,
    TERM_GREATER,
    TERM_AT_MOST,
    TERM_AT_LEAST,
    TERM_SHIFT_LEFT,
    TERM_SHIFT_RIGHT,
    TERM_ADD,
    TERM_SUBTRACT,
    TERM_MULTIPLY,
    TERM_DIVIDE,
    TERM_REMAINDER,
};

struct term {
    enum term_kind kind;
    const struct term *left, *right;
    struct expression_value constant;
    const struct register_name *which;
    unsigned size; /* of TERM_MEMORY; for a label, and sums that begin with one, of its items */
};

struct expression {
    struct target target;
    char *text;
    GPtrArray *terms;
    const struct term *root;
};

#endif
