/* --set NAME=VALUE: from its text to a register or a variable of one routine. */
#ifndef EMU_TOOLS_TIME_SETTING_H
#define EMU_TOOLS_TIME_SETTING_H

#include "emu/target/target.h"
#include "emu/tools/time/timing.h"

struct setting {
    const char *text;                  /* as typed */
    const struct register_name *which; /* NULL for a variable */
    uint32_t offset; /* of a variable in the source, once it is bound; it may wrap below 0 */
    bool created;    /* it stands at its slot */
    bool is_segment; /* `low` is an offset in an .EXE, and the value is that of its segment */
    unsigned bits;
    bool swept;
    int64_t low, high;
    double real;       /* for a register of the 387, unless it is swept */
    const char *label; /* instead of a number, within `text`; binding fills in `low` and `high` */
};

struct settings {
    size_t count;
    struct setting all[TIMING_MAX_SETTINGS];
    uint64_t inputs; /* the combinations of swept values */
};

/* A later setting of a name replaces an earlier one. */
bool settings_parse(const char *const *texts, struct settings *settings, GError **error);
char *setting_name(const struct setting *setting); /* g_free() it */

/* The index of the setting for a variable of this name, preferring its exact case, or -1. */
int settings_find_variable(const struct settings *settings, const char *name);

/* Looks variables and labels up. A variable that the source lacks stands at its slot. */
bool settings_bind(struct settings *settings, const struct source *source, uint16_t slots,
                   GError **error);

/* Wide enough for a 386 to read one whole. */
enum { SETTING_SLOT_SIZE = 4, SETTING_SLOTS_SIZE = SETTING_SLOT_SIZE * TIMING_MAX_SETTINGS };

static inline uint16_t setting_slot(uint16_t slots, size_t index)
{
    return (uint16_t)(slots + index * SETTING_SLOT_SIZE);
}

/* Fills in the values of `run->input`. The last sweep given turns fastest. */
void settings_choose(const struct settings *settings, struct timing_run *run);
void settings_apply(const struct settings *settings, const struct timing_run *run,
                    const struct target *target);

#endif
