/* One row of a NASM listing:
 *
 *         12 00000006 A1[0400]            <1>  mov ax,[speed]
 */
#ifndef EMU_SOURCE_NASM_ROW_H
#define EMU_SOURCE_NASM_ROW_H

#include <stdbool.h>
#include <stdint.h>

/* Columns count from the one after the line number and its space. */
enum { ROW_TEXT_COLUMN = 33, ROW_DATA_WIDTH = 19, ROW_UNKNOWN_BYTE = -1 };

struct row {
    unsigned line;
    unsigned depth; /* of includes, macros and %rep */
    const char *text;
    bool has_output;
    uint32_t offset; /* within the section */
    unsigned byte_count;
    int16_t bytes[ROW_DATA_WIDTH]; /* unknown if reserved or still to be relocated */
    uint32_t hidden_count;         /* bytes that are not shown: <res 64h>, <bin 4h> */
    uint32_t times;                /* <rep 3h> repeats the statement's bytes; otherwise 1 */
};

/* Returns false for a warning or anything else that is no row. */
bool row_parse(const char *line, struct row *row);

#endif
