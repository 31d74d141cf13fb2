/* Fills page/page.html. The data goes in as JSON, and the script puts it on the page only as text.
 */
#include <stdlib.h>
#include <string.h>

#include "emu/tools/profile/formats.h"
#include "emu/tools/profile/listing.h"

extern const unsigned char profile_page_html[], profile_page_css[], profile_page_js[],
    profile_charts_js[];

enum {
    MOST_LINES = 4000, /* browsers lay out longer tables slowly */
    CONTEXT_LINES = 40,
    CROWDED_CONTEXT_LINES = 1,
};

static json_t *row_json(const struct listing_row *row)
{
    static const char *const kinds[] = {[LISTING_FILE] = "file",
                                        [LISTING_GAP] = "gap",
                                        [LISTING_LABEL] = "label",
                                        [LISTING_LINE] = "line",
                                        [LISTING_PART] = "part"};
    json_t *object = json_pack("{ss ss si}", "kind", kinds[row->kind], "text", row->text, "line",
                               (int)row->number);
    if (row->line) {
        json_object_update_new(object, profile_cost_json(&row->line->cost));
        json_object_update_new(object, json_pack("{ss sb}", "address", row->line->place.text,
                                                 "in_macro", row->in_macro));
    }
    return object;
}

static json_t *listing_json(const struct profile *profile)
{
    g_autoptr(GArray) rows =
        profile_listing(profile, MOST_LINES,
                        profile->lines->len > MOST_LINES ? CROWDED_CONTEXT_LINES : CONTEXT_LINES);
    json_t *array = json_array();
    for (unsigned i = 0; i < rows->len; i++)
        json_array_append_new(array, row_json(&g_array_index(rows, struct listing_row, i)));
    return array;
}

static json_t *beam_json(const struct profile_beam *beam)
{
    json_t *runs = json_array();
    for (unsigned i = 0; i < beam->runs->len; i++) {
        const struct profile_beam_run *run = &g_array_index(beam->runs, struct profile_beam_run, i);
        json_array_append_new(runs, json_pack("[iii]", (int)run->start,
                                              run->routine ? (int)run->routine->index : -1,
                                              run->waiting));
    }
    const struct vga_geometry *geometry = &beam->geometry;
    return json_pack("{sI si si si si si so}", "frame", (json_int_t)beam->frame, "dots",
                     (int)geometry->total_dots, "lines", (int)geometry->total_lines, "visible_dots",
                     (int)geometry->visible_dots, "visible_lines", (int)geometry->visible_lines,
                     "retrace_line", (int)geometry->retrace_line, "runs", runs);
}

static json_t *titles_json(const struct profile_name *names, int count)
{
    json_t *titles = json_object();
    for (int i = 0; i < count; i++)
        json_object_set_new(titles, names[i].key, json_string(names[i].title));
    return titles;
}

/* Without "<", nothing in it can end its script element. */
static char *data_text(const struct profile *profile, json_t *report)
{
    json_t *data = json_copy(report);
    json_object_set_new(data, "lines_left_out",
                        json_integer(profile->lines->len - MIN(profile->lines->len, MOST_LINES)));
    json_object_update_new(
        data, json_pack("{so so s{so so so so}}", "listing", listing_json(profile), "beam",
                        beam_json(&profile->beam), "titles", "causes",
                        titles_json(profile_cause_names, CPU_CAUSE_COUNT), "activities",
                        titles_json(profile_activity_names, PROFILE_ACTIVITY_COUNT), "pacing",
                        titles_json(profile_pacing_names, PACING_COUNT), "findings",
                        titles_json(profile_finding_names, PROFILE_FINDING_COUNT)));
    char *json = json_dumps(data, JSON_COMPACT);
    g_auto(GStrv) pieces = g_strsplit(json, "<", -1);
    free(json);
    json_decref(data);
    return g_strjoinv("\\u003c", pieces);
}

void profile_write_html(const struct profile *profile, json_t *report, FILE *stream)
{
    g_autofree char *data = data_text(profile, report);
    const struct {
        const char *marker;
        const void *text;
    } parts[] = {{"/*page.css*/", profile_page_css},
                 {"/*data*/", data},
                 {"/*charts.js*/", profile_charts_js},
                 {"/*page.js*/", profile_page_js}};
    const char *page = (const char *)profile_page_html;
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        const char *marker = strstr(page, parts[i].marker);
        fwrite(page, 1, (size_t)(marker - page), stream);
        fputs(parts[i].text, stream);
        page = marker + strlen(parts[i].marker);
    }
    fputs(page, stream);
}
