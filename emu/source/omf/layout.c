/* Where each segment goes. Segments of one name and class are combined, and classes follow each
 * other in the order in which they first appear. */
#include "emu/base/file.h"
#include "emu/base/number.h"
#include "emu/source/omf/internal.h"

enum { MOST_AREAS = 4096 };

/* In flat source these take the place of DOSSEG's order. */
enum { NEAR_BYTES, NEAR_RESERVED, FAR, RECORDS };

static void free_area(void *area)
{
    g_ptr_array_unref(((struct area *)area)->pieces);
    g_free(area);
}

static bool is_named(const char *name, const char *wanted)
{
    return g_ascii_strcasecmp(name, wanted) == 0;
}

/* ---- Combining ---- */

static struct group *group_named(struct link *link, const char *name)
{
    g_autofree char *key = g_ascii_strup(name, -1);
    struct group *group = g_hash_table_lookup(link->groups, key);
    if (!group) {
        group = g_new0(struct group, 1);
        group->name = key;
        g_hash_table_insert(link->groups, g_steal_pointer(&key), group);
    }
    return group;
}

/* `known` has areas by name and class, and the first of each class by that alone. */
static struct area *area_for(struct link *link, GHashTable *known,
                             const struct omf_segment *segment, bool alone)
{
    g_autofree char *class = g_ascii_strup(segment->class_name, -1);
    g_autofree char *name = g_ascii_strup(segment->name, -1);
    g_autofree char *key = g_strconcat(class, "\n", name, NULL);
    struct area *area = alone ? NULL : g_hash_table_lookup(known, key);
    if (area)
        return area;
    const struct area *first = g_hash_table_lookup(known, class);
    area = g_new(struct area, 1);
    *area = (struct area){segment, .pieces = g_ptr_array_new(),
                          .class_order = first ? first->class_order : link->areas->len,
                          .order = link->areas->len, .has_code = g_str_has_suffix(class, "CODE")};
    g_ptr_array_add(link->areas, area);
    if (!first)
        g_hash_table_insert(known, g_steal_pointer(&class), area);
    if (!alone)
        g_hash_table_insert(known, g_steal_pointer(&key), area);
    return area;
}

static void note_contents(const struct part *part)
{
    for (unsigned i = 0; i < part->object->data->len; i++) {
        struct area *area = part->pieces[ITEM(part->object->data, data, i)->segment].area;
        if (area)
            area->has_bytes = true;
    }
    for (unsigned i = 0; part->module && i < part->module->spans->len; i++) {
        const struct module_span *at = &g_array_index(part->module->spans, struct module_span, i);
        if (part->pieces[at->segment].area && !at->span.data)
            part->pieces[at->segment].area->has_code = true;
    }
}

static void combine(struct link *link, GHashTable *known, struct part *part)
{
    const struct omf_object *object = part->object;
    const bool flat = link->flat && part == link->parts->pdata[0];
    part->groups = g_new(struct group *, object->groups->len);
    for (unsigned i = 0; i < object->groups->len; i++)
        part->groups[i] = group_named(link, object->groups->pdata[i]);
    part->pieces = g_new(struct piece, object->segments->len);
    for (unsigned i = 0; i < object->segments->len; i++) {
        const struct omf_segment *segment = ITEM(object->segments, segment, i);
        struct piece *piece = &part->pieces[i];
        *piece = (struct piece){segment, part, .address = segment->address};
        if (segment->debugging || segment->combine == OMF_ABSOLUTE)
            continue;
        struct area *area = piece->area =
            area_for(link, known, segment, flat || segment->combine == OMF_PRIVATE);
        g_ptr_array_add(area->pieces, piece);
        area->of_flat_source = flat;
        if (!area->group && segment->group != OMF_NONE)
            area->group = part->groups[segment->group];
        if (flat && strcmp(segment->name, &SOURCE_TEST_SECTION[1]) == 0) /* NASM drops the dot */
            link->records = area;
    }
    note_contents(part);
}

/* ---- Ordering ---- */

static unsigned dos_rank(const struct area *area)
{
    enum { CODE, OUTSIDE, FIRST_DATA, DATA, BSS, STACK };
    const char *class = area->segment->class_name;
    if (file_has_extension(class, "CODE"))
        return CODE;
    if (!area_in_data_group(area))
        return OUTSIDE;
    return is_named(class, "BEGDATA") ? FIRST_DATA
           : is_named(class, "BSS")   ? BSS
           : is_named(class, "STACK") ? STACK
                                      : DATA;
}

static int compare_areas(const void *left, const void *right)
{
    const struct area *a = *(const struct area *const *)left;
    const struct area *b = *(const struct area *const *)right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    if (a->class_order != b->class_order)
        return a->class_order < b->class_order ? -1 : 1;
    const int later =
        is_named(b->segment->name, LINK_CLASS_START) - is_named(a->segment->name, LINK_CLASS_START);
    return later ? later : (a->order > b->order) - (a->order < b->order);
}

/* ---- Placing ---- */

static uint64_t aligned(uint64_t address, uint32_t alignment)
{
    return (address + alignment - 1) / alignment * alignment;
}

/* Returns its end, which may lie past all memory. */
static uint64_t place_area(struct area *area, uint64_t start)
{
    const bool overlaid = area->segment->combine == OMF_COMMON;
    /* A stack that began at an odd address would slow every push. */
    uint32_t alignment = area->segment->combine == OMF_STACK ? OMF_PARAGRAPH : 1;
    for (unsigned i = 0; i < area->pieces->len; i++)
        alignment = MAX(alignment, ((struct piece *)area->pieces->pdata[i])->segment->alignment);
    uint64_t end = start = aligned(start, alignment);
    for (unsigned i = 0; i < area->pieces->len; i++) {
        struct piece *piece = area->pieces->pdata[i];
        uint64_t address = overlaid ? start : aligned(end, piece->segment->alignment);
        piece->address = (uint32_t)address;
        end = MAX(end, address + piece->segment->size);
    }
    area->address = (uint32_t)start;
    area->size = (uint32_t)MIN(end - start, UINT32_MAX);
    area->frame = area->address / OMF_PARAGRAPH * OMF_PARAGRAPH;
    return end;
}

