/* What a user has typed, read a piece at a time. Each function moves past what it reads and the
 * spaces after it, or else sets `error` and returns false or NULL. */
#ifndef EMU_TOOLS_DEBUG_PHRASE_H
#define EMU_TOOLS_DEBUG_PHRASE_H

#include "emu/target/expression.h"

struct phrase {
    const struct target *target;
    const char *text; /* what is left */
    GError **error;
};

/* Whether a word or punctuation comes next. Neither sets an error, and the second does not move. */
bool phrase_take(struct phrase *phrase, const char *word);
static inline bool phrase_has(struct phrase phrase, const char *word)
{
    return phrase_take(&phrase, word);
}

/* Evaluates it too, unless `value` is NULL. */
struct expression *phrase_expression(struct phrase *phrase, enum expression_use use,
                                     struct expression_value *value);
/* An expression whose value must lie in a range, and any comma. `what` names it in messages. */
bool phrase_number(struct phrase *phrase, const char *what, int64_t least, int64_t most,
                   int64_t *number);
/* The same, but at the end of the text `number` keeps its value. */
bool phrase_optional(struct phrase *phrase, const char *what, int64_t least, int64_t most,
                     int64_t *number);
bool phrase_end(const struct phrase *phrase); /* fails unless nothing is left */

#define phrase_fail(phrase, ...) base_fail((phrase)->error, BASE_ERROR_INPUT, __VA_ARGS__)

#endif
