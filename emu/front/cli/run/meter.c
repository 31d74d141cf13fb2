/* Shows in the window how many clocks each frame used. */
#include "emu/front/cli/run/modes.h"

#include "emu/base/number.h"

enum { GREEN = 0x40FF40, RED = 0xFF4040, WHITE = 0xFFFFFF, GRAPH_SHARE = 4, FULL_PERCENT = 98 };

static void show_figures(struct player *player, const struct paced_frames *frames)
{
    g_autofree char *status = g_strdup_printf(
        "%s of %s clocks a frame (%.0f%%), at most %s", number_grouped(frames->mean_work).text,
        number_grouped(frames->refresh_clocks).text,
        100.0 * (double)frames->mean_work / (double)frames->refresh_clocks,
        number_grouped(frames->most_work).text);
    player_set_status(player, status);
}

void run_show_meter(struct player *player, const struct machine *machine, const struct meter *meter)
{
    struct paced_frames frames = meter ? meter_frames(meter) : (struct paced_frames){0};
    g_autoptr(GArray) list = frames.list;
    if (!list || !list->len) {
        window_mark(player_window(player), NULL, 0);
        player_set_status(player, NULL);
        return;
    }
    struct vga_geometry geometry = vga_geometry(machine_vga(machine));
    unsigned full = geometry.height / GRAPH_SHARE, pitch = MAX(1, geometry.width / METER_FRAMES);
    unsigned count = MIN(list->len, METER_FRAMES);
    struct window_mark marks[METER_FRAMES + 1] = {
        {0, geometry.height - full, pitch * METER_FRAMES, 0, WHITE}};
    for (unsigned i = 0; i < count; i++) {
        const struct paced_frame *frame =
            &g_array_index(list, struct paced_frame, list->len - count + i);
        unsigned height = MIN(frame->work * full / frames.refresh_clocks, 2 * full);
        bool late = frame->missed || 100 * frame->work >= FULL_PERCENT * frames.refresh_clocks;
        marks[i + 1] = (struct window_mark){i * pitch + 1, geometry.height - height, 0, height,
                                            late ? RED : GREEN};
    }
    window_mark(player_window(player), marks, count + 1);
    show_figures(player, &frames);
}
