#include "emu/front/cli/run/meter.h"

#include "emu/base/number.h"

enum { GREEN = 0x40FF40, RED = 0xFF4040, WHITE = 0xFFFFFF, GRAPH_SHARE = 4, FULL_PERCENT = 98 };

static void show_figures(struct player *player, const struct paced_frame *frames, unsigned count)
{
    uint64_t work = 0, clocks = 0, most = 0;
    for (unsigned i = 0; i < count; i++) {
        work += frames[i].work;
        clocks += frames[i].clocks;
        most = MAX(most, frames[i].work);
    }
    g_autofree char *status =
        g_strdup_printf("%s of %s clocks a frame (%.0f%%), at most %s",
                        number_grouped((int64_t)(work / count)).text,
                        number_grouped((int64_t)(clocks / count)).text,
                        100.0 * (double)work / (double)clocks, number_grouped((int64_t)most).text);
    player_set_status(player, status);
}

void run_show_meter(struct player *player, const struct machine *machine, const struct meter *meter)
{
    unsigned count = 0;
    const struct paced_frame *frames = meter ? meter_frames(meter, &count) : NULL;
    if (!count) {
        window_mark(player_window(player), NULL, 0);
        player_set_status(player, NULL);
        return;
    }
    struct vga_geometry geometry = vga_geometry(machine_vga(machine));
    unsigned full = geometry.height / GRAPH_SHARE, pitch = MAX(1, geometry.width / METER_FRAMES);
    struct window_mark marks[METER_FRAMES + 1] = {
        {0, geometry.height - full, pitch * METER_FRAMES, 0, WHITE}};
    for (unsigned i = 0; i < count; i++) {
        unsigned height = frames[i].work * full / frames[i].clocks;
        bool all = 100 * frames[i].work >= FULL_PERCENT * frames[i].clocks;
        marks[i + 1] = (struct window_mark){i * pitch + 1, geometry.height - height, 0, height,
                                            all ? RED : GREEN};
    }
    window_mark(player_window(player), marks, count + 1);
    show_figures(player, frames, count);
}