/* Returns where the areas that share flat source's segment end. */
static uint64_t place(struct link *link)
{
    g_ptr_array_sort(link->areas, compare_areas);
    uint64_t end = link->flat ? SOURCE_COM_ORIGIN : 0, near_end = end;
    for (unsigned i = 0; i < link->areas->len; i++) {
        struct area *area = link->areas->pdata[i];
        const bool near = link->flat && area->rank < FAR;
        if (link->records && !near)
            end = MAX(end, SOURCE_COM_ORIGIN + OMF_SEGMENT_SIZE);
        end = place_area(area, end);
        near_end = near ? end : near_end;
        area->frame = near || area == link->records ? 0 : area->frame;
    }
    for (unsigned i = link->areas->len; i-- > 0;) {
        const struct area *area = link->areas->pdata[i];
        if (area->group)
            area->group->frame = area->frame;
    }
    link->size = (uint32_t)MIN(end, UINT32_MAX);
    return near_end;
}

static bool place_flat(struct link *link, bool with_data_group)
{
    g_autoptr(GHashTable) near_groups = g_hash_table_new(NULL, NULL);
    for (unsigned i = 0; i < link->areas->len; i++) {
        const struct area *area = link->areas->pdata[i];
        if (area->of_flat_source || area->has_code || (with_data_group && area_in_data_group(area)))
            g_hash_table_add(near_groups, area->group ? (void *)area->group : (void *)area);
    }
    for (unsigned i = 0; i < link->areas->len; i++) {
        struct area *area = link->areas->pdata[i];
        bool near =
            g_hash_table_contains(near_groups, area->group ? (void *)area->group : (void *)area);
        area->rank = area == link->records ? RECORDS
                     : !near               ? FAR
                     : area->has_bytes     ? NEAR_BYTES
                                           : NEAR_RESERVED;
    }
    return place(link) <= OMF_SEGMENT_SIZE;
}

static bool lay_out_flat(struct link *link)
{
    if (place_flat(link, true))
        return true;
    if (!link->records || !place_flat(link, false))
        return link_fail(link, link->parts->pdata[0], (struct source_location){0},
                         "with its modules it is larger than the 64 KiB of a .COM program; link "
                         "fewer, or move buffers to a segment of their own");
    link_warn(link, "DGROUP does not fit in the tests' segment; load DS with SEG of one of its "
                    "variables before calling a module");
    return true;
}

/* By how many bytes it ends past its group's 64 KiB. SS points at a stack itself, and not at its
 * group. */
static uint32_t overhang(const struct area *area)
{
    const uint32_t reach = area->address + area->size - area_frame(area);
    return area->group && area->size > 0 && reach > OMF_SEGMENT_SIZE &&
                   area->segment->combine != OMF_STACK
               ? reach - OMF_SEGMENT_SIZE
               : 0;
}

/* Returns whether each group can reach all of its segments. */
static bool place_in_order(struct link *link, bool dos_order)
{
    for (unsigned i = 0; i < link->areas->len; i++) {
        struct area *area = link->areas->pdata[i];
        area->rank = dos_order ? dos_rank(area) : 0;
    }
    place(link);
    for (unsigned i = 0; i < link->areas->len; i++)
        if (overhang(link->areas->pdata[i]))
            return false;
    return true;
}

static bool check_sizes(struct link *link)
{
    const struct part *first = link->parts->pdata[0];
    if (link->areas->len > MOST_AREAS)
        return link_fail(link, first, (struct source_location){0},
                         "it has more than the limit of %d segments; combine some", MOST_AREAS);
    if (link->size > OMF_MEMORY)
        return link_fail(link, first, (struct source_location){0},
                         "its segments take more than the 1 MiB that there is; make them smaller");
    for (unsigned i = 0; i < link->areas->len; i++) {
        const struct area *area = link->areas->pdata[i];
        /* A single segment can be larger, as a huge array is. */
        if (area->pieces->len > 1 && area->size > OMF_SEGMENT_SIZE)
            return link_fail(link, first, (struct source_location){0},
                             "segment %s is %s bytes larger than 64 KiB; move something to another",
                             area->segment->name,
                             number_grouped(area->size - OMF_SEGMENT_SIZE).text);
        if (overhang(area))
            link_warn(link,
                      "segment %s ends %s bytes past the 64 KiB of group %s, so addresses wrap "
                      "around; move something out of the group",
                      area->segment->name, number_grouped(overhang(area)).text, area->group->name);
    }
    return true;
}

bool link_lay_out(struct link *link)
{
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const struct definition *mark = g_hash_table_lookup(link->defined.exact, LINK_FLAT_MARK);
    link->flat = mark && mark->part == link->parts->pdata[0];
    link->areas = g_ptr_array_new_with_free_func(free_area);
    link->groups = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    bool dos_order = false;
    for (unsigned p = 0; p < link->parts->len; p++) {
        struct part *part = link->parts->pdata[p];
        combine(link, known, part);
        dos_order |= part->object->dos_order;
    }
    if (link->flat)
        return lay_out_flat(link) && check_sizes(link);
    /* By the order of the modules, a far segment may come between those of DGROUP. */
    if (!place_in_order(link, dos_order) && !place_in_order(link, true))
        place_in_order(link, dos_order);
    return check_sizes(link);
}
