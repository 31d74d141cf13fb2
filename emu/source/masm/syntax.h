/* Just enough of MASM's and TASM's line syntax to tell what a line defines. */
#ifndef EMU_SOURCE_MASM_SYNTAX_H
#define EMU_SOURCE_MASM_SYNTAX_H

#include "emu/source/statement.h"

struct masm_line {
    struct statement_word label; /* before a colon */
    /* What the operation defines. It stands first (`draw PROC`), or in IDEAL mode second. */
    struct statement_word name;
    struct statement_word operation, operand;
};

struct masm_line masm_split(const char *text);

/* The bytes of each item that the operation declares, or 0 if it is no kind of data. */
unsigned masm_data_unit(struct statement_word operation);

/* The file that the line names after INCLUDE or INCBIN, or NULL. g_free() it. */
char *masm_included(const struct masm_line *line);

/* In lower case, since names match in any. g_free() it. */
char *masm_key(struct statement_word word);

#endif
