/* The program's segments. A map lists them without their paragraphs, and debug information lists
 * only the code that has lines, so they are told from the segments of names and lines. */
#include "emu/source/compiled/record.h"

enum { MOST_SECTIONS = 1024 };

struct mark {
    uint32_t address, frame;
};

static GArray *find_marks(const struct record *record)
{
    GArray *marks = g_array_new(false, false, sizeof(struct mark));
    for (unsigned i = 0; i < record->names->len; i++) {
        const struct record_name *name = &g_array_index(record->names, struct record_name, i);
        g_array_append_val(marks, ((struct mark){name->address, name->address - name->offset}));
    }
    for (unsigned i = 0; i < record->lines->len; i++) {
        const struct record_line *line = &g_array_index(record->lines, struct record_line, i);
        g_array_append_val(marks, ((struct mark){line->address, line->frame}));
    }
    g_array_sort(marks, record_by_address);
    return marks;
}

static void add(struct source *source, const struct record_image *image, const char *name,
                struct mark start, uint32_t end)
{
    start.address = MAX(start.address, image->address);
    if (start.address >= end || source->sections->len == MOST_SECTIONS)
        return;
    struct source_section section = {.name = source_keep(source, name, -1),
                                     .offset = record_file_offset(image, start.address),
                                     .size = end - start.address,
                                     .address = start.address - start.frame,
                                     .reserved = start.address >= image->address + image->size};
    g_array_append_val(source->sections, section);
}

/* Returns where the last ends. */
static uint32_t add_listed(const struct record *record, GArray *marks,
                           const struct record_image *image, struct source *source)
{
    uint32_t end = 0;
    for (unsigned i = 0; i < record->segments->len; i++) {
        const struct record_segment *segment =
            &g_array_index(record->segments, struct record_segment, i);
        struct mark start = {segment->address,
                             segment->address / RECORD_PARAGRAPH * RECORD_PARAGRAPH};
        const struct mark *first = record_from(marks, start.address);
        if (first && first->address - start.address < segment->size && first->frame < start.frame)
            start.frame = first->frame; /* that of its group */
        if (start.address >= end) {
            end = start.address + segment->size;
            add(source, image, segment->name, start, end);
        }
    }
    return end;
}

void record_add_sections(const struct record *record, const struct record_image *image,
                         struct source *source)
{
    g_autoptr(GArray) marks = find_marks(record);
    struct mark start = {add_listed(record, marks, image, source), 0};
    const struct mark *mark = record->is_map ? NULL : record_from(marks, start.address);
    for (const struct mark *after = mark ? (struct mark *)marks->data + marks->len : NULL;
         mark != after;) {
        start = (struct mark){MAX(start.address, mark->frame), mark->frame};
        while (mark < after && mark->frame == start.frame)
            mark++;
        /* A segment can begin within its paragraph, after the end of the one before. */
        uint32_t end = mark == after ? MAX(mark[-1].address + 1, image->address + image->size)
                       : mark->address - mark->frame < RECORD_PARAGRAPH ? mark->address
                                                                        : mark->frame;
        end = MAX(end, mark[-1].address + 1);
        g_autofree char *name = g_strdup_printf("seg_%04X", start.frame / RECORD_PARAGRAPH);
        add(source, image, name, start, end);
        start.address = MAX(start.address, end);
    }
}
