/* Tells waiting from work, and finds where the program's own frames begin.
 *
 * A program does not say what paces it, so a list of frames is kept for each thing that could, and
 * the one that fits is chosen after the run. */
#ifndef EMU_TARGET_FRAMES_PACING_H
#define EMU_TARGET_FRAMES_PACING_H

#include "emu/target/frames/poll.h"

/* What marks the start of the program's frames, from the surest sign to the least. */
enum pacing_kind {
    PACING_RETRACE, /* the end of its wait for the vertical retrace */
    PACING_WAKING,  /* the end of an idle time after which it draws */
    PACING_SWEEP,   /* its return to where it began to redraw the screen */
    PACING_NONE,    /* nothing: the display's frames stand in */
    PACING_COUNT
};

struct paced_frame {
    uint64_t clocks, work;
    uint64_t missed; /* retraces that went by while it was being made */
};

struct paced_frames {
    enum pacing_kind pacing;
    GArray *list; /* of struct paced_frame */
    uint64_t least_work, mean_work, most_work, missed;
    uint64_t refresh_clocks; /* of one frame of the display */
    double per_second;       /* without pacing: of the frames in which something was drawn */
};

/* An instruction that reads the VGA's status. */
struct status_reader {
    uint32_t address;
    bool awaits_retrace; /* was seen to wait until a vertical retrace began */
    struct status_test test;
};

/* A moment, with the clocks of waiting that came before it. */
struct pacing_mark {
    uint64_t time, polling, idle;
};

struct frame_list {
    bool begun;
    struct pacing_mark last;
    uint64_t clocks; /* of all of `frames` */
    GArray *frames;  /* of struct paced_frame */
};

struct pacing {
    const struct machine *machine;
    uint64_t frame_clocks; /* of the display */
    uint64_t polling, idle;
    struct frame_list lists[PACING_COUNT];

    /* The last read of the status, and what has run since. */
    const struct status_reader *reader;
    uint64_t read_time;
    uint8_t status;
    bool looped; /* it ended a turn of a polling loop */
    uint64_t steps_since;
    unsigned traits_since;

    bool woke; /* an idle time has ended, and nothing has been drawn since */
    struct pacing_mark waking;

    uint32_t anchor; /* the video address that begins each sweep */
    uint32_t swept;  /* bytes written since */

    bool drawn; /* in this frame of the display */
    uint64_t drawn_frames;
};

enum { PACING_LEAST_SWEEP = 16000, PACING_MOST_SWEEP = 4 * 0x10000 };

void pacing_init(struct pacing *pacing, const struct machine *machine);
void pacing_clear(struct pacing *pacing);

static inline void pacing_steps(struct pacing *pacing, size_t count, unsigned traits)
{
    pacing->steps_since += count;
    pacing->traits_since |= traits;
}

/* Returns the clocks since the previous read if they were one turn of a polling loop, else 0. */
uint64_t pacing_status_read(struct pacing *pacing, struct status_reader *site, uint8_t status,
                            uint64_t time);
bool pacing_is_polling(const struct pacing *pacing, uint32_t instruction);
void pacing_port_write(struct pacing *pacing, uint16_t port);
/* `clocks` that ended at `time` were spent halted or in a loop that only waits. */
void pacing_idle(struct pacing *pacing, uint64_t clocks, uint64_t time);
void pacing_display_frame(struct pacing *pacing, uint64_t time);

void pacing_drawing_begins(struct pacing *pacing, uint32_t address, uint64_t time);
static inline void pacing_video_write(struct pacing *pacing, uint32_t address, uint64_t time)
{
    pacing->drawn = true;
    if (++pacing->swept >= PACING_MOST_SWEEP || address == pacing->anchor || pacing->woke)
        pacing_drawing_begins(pacing, address, time);
}

/* Rises with each of the program's frames, whatever paces it. */
uint64_t pacing_frame_number(const struct pacing *pacing);
bool pacing_is_synchronised(const struct pacing *pacing);

/* Fills in `frames`, whose list is a new reference. */
void pacing_summarise(const struct pacing *pacing, struct paced_frames *frames);

#endif
