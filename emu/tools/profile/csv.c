/* RFC 4180, one row for each line. */
#include <inttypes.h>
#include <string.h>

#include "emu/tools/profile/formats.h"

/* An apostrophe keeps a spreadsheet from taking the text for a formula. */
static void put_text(const char *text, FILE *stream)
{
    g_autoptr(GString) field = g_string_new(text);
    char first = text[strspn(text, " ")];
    if (first && strchr("=+-@\t\r\n", first))
        g_string_prepend_c(field, '\'');
    g_string_replace(field, "\"", "\"\"", 0);
    fprintf(stream, "\"%s\"", field->str);
}

static void put_line(const struct profile_line *line, FILE *stream)
{
    put_text(line->file, stream);
    fprintf(stream, ",%u,\"%s\",", line->number, line->place.text);
    put_text(line->routine->name, stream);
    fprintf(stream, ",%" PRIu64 ",%" PRIu64 ",", line->cost.instructions, line->cost.clocks);
    for (int cause = 0; cause < CPU_CAUSE_COUNT; cause++)
        fprintf(stream, "%" PRIu64 ",", line->cost.causes[cause]);
    put_text(line->text, stream);
}

void profile_write_csv(const struct profile *profile, FILE *stream)
{
    fputs("file,line,address,routine,count,clocks,", stream);
    for (int cause = 0; cause < CPU_CAUSE_COUNT; cause++)
        fprintf(stream, "%s,", profile_cause_names[cause].key);
    fputs("text,machine,timing\r\n", stream);
    for (unsigned i = 0; i < profile->lines->len; i++) {
        put_line(g_ptr_array_index(profile->lines, i), stream);
        fprintf(stream, ",%s,%s\r\n", profile->type->name, profile->type->timing);
    }
}
