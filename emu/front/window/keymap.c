/* The host's keys by their place, so that a game's cluster of keys keeps its shape on any layout.
 */
#include "emu/capture/keys.h"
#include "emu/front/window/internal.h"

/* clang-format off */
/* Where SDL's name for a key is not one that key scripts know. */
static const char *const names[SDL_NUM_SCANCODES] = {
    [SDL_SCANCODE_LCTRL] = "lctrl", [SDL_SCANCODE_RCTRL] = "rctrl",
    [SDL_SCANCODE_LSHIFT] = "lshift", [SDL_SCANCODE_RSHIFT] = "rshift",
    [SDL_SCANCODE_LALT] = "lalt", [SDL_SCANCODE_RALT] = "ralt",
    [SDL_SCANCODE_NONUSHASH] = "backslash", [SDL_SCANCODE_NONUSBACKSLASH] = "backslash",
    [SDL_SCANCODE_KP_0] = "kp0", [SDL_SCANCODE_KP_1] = "kp1", [SDL_SCANCODE_KP_2] = "kp2",
    [SDL_SCANCODE_KP_3] = "kp3", [SDL_SCANCODE_KP_4] = "kp4", [SDL_SCANCODE_KP_5] = "kp5",
    [SDL_SCANCODE_KP_6] = "kp6", [SDL_SCANCODE_KP_7] = "kp7", [SDL_SCANCODE_KP_8] = "kp8",
    [SDL_SCANCODE_KP_9] = "kp9", [SDL_SCANCODE_KP_PERIOD] = "kpperiod",
    [SDL_SCANCODE_KP_PLUS] = "kpplus", [SDL_SCANCODE_KP_MINUS] = "kpminus",
    [SDL_SCANCODE_KP_MULTIPLY] = "kpmultiply", [SDL_SCANCODE_KP_DIVIDE] = "kpdivide",
    [SDL_SCANCODE_KP_ENTER] = "kpenter",
};
/* clang-format on */

uint16_t window_guest_key(SDL_Scancode place)
{
    return keyboard_key(names[place] ? names[place] : SDL_GetScancodeName(place), NULL);
}
