#include "emu/tools/profile/timeline.h"

enum {
    MOST_MOMENTS = 45000,  /* one for each 8 dots of mode 13h */
    EARLY_FRAMES = 16,     /* all are sampled, for the sake of short runs */
    SAMPLE_PERIOD = 29,    /* a prime, so that it keeps step with no program's rhythm */
    LEAST_WORK_SHARE = 50, /* a frame counts as idle below one part in so many */
};

static void begin(struct timeline *timeline, uint64_t time)
{
    struct timeline_frame *frame = &timeline->current;
    frame->number = machine_frames(timeline->machine);
    timeline->sampling =
        timeline->wanted && (frame->number < EARLY_FRAMES || frame->number % SAMPLE_PERIOD == 0);
    frame->start = timeline->next_time = time;
    frame->work = 0;
    const struct vga *vga = machine_vga(timeline->machine);
    frame->geometry = vga_geometry(vga);
    struct vga_beam beam = vga_beam(vga, time);
    unsigned lines = MAX(frame->geometry.total_lines, 1);
    frame->first_dot =
        (beam.line + lines - frame->geometry.visible_lines) % lines * frame->geometry.total_dots +
        beam.dot;
    timeline->grain = 1 + frame->geometry.frame_clocks / MOST_MOMENTS;
    g_array_set_size(frame->moments, 0);
}

void timeline_init(struct timeline *timeline, const struct machine *machine, bool wanted)
{
    *timeline = (struct timeline){
        .machine = machine,
        .wanted = wanted,
        .current.moments = g_array_new(false, false, sizeof(struct moment)),
        .kept.moments = g_array_new(false, false, sizeof(struct moment)),
    };
    begin(timeline, cpu_clock(machine_cpu(machine)));
}

void timeline_clear(struct timeline *timeline)
{
    g_array_unref(timeline->current.moments);
    g_array_unref(timeline->kept.moments);
}

void timeline_add(struct timeline *timeline, struct moment moment, uint64_t clocks)
{
    if (!moment.waiting)
        timeline->current.work += clocks;
    /* Samples lie on a grid, so it is all one how a REP is cut into steps. */
    uint64_t end = moment.time + clocks, grain = timeline->grain;
    if (end <= timeline->next_time)
        return;
    moment.time = timeline->next_time;
    g_array_append_val(timeline->current.moments, moment);
    timeline->next_time += (end - moment.time + grain - 1) / grain * grain;
}

static bool is_busy(const struct timeline_frame *frame)
{
    return frame->work * LEAST_WORK_SHARE > frame->end - frame->start;
}

void timeline_frame_end(struct timeline *timeline, uint64_t time)
{
    timeline->current.end = time;
    /* Frame 0 began part of the way through, so any other is better. */
    if (timeline->sampling &&
        (is_busy(&timeline->current) || !is_busy(&timeline->kept) || timeline->kept.number == 0)) {
        struct timeline_frame spare = timeline->kept;
        timeline->kept = timeline->current;
        timeline->current = spare;
    }
    begin(timeline, time);
}

const struct timeline_frame *timeline_finish(struct timeline *timeline, uint64_t time)
{
    if (!timeline->wanted)
        return NULL;
    timeline->current.end = time;
    return timeline->kept.moments->len > 0 ? &timeline->kept : &timeline->current;
}
