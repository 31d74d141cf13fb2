/* A message as a picture: a spare machine shows it in text mode, with the BIOS's font. */
#include "emu/front/window/player.h"

enum { TEXT_MEMORY = 0xB8000, COLUMNS = 80, ROWS = 25, MARGIN = 2, BRIGHT_RED = 0x0C };

void player_show_message(struct player *player, const char *message)
{
    enum { WIDTH = COLUMNS - 2 * MARGIN, ROOM = WIDTH * (ROWS - 2 * MARGIN) };
    g_autoptr(machine_t) machine = machine_new(&(struct machine_config){0});
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    g_autofree char *text =
        g_convert_with_fallback(valid, -1, "CP437", "UTF-8", "?", NULL, NULL, NULL);
    for (unsigned i = 0; text && text[i] && i < ROOM; i++) {
        unsigned cell = (MARGIN + i / WIDTH) * COLUMNS + MARGIN + i % WIDTH;
        machine_poke16(machine, TEXT_MEMORY + 2 * cell, BRIGHT_RED << 8 | (uint8_t)text[i]);
    }
    window_show(player_window(player), machine_still_frame(machine));
}
