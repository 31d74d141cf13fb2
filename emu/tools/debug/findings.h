/* The mistakes of a run that goes back and forth, and is edited.
 *
 * One checker sees each clock once, as the run first gets there, and ignores replays. Its state
 * cannot go back, so after an edit in the past a new one replays the run as it now is. The list
 * outlives checkers, and knows which mistakes the user has been told of. */
#ifndef EMU_TOOLS_DEBUG_FINDINGS_H
#define EMU_TOOLS_DEBUG_FINDINGS_H

#include "emu/target/mistakes.h"
#include "emu/tools/debug/past.h"

struct findings {
    struct checker_options options; /* the owner's to set */
    enum {
        FINDINGS_OFF,
        FINDINGS_ON,
        FINDINGS_AT_END /* they were too slow, and replay only the run's last moments */
    } mode;
    /* The rest is private. */
    struct target target;
    struct past *past;
    struct checker *checker; /* NULL, or it has seen the run up to past_end() */
    bool finished;           /* it has been told that the run is over */
    unsigned taken;          /* how many mistakes it had at the last look */
    GPtrArray *found;
    GArray *edits;
    double speed, host_seconds, emulated_seconds;
};

void findings_init(struct findings *findings, const struct target *target, struct past *past);
void findings_clear(struct findings *findings);

/* `speed` is the multiple of real time to which they give way, or 0. */
void findings_turn_on(struct findings *findings, double speed);
void findings_turn_off(struct findings *findings);

/* Call it before each motion forwards, and make that of findings_run(), which is past_run(). */
void findings_prepare(struct findings *findings);
enum machine_stop findings_run(struct findings *findings, struct machine_limits limits,
                               bool one_step);
/* Returns true if they have just become FINDINGS_AT_END, since the run has fallen behind. */
bool findings_give_way(struct findings *findings);
/* After a change to the machine, and before past_edited(). */
void findings_edited(struct findings *findings, const struct checker_edit *edit);

/* The earliest mistake that has shown by now and has not been told, or NULL. */
const struct mistake *findings_due(const struct findings *findings);
void findings_told(struct findings *findings, const struct mistake *mistake);
/* Of struct mistake, valid until the next motion or edit. Unref it. */
GPtrArray *findings_list(struct findings *findings);

#endif
