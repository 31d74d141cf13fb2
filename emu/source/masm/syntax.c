#include "emu/source/masm/syntax.h"

#include <glib.h>
#include <string.h>

#define DEFINERS "proc endp segment ends macro struc struct union record typedef label"

unsigned masm_data_unit(struct statement_word operation)
{
    static const struct {
        const char *words;
        unsigned unit;
    } kinds[] = {{"db byte sbyte incbin", 1}, {"dw word sword", 2},  {"dd dword sdword real4", 4},
                 {"df dp fword", 6},          {"dq qword real8", 8}, {"dt tbyte real10", 10}};
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (statement_word_in(operation, kinds[i].words))
            return kinds[i].unit;
    return 0;
}

/* `inc BYTE PTR [bx]`, and in IDEAL mode `inc BYTE [bx]`, define nothing. */
static bool declares_data(struct statement_word word)
{
    struct statement_word next = statement_word_after(word);
    return masm_data_unit(word) &&
           (word.length == 2 || !(statement_word_in(next, "ptr") || next.text[0] == '['));
}

struct masm_line masm_split(const char *text)
{
    struct statement_word none = {text, 0}, first = statement_word_at(text);
    struct masm_line line = {none, none, first, statement_word_after(first)};
    if (first.length && line.operand.text[0] == ':') {
        line.label = first;
        line.operation = statement_word_at(line.operand.text + strspn(line.operand.text, ":"));
        line.operand = statement_word_after(line.operation);
    }
    if (statement_word_in(line.operation, DEFINERS) && !declares_data(line.operand)) {
        line.name = line.operand;
    } else if (line.operation.length && !masm_data_unit(line.operation) &&
               (statement_word_in(line.operand, DEFINERS " equ") || declares_data(line.operand) ||
                line.operand.text[0] == '=')) {
        line.name = line.operation;
        line.operation = line.operand;
        line.operation.length = MAX(line.operation.length, 1);
        line.operand = statement_word_after(line.operation);
    }
    return line;
}

char *masm_included(const struct masm_line *line)
{
    if (!statement_word_in(line->operation, "include incbin"))
        return NULL;
    const char *name = line->operand.text;
    if (*name == '<' || *name == '"' || *name == '\'')
        return g_strndup(name + 1, strcspn(name + 1, *name == '<' ? ">" : (char[]){*name, 0}));
    return g_strchomp(g_strndup(name, strcspn(name, ";,")));
}

char *masm_key(struct statement_word word)
{
    return g_ascii_strdown(word.text, (gssize)word.length);
}
