#include "emu/machine/dos/stamp.h"

#include <glib.h>

/* The fraction of a second that marks a time as chosen by a program. It is part of the overlay's
 * format. Being in the time itself, it follows the file through a rename, ends with the next write,
 * and needs no note in the user's folder. */
enum { CHOSEN_NANOSECONDS = 130013000 };

enum { YEARS = 128 };

struct dos_stamp dos_stamp_pack(int year, int month, int day, int hour, int minute, int second)
{
    return (struct dos_stamp){.time = (uint16_t)(hour << 11 | minute << 5 | second / 2),
                              .date = (uint16_t)((year - DOS_FIRST_YEAR) << 9 | month << 5 | day)};
}

struct dos_stamp dos_stamp_from_host(struct timespec modified, bool fixed)
{
    if (fixed && modified.tv_nsec != CHOSEN_NANOSECONDS)
        return (struct dos_stamp){.date = DOS_FIXED_DATE};
    g_autoptr(GDateTime) local = g_date_time_new_from_unix_local(modified.tv_sec);
    int year = local ? g_date_time_get_year(local) : 0;
    if (year < DOS_FIRST_YEAR || year >= DOS_FIRST_YEAR + YEARS)
        return dos_stamp_pack(DOS_FIRST_YEAR, 1, 1, 0, 0, 0);
    return dos_stamp_pack(year, g_date_time_get_month(local), g_date_time_get_day_of_month(local),
                          g_date_time_get_hour(local), g_date_time_get_minute(local),
                          g_date_time_get_second(local));
}

bool dos_stamp_to_host(struct dos_stamp stamp, struct timespec *modified)
{
    g_autoptr(GDateTime) local = g_date_time_new_local(
        DOS_FIRST_YEAR + (stamp.date >> 9), stamp.date >> 5 & 0x0F, stamp.date & 0x1F,
        stamp.time >> 11, stamp.time >> 5 & 0x3F, (stamp.time & 0x1F) * 2);
    if (local)
        *modified = (struct timespec){g_date_time_to_unix(local), CHOSEN_NANOSECONDS};
    return local;
}
