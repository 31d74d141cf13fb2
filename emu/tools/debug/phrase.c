#include "emu/tools/debug/phrase.h"

#include <inttypes.h>
#include <string.h>

bool phrase_take(struct phrase *phrase, const char *word)
{
    if (g_ascii_strncasecmp(phrase->text, word, strlen(word)) != 0)
        return false;
    const char *next = phrase->text + strlen(word);
    if (g_ascii_isalpha(*word) && (g_ascii_isalnum(*next) || *next == '_' || *next == '.'))
        return false;
    phrase->text = next + strspn(next, " \t");
    return true;
}

struct expression *phrase_expression(struct phrase *phrase, enum expression_use use,
                                     struct expression_value *value)
{
    struct expression *expression =
        expression_parse(phrase->target, phrase->text, use, &phrase->text, phrase->error);
    if (expression && value && !expression_evaluate(expression, value, phrase->error))
        g_clear_pointer(&expression, expression_free);
    return expression;
}

bool phrase_number(struct phrase *phrase, const char *what, int64_t least, int64_t most,
                   int64_t *number)
{
    if (!*phrase->text)
        return phrase_fail(phrase, "%s is missing; 'help' shows the forms", what);
    struct expression_value value;
    g_autoptr(Expression) expression = phrase_expression(phrase, EXPRESSION_VALUE, &value);
    if (!expression)
        return false;
    phrase_take(phrase, ",");
    *number = value.number;
    return (value.number >= least && value.number <= most) ||
           phrase_fail(phrase, "%s must be from %" PRId64 " to %" PRId64 ", not %s", what, least,
                       most, expression_text(expression));
}

bool phrase_optional(struct phrase *phrase, const char *what, int64_t least, int64_t most,
                     int64_t *number)
{
    return !*phrase->text || phrase_number(phrase, what, least, most, number);
}

bool phrase_end(const struct phrase *phrase)
{
    return !*phrase->text ||
           phrase_fail(phrase, "unexpected '%s'; 'help' shows the forms", phrase->text);
}
