/* Key scripts: `0.5:space 1:+left 2:-left 3:"hello\n" ctrl+c`. docs/running.md has the rules. */
#ifndef EMU_CAPTURE_KEYS_H
#define EMU_CAPTURE_KEYS_H

#include <stdint.h>

#include "emu/base/error.h"

struct machine;

struct keys_event {
    double seconds;
    uint16_t key; /* as for machine_key() */
    bool down;
};

/* Returns struct keys_event in order of time. */
GArray *keys_parse(const char *script, GError **error);
/* Hands them to the machine, with the script's time zero at `start` seconds. */
void keys_queue(const GArray *events, struct machine *machine, double start);

/* ---- A US keyboard, in the codes of machine_key() ---- */

enum { KEYBOARD_SHIFT = 0x2A };

/* The key with this name in any letter case, or with this character on it; 0 if there is none. */
uint16_t keyboard_key(const char *name, GError **error);
/* The key that types `character`, and whether it takes Shift; 0 if there is none. */
uint16_t keyboard_key_for(char character, bool *shifted);

#endif
