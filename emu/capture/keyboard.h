/* The keys of a US keyboard, in the codes of machine_key(). */
#ifndef EMU_CAPTURE_KEYBOARD_H
#define EMU_CAPTURE_KEYBOARD_H

#include <stdint.h>

#include "emu/base/error.h"

enum { KEYBOARD_SHIFT = 0x2A };

/* The key with this name in any letter case, or with this character on it; 0 if there is none. */
uint16_t keyboard_key(const char *name, GError **error);
/* The key that types `character`, and whether it takes Shift; 0 if there is none. */
uint16_t keyboard_key_for(char character, bool *shifted);

#endif
