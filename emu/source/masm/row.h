/* One row of a listing, which each assembler sets out in columns of its own. */
#ifndef EMU_SOURCE_MASM_ROW_H
#define EMU_SOURCE_MASM_ROW_H

#include "emu/source/masm/copies.h"

struct masm_row {
    bool placed; /* it shows an offset */
    uint32_t offset;
    unsigned size;    /* of the bytes that it shows */
    unsigned depth;   /* of macros; TASM counts included files too */
    bool generated;   /* marked as the assembler's own, such as a procedure's prologue */
    const char *text; /* of the source, or what fits of it */
};

struct masm_rows {
    enum assembler_kind kind;
    const char *at, *end;
    size_t text_column;
    GString *line; /* the last one read, with spaces for its tabs */
};

struct masm_rows masm_rows_start(enum assembler_kind kind, GBytes *listing);
void masm_rows_end(struct masm_rows *rows);

/* Moves on to the next line, if there is one. */
bool masm_rows_next(struct masm_rows *rows);
/* False if that line is no row, but a heading or a part of the table of symbols. */
bool masm_rows_get(const struct masm_rows *rows, struct masm_row *row);

#endif
