/* The dates of files, between DOS's form and the host's. */
#ifndef EMU_MACHINE_DOS_STAMP_H
#define EMU_MACHINE_DOS_STAMP_H

#include <time.h>

#include "emu/machine/dos/state.h"

enum {
    DOS_FIRST_YEAR = 1980,
    DOS_FIXED_YEAR = 1990,
    DOS_FIXED_DATE = (DOS_FIXED_YEAR - DOS_FIRST_YEAR) << 9 | 1 << 5 | 1,
};

struct dos_stamp dos_stamp_pack(int year, int month, int day, int hour, int minute, int second);

/* With `fixed`, a file has the fixed date, so that runs repeat, unless a program chose its time. */
struct dos_stamp dos_stamp_from_host(struct timespec modified, bool fixed);
/* The time for a file whose stamp a program has chosen. False if the calendar has no such time. */
bool dos_stamp_to_host(struct dos_stamp stamp, struct timespec *modified);

#endif
