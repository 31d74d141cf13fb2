/* Numbers as people type them. Messages quote the text; add the option with g_prefix_error(). */
#ifndef EMU_BASE_NUMBER_H
#define EMU_BASE_NUMBER_H

#include <stdint.h>

#include "emu/base/error.h"

/* Reads a whole number from `least` to `most`, in NASM's forms: 19, 0x13, 13h, $13, 0b10011,
 * 10011b, 23q, with a sign, and with _ between digits or commas between thousands. A leading zero
 * does not mean octal. */
bool number_parse(const char *text, int64_t least, int64_t most, int64_t *value, GError **error);

/* The same with fractions (4.77, .5, 1e3), whatever the locale. */
bool number_parse_real(const char *text, double least, double most, double *value, GError **error);

/* Reads a time of zero seconds or more: 2, 0.5, 2s, 500ms. */
bool number_parse_seconds(const char *text, double *seconds, GError **error);

/* "544,017". The text lasts to the end of the expression: printf("%s", number_grouped(n).text). */
struct number_text {
    char text[sizeof "-9,223,372,036,854,775,808"];
};
struct number_text number_grouped(int64_t value);

#endif
