#include "emu/source/fasm/dump.h"

#include <stdlib.h>

#include "emu/base/bytes.h"
#include "emu/source/statement.h"

#define SIGNATURE "fas\x1A"
#define FROM_MACRO 0x80000000U

enum {
    HEADER_STRINGS = 16,
    HEADER_SYMBOLS = 24,
    HEADER_TEXT = 32,
    HEADER_ROWS = 40,
    HEADER_SIZE = 48
};
enum { LINE_FILE = 0, LINE_NUMBER = 4, LINE_CALLER = 8, LINE_DEFINITION = 12, LINE_TOKENS = 16 };

static size_t length_size(unsigned kind)
{
    return kind == FASM_STRING ? sizeof(uint32_t) : kind == FASM_WORD || kind == FASM_HANDLED;
}

struct fasm_token fasm_next_token(const uint8_t **tokens)
{
    const uint8_t *at = *tokens;
    size_t counted = length_size(*at);
    struct fasm_token token = {*at, (const char *)at + 1 + counted, 0};
    if (counted)
        token.length = token.kind == FASM_STRING ? bytes_dword(at + 1) : at[1];
    if (token.kind != FASM_END)
        *tokens += 1 + counted + token.length;
    return token;
}

bool fasm_token_in(struct fasm_token token, const char *words)
{
    return token.kind != FASM_STRING &&
           statement_word_in((struct statement_word){token.text, token.length}, words);
}

static int compare_position(const void *key, const void *item)
{
    uint32_t wanted = *(const uint32_t *)key, position = ((const struct fasm_line *)item)->position;
    return (wanted > position) - (wanted < position);
}

const struct fasm_line *fasm_dump_line(const struct fasm_dump *dump, uint32_t position)
{
    const GArray *lines = dump->lines;
    return lines->len ? bsearch(&position, lines->data, lines->len, sizeof(struct fasm_line),
                                compare_position)
                      : NULL;
}

/* What follows the line's last token, or NULL if it does not end before `end`. */
static const uint8_t *skip_tokens(const uint8_t *at, const uint8_t *end)
{
    while (at < end && *at != FASM_END) {
        size_t counted = length_size(*at), left = (size_t)(end - at) - 1;
        if (counted > left ||
            (counted && (counted > 1 ? bytes_dword(at + 1) : at[1]) > left - counted))
            return NULL;
        fasm_next_token(&at);
    }
    return at < end ? at + 1 : NULL;
}

/* A line refers only to what comes before it, and each line before it ends in a zero. */
static bool place_line(const struct fasm_dump *dump, struct fasm_line *line)
{
    const uint8_t *fields = dump->text.start + line->position;
    uint32_t number = bytes_dword(fields + LINE_NUMBER), file = bytes_dword(fields + LINE_FILE);
    line->from_macro = number & FROM_MACRO;
    if (!line->from_macro) {
        if (file && file >= line->position)
            return false;
        line->at = line->body =
            (struct fasm_place){file ? (const char *)dump->text.start + file : "", number};
        return true;
    }
    const struct fasm_line *caller = fasm_dump_line(dump, bytes_dword(fields + LINE_CALLER));
    const struct fasm_line *definition =
        fasm_dump_line(dump, bytes_dword(fields + LINE_DEFINITION));
    if (!caller || !definition)
        return false;
    line->at = caller->at;
    line->body = definition->body;
    return true;
}

static bool read_lines(struct fasm_dump *dump)
{
    const uint8_t *end = dump->text.start + dump->text.size;
    for (const uint8_t *at = dump->text.start; at < end;) {
        if (end - at <= LINE_TOKENS)
            return false;
        struct fasm_line line = {(uint32_t)(at - dump->text.start), .tokens = at + LINE_TOKENS};
        at = skip_tokens(line.tokens, end);
        if (!at || !place_line(dump, &line))
            return false;
        g_array_append_val(dump->lines, line);
    }
    return true;
}

static bool find_table(const uint8_t *bytes, size_t size, unsigned field, struct fasm_bytes *table)
{
    uint32_t start = bytes_dword(bytes + field), length = bytes_dword(bytes + field + sizeof start);
    if (start > size || length > size - start)
        return false;
    *table = (struct fasm_bytes){bytes + start, length};
    return true;
}

struct fasm_dump *fasm_dump_read(const uint8_t *bytes, size_t size)
{
    g_autoptr(FasmDump) dump = g_new0(struct fasm_dump, 1);
    dump->lines = g_array_new(false, false, sizeof(struct fasm_line));
    bool sound = size >= HEADER_SIZE && memcmp(bytes, SIGNATURE, strlen(SIGNATURE)) == 0 &&
                 find_table(bytes, size, HEADER_STRINGS, &dump->strings) &&
                 find_table(bytes, size, HEADER_SYMBOLS, &dump->symbols) &&
                 find_table(bytes, size, HEADER_TEXT, &dump->text) &&
                 find_table(bytes, size, HEADER_ROWS, &dump->rows) && read_lines(dump);
    return sound ? g_steal_pointer(&dump) : NULL;
}

void fasm_dump_free(struct fasm_dump *dump)
{
    g_array_unref(dump->lines);
    g_free(dump);
}
