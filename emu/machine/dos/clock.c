/* The date is a count of days, and the time of day is the BIOS's tick count. */
#include "emu/machine/bda.h"
#include "emu/machine/dos/services.h"

enum { LAST_YEAR = 2099, TICKS_PER_DAY = 0x1800B0, INVALID = 0xFF };
enum { SECOND = 100, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR }; /* hundredths */

static GDate date_of(int32_t day)
{
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, 1, G_DATE_JANUARY, DOS_FIRST_YEAR);
    g_date_add_days(&date, (guint)day);
    return date;
}

int32_t dos_day_of(int year, int month, int day)
{
    if (year < DOS_FIRST_YEAR || year > LAST_YEAR ||
        !g_date_valid_dmy((GDateDay)day, (GDateMonth)month, (GDateYear)year))
        return -1;
    GDate first = date_of(0), date = first;
    g_date_set_dmy(&date, (GDateDay)day, (GDateMonth)month, (GDateYear)year);
    return g_date_days_between(&first, &date);
}

static void note_midnight(struct dos *dos)
{
    if (dos_peek(dos, 0, BDA_MIDNIGHT)) {
        dos_poke(dos, 0, BDA_MIDNIGHT, 0);
        dos->state.day = MIN(dos->state.day + 1, dos_day_of(LAST_YEAR, G_DATE_DECEMBER, 31));
    }
}

static uint32_t time_of_day(struct dos *dos)
{
    note_midnight(dos);
    uint64_t ticks = dos_peek32(dos, 0, BDA_TICKS);
    return (uint32_t)(ticks % TICKS_PER_DAY * DAY / TICKS_PER_DAY);
}

struct dos_stamp dos_stamp_now(struct dos *dos)
{
    int time = (int)time_of_day(dos);
    GDate date = date_of(dos->state.day);
    return dos_stamp_pack(g_date_get_year(&date), g_date_get_month(&date), g_date_get_day(&date),
                          time / HOUR, time % HOUR / MINUTE, time % MINUTE / SECOND);
}

enum dos_status dos_get_date(struct dos *dos)
{
    note_midnight(dos);
    GDate date = date_of(dos->state.day);
    dos->regs.cx = g_date_get_year(&date);
    dos->regs.dx = dos_word(g_date_get_month(&date), g_date_get_day(&date));
    dos_set_al(dos, g_date_get_weekday(&date) % G_DATE_SUNDAY);
    return DOS_DONE;
}

enum dos_status dos_set_date(struct dos *dos)
{
    note_midnight(dos);
    int32_t day = dos_day_of(dos->regs.cx, dos_high(dos->regs.dx), dos_low(dos->regs.dx));
    if (day >= 0)
        dos->state.day = day;
    dos_set_al(dos, day >= 0 ? 0 : INVALID);
    return DOS_DONE;
}

enum dos_status dos_get_time(struct dos *dos)
{
    uint32_t time = time_of_day(dos);
    dos->regs.cx = dos_word(time / HOUR, time % HOUR / MINUTE);
    dos->regs.dx = dos_word(time % MINUTE / SECOND, time % SECOND);
    dos_set_al(dos, 0);
    return DOS_DONE;
}

enum dos_status dos_set_time(struct dos *dos)
{
    uint32_t hundredths = dos_low(dos->regs.dx);
    uint32_t seconds = dos_high(dos->regs.dx) * SECOND;
    uint32_t minutes = dos_low(dos->regs.cx) * MINUTE;
    uint64_t time = dos_high(dos->regs.cx) * HOUR + minutes + seconds + hundredths;
    bool valid = hundredths < SECOND && seconds < MINUTE && minutes < HOUR && time < DAY;
    if (valid) {
        /* Rounded up, so that reading it back does not give the second before. */
        uint64_t ticks = MIN((time * TICKS_PER_DAY + DAY - 1) / DAY, TICKS_PER_DAY - 1);
        note_midnight(dos);
        dos_poke32(dos, 0, BDA_TICKS, (uint32_t)ticks);
    }
    dos_set_al(dos, valid ? 0 : INVALID);
    return DOS_DONE;
}
