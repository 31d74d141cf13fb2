/* The file that `fasm -s` writes. FASM's own fas.txt gives its layout. Even after an error it has
 * the lines that the preprocessor got through, with macros expanded, as tokens. */
#ifndef EMU_SOURCE_FASM_DUMP_H
#define EMU_SOURCE_FASM_DUMP_H

#include "emu/source/internal.h"

struct fasm_bytes {
    const uint8_t *start;
    size_t size;
};

struct fasm_place {
    const char *file; /* the path by which FASM opened it; "" for the one that it was given */
    unsigned line;
};

struct fasm_line {
    uint32_t position;          /* by which the dump refers to it */
    struct fasm_place at, body; /* as in struct source_span */
    bool from_macro;
    const uint8_t *tokens;
};

struct fasm_dump {
    struct fasm_bytes strings, symbols, text, rows; /* `rows` is empty after an error */
    GArray *lines;                                  /* in order of position */
};

/* `bytes` must outlive it. Returns NULL if they are cut or inconsistent. */
struct fasm_dump *fasm_dump_read(const uint8_t *bytes, size_t size);
void fasm_dump_free(struct fasm_dump *dump);
typedef struct fasm_dump FasmDump;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FasmDump, fasm_dump_free)

const struct fasm_line *fasm_dump_line(const struct fasm_dump *dump, uint32_t position);

enum fasm_token_kind {
    FASM_END = 0,
    FASM_WORD = 0x1A,
    FASM_STRING = '"',
    FASM_HANDLED = ';', /* a word; from it on, the line was the preprocessor's */
};

struct fasm_token {
    unsigned kind; /* one of those, or a character that stands for itself */
    const char *text;
    size_t length;
};

/* Takes the next token of a line's `tokens`. At the end it stays there. */
struct fasm_token fasm_next_token(const uint8_t **tokens);
/* Whether it is one of `words`, which have spaces between them. */
bool fasm_token_in(struct fasm_token token, const char *words);

/* ---- program.c ---- */

/* The document that FASM read by this path, or NULL. */
typedef struct source_document *fasm_find_document(void *context, const char *path);

/* Gives a source that has its bytes the origin, sections, symbols and spans. Returns false if the
 * dump does not describe them. */
bool fasm_read_program(struct source *source, const struct fasm_dump *dump,
                       fasm_find_document *find, void *context);

/* The first line that was assembled, outside VIRTUAL, with this directive; or NULL. `*operand` is
 * the token after it. */
const struct fasm_line *fasm_find_directive(const struct fasm_dump *dump, const char *directive,
                                            struct fasm_token *operand);
/* Whether the line was assembled, and not passed over as by IF. */
bool fasm_was_assembled(const struct fasm_dump *dump, uint32_t position);

#endif
