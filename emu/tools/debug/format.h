/* Values as text. g_free() each result. */
#ifndef EMU_TOOLS_DEBUG_FORMAT_H
#define EMU_TOOLS_DEBUG_FORMAT_H

#include "emu/tools/debug/phrase.h"

#define FORMAT_LETTERS "xduotcf" /* as in gdb */
enum { FORMAT_LONGEST_STRING = 256 };

/* In hexadecimal and decimal if `letter` is 0. */
char *format_value(const struct expression_value *value, char letter);
/* It ends before a zero, or after DOS's dollar sign. */
char *format_string(const struct target *target, struct far_address address);

/* A log is text in which each {EXPRESSION}, {/d EXPRESSION} or {%04x EXPRESSION} is filled in, with
 * "?" if it has no value now. Both return NULL for a mistake in the text. */
char *format_log(const struct target *target, const char *log, GError **error);
/* The log that prints what printf would, given "FORMAT", VALUE... */
char *format_log_of_printf(struct phrase *phrase);

#endif
