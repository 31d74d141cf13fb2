/* What the steps of a link share. Addresses count from the start of the loaded image, or in a .COM
 * program from its PSP. A frame is the address at which a segment register points. */
#ifndef EMU_SOURCE_OMF_INTERNAL_H
#define EMU_SOURCE_OMF_INTERNAL_H

#include "emu/source/omf/link.h"

/* One item of an object's array: ITEM(object->publics, public, 3). */
#define ITEM(array, type, index) (&g_array_index(array, struct omf_##type, index))

#define LINK_CLASS_START "emu13@start" /* a segment that goes first in its class */

struct group {
    const char *name;
    uint32_t frame;
};

/* Segments of several modules that are combined into one. */
struct area {
    const struct omf_segment *segment; /* the first */
    struct group *group;               /* or NULL */
    GPtrArray *pieces;
    uint32_t address, size, frame;
    bool has_bytes, has_code, of_flat_source;
    unsigned rank, class_order, order;
};

/* One segment of one module. */
struct piece {
    const struct omf_segment *segment;
    const struct part *part;
    struct area *area; /* NULL if it is absolute or for a debugger */
    uint32_t address;
};

struct definition {
    struct part *part;
    const struct omf_public *entry;
};

/* An object that takes part, or could if a library's member is needed. */
struct part {
    const struct module *module; /* for a member, its library; NULL for the linker's own */
    const struct omf_object *object;
    bool taken;
    struct piece *pieces;            /* for each segment */
    struct group **groups;           /* for each group */
    struct definition *definitions;  /* for each public */
    const struct definition **bound; /* for each external */
    GHashTable *locals;              /* from a name to its definition */
};

/* From names to definitions; `folded` has them in lower case, and NULL where two then meet. */
struct names {
    GHashTable *exact, *folded;
};

struct link {
    GPtrArray *diagnostics;
    GPtrArray *all, *parts; /* the second has those that are taken, in order */
    struct names defined, offered;
    unsigned doubled;
    const struct part *starter;
    struct omf_object *own; /* communal variables, and names that linkers define */

    GPtrArray *areas; /* in order of address, once they are placed */
    GHashTable *groups;
    bool flat;
    const struct area *records; /* of tests */
    uint32_t size;

    uint32_t file_offset; /* of address 0; for a .COM program it lies before the file */
    uint32_t lowest;      /* the address at which the file's image begins */
};

/* ---- messages.c ---- */

const char *part_path(const struct part *part);
/* The line that made a byte of a segment. Its `file` is NULL if that is not known. */
struct source_location part_line(const struct part *part, unsigned segment, uint32_t offset);

char *part_place(const struct part *part, struct source_location at); /* as text to g_free() */

/* Adds an error at that line, or else for the part as a whole, and returns false. */
bool link_fail(struct link *link, const struct part *part, struct source_location at,
               const char *format, ...) G_GNUC_PRINTF(4, 5);
void link_warn(struct link *link, const char *format, ...) G_GNUC_PRINTF(2, 3);
void link_fail_doubled(struct link *link, const struct definition *first,
                       const struct definition *second);
void link_fail_undefined(struct link *link, const struct part *part, unsigned external);

/* ---- The steps, in order. Each returns false after an error. ---- */

bool link_lay_out(struct link *link);                                             /* layout.c */
bool link_write(struct link *link, struct source *source, uint16_t test_segment); /* image.c */
void link_describe(const struct link *link, struct source *source);               /* describe.c */

static inline bool area_in_data_group(const struct area *area)
{
    return area->group && strcmp(area->group->name, "DGROUP") == 0;
}

/* The frame from which a program reaches an area's labels. */
static inline uint32_t area_frame(const struct area *area)
{
    return area->group ? area->group->frame : area->frame;
}

#endif
