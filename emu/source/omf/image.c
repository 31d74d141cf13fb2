/* The program's file: each module's bytes with the addresses filled in, as a .COM or an .EXE. */
#include "emu/source/omf/internal.h"

enum { HEADER_FIELDS = 0x1E, RELOCATION_SIZE = 4 };

/* An absolute place does not move with the program. */
struct place {
    uint32_t address, frame;
    bool absolute;
    const struct piece *piece; /* that it lies in, if it was given by one */
};

struct image {
    struct link *link;
    uint8_t *bytes;
    uint32_t first, end; /* of the bytes that modules gave */
    GArray *relocations; /* of struct place: words that hold a segment */
    /* What made the first of them. */
    const struct part *relocated_part;
    const struct omf_fixup *relocated_fixup;
};

static struct place place_of_piece(const struct piece *piece)
{
    uint32_t frame = piece->address / OMF_PARAGRAPH * OMF_PARAGRAPH;
    return (struct place){piece->address, piece->area ? piece->area->frame : frame, !piece->area,
                          piece};
}

static struct place place_of_definition(const struct definition *definition)
{
    const struct omf_public *entry = definition->entry;
    const uint32_t frame = entry->frame * OMF_PARAGRAPH;
    struct place place = entry->segment == OMF_NONE
                             ? (struct place){frame, frame, true, NULL}
                             : place_of_piece(&definition->part->pieces[entry->segment]);
    place.address += entry->offset;
    if (entry->group != OMF_NONE && !place.absolute)
        place.frame = definition->part->groups[entry->group]->frame;
    return place;
}

static struct place place_of_datum(const struct part *part, struct omf_datum datum)
{
    if (datum.method == OMF_BY_SEGMENT)
        return place_of_piece(&part->pieces[datum.index]);
    if (datum.method == OMF_BY_EXTERNAL)
        return place_of_definition(part->bound[datum.index]);
    uint32_t frame = datum.method == OMF_BY_GROUP ? part->groups[datum.index]->frame
                                                  : datum.index * OMF_PARAGRAPH;
    return (struct place){frame, frame, datum.method != OMF_BY_GROUP, NULL};
}

/* Without the displacement. `here` is the place of the fixup. */
static struct place resolve(const struct part *part, struct omf_address address, struct place here)
{
    struct place target = place_of_datum(part, address.target);
    struct place frame = address.frame.method == OMF_BY_TARGET ? target
                         : address.frame.method == OMF_BY_LOCATION
                             ? here
                             : place_of_datum(part, address.frame);
    target.frame = frame.absolute == target.absolute ? frame.frame : target.frame;
    return target;
}

/* ---- 32-bit code, whose bytes mean other instructions in real mode ---- */

static const struct piece *find_use32(const struct link *link, uint32_t address)
{
    for (unsigned p = 0; p < link->parts->len; p++) {
        const struct part *part = link->parts->pdata[p];
        for (unsigned i = 0; i < part->object->segments->len; i++) {
            const struct piece *piece = &part->pieces[i];
            if (piece->area && piece->segment->use32 &&
                address - piece->address < piece->segment->size)
                return piece;
        }
    }
    return NULL;
}

static bool fail_use32(struct link *link, const struct piece *piece, uint32_t address,
                       const char *how)
{
    const struct part *part = piece->part;
    return link_fail(link, part,
                     part_line(part, (unsigned)(piece - part->pieces), address - piece->address),
                     "%s in segment %s, which is 32-bit code and cannot run in real mode; put .386 "
                     "after .MODEL, use a model other than FLAT, or declare the segment USE16",
                     how, piece->segment->name);
}

static bool is_jump_or_call(const struct image *image, const struct omf_fixup *fixup,
                            struct place here)
{
    enum { CALL_FAR = 0x9A, JMP_FAR = 0xEA };
    /* NASM gives the frame a fixup of its own. */
    const GArray *fixups = here.piece->part->object->fixups;
    const struct omf_fixup *next = fixup == ITEM(fixups, fixup, fixups->len - 1) ? NULL : fixup + 1;
    const bool far = fixup->offset_size > 0 &&
                     (fixup->with_frame || (next && next->with_frame &&
                                            next->offset == fixup->offset + fixup->offset_size));
    const uint8_t opcode = fixup->offset > 0 ? image->bytes[here.address - 1] : 0;
    return fixup->relative ||
           (far && here.piece->area->has_code && (opcode == CALL_FAR || opcode == JMP_FAR));
}

/* ---- Fixups ---- */

static uint32_t add_to(uint8_t *bytes, unsigned size, uint32_t value)
{
    for (unsigned i = 0; i < size; i++)
        value += (uint32_t)bytes[i] << 8 * i;
    for (unsigned i = 0; i < size; i++)
        bytes[i] = (uint8_t)(value >> 8 * i);
    return value;
}

static bool reaches(uint32_t frame, uint32_t address)
{
    return address - frame <= OMF_SEGMENT_SIZE; /* a label may stand at the very end */
}

static bool fail_reach(const struct image *image, const struct part *part,
                       const struct omf_fixup *fixup, const char *advice)
{
    const struct omf_object *object = part->object;
    const struct omf_datum target = fixup->address.target;
    const char *name =
        target.method == OMF_BY_EXTERNAL  ? ITEM(object->externals, external, target.index)->name
        : target.method == OMF_BY_SEGMENT ? ITEM(object->segments, segment, target.index)->name
        : target.method == OMF_BY_GROUP   ? object->groups->pdata[target.index]
                                          : "a fixed address";
    return link_fail(image->link, part, part_line(part, fixup->segment, fixup->offset),
                     "'%s' is out of reach; %s", name, advice);
}

static bool fix_relative(const struct image *image, const struct part *part,
                         const struct omf_fixup *fixup, struct place here, struct place target)
{
    const uint32_t own = area_frame(part->pieces[fixup->segment].area);
    bool together =
        (reaches(target.frame, target.address) && reaches(target.frame, here.address)) ||
        reaches(own, target.address) || fixup->offset_size > 2;
    if (target.absolute || !together || fixup->with_frame)
        return fail_reach(image, part, fixup, "it is in another segment, so call it as FAR");
    uint8_t *bytes = image->bytes + here.address;
    uint32_t distance =
        target.address + fixup->address.displacement - here.address - fixup->offset_size;
    int32_t whole = (int16_t)distance + (int8_t)*bytes;
    if (fixup->offset_size == 1 && (whole < INT8_MIN || whole > INT8_MAX))
        return fail_reach(image, part, fixup, "a short jump goes no further than 127 bytes");
    add_to(bytes, fixup->offset_size, distance);
    return true;
}

static bool fix(struct image *image, const struct part *part, const struct omf_fixup *fixup)
{
    const struct piece *piece = &part->pieces[fixup->segment];
    if (!piece->area)
        return true;
    struct place here = place_of_piece(piece);
    here.address += fixup->offset;
    const struct place target = resolve(part, fixup->address, here);
    if (!piece->segment->use32 && target.piece && target.piece->segment->use32 &&
        is_jump_or_call(image, fixup, here))
        return fail_use32(image->link, target.piece, target.address + fixup->address.displacement,
                          "16-bit code calls or jumps to a label");
    if (fixup->relative)
        return fix_relative(image, part, fixup, here, target);
    if (fixup->offset_size == 2 && !target.absolute && !reaches(target.frame, target.address))
        return fail_reach(image, part, fixup,
                          "it is not in the segment or group that this line assumes, so declare it "
                          "outside that, or in its own");
    uint32_t offset = target.address - target.frame + fixup->address.displacement;
    add_to(image->bytes + here.address, fixup->offset_size,
           fixup->high_byte ? offset >> 8 : offset);
    if (!fixup->with_frame)
        return true;
    here.address += fixup->offset_size;
    add_to(image->bytes + here.address, 2, target.frame / OMF_PARAGRAPH);
    if (image->relocations->len == 0) {
        image->relocated_part = part;
        image->relocated_fixup = fixup;
    }
    g_array_append_vals(image->relocations, &here, !target.absolute);
    return true;
}

/* In the file's order, since ORG can go back and replace bytes. */
static bool add_part(struct image *image, const struct part *part)
{
    const struct omf_object *object = part->object;
    for (unsigned next = 0, fixed = 0; next <= object->data->len; next++) {
        for (; fixed < object->fixups->len && ITEM(object->fixups, fixup, fixed)->after == next;
             fixed++)
            if (!fix(image, part, ITEM(object->fixups, fixup, fixed)))
                return false;
        const struct omf_data *data =
            next < object->data->len ? ITEM(object->data, data, next) : NULL;
        if (!data || data->size == 0 || !part->pieces[data->segment].area)
            continue;
        uint32_t address = part->pieces[data->segment].address + data->offset;
        memcpy(image->bytes + address, object->bytes->data + data->start, data->size);
        image->first = MIN(image->first, address);
        image->end = MAX(image->end, address + data->size);
    }
    return true;
}

/* ---- The file ---- */

static const struct area *find_stack(const struct link *link)
{
    for (unsigned i = 0; i < link->areas->len; i++) {
        const struct area *area = link->areas->pdata[i];
        for (unsigned p = 0; p < area->pieces->len; p++)
            if (((struct piece *)area->pieces->pdata[p])->segment->combine == OMF_STACK)
                return area;
    }
    return NULL;
}

/* Whether it is laid out to start at 100h of its first segment, with nothing before that. */
static bool is_shaped_as_com(const struct image *image, struct place start)
{
    if (start.frame != 0 || start.address != SOURCE_COM_ORIGIN || image->end > OMF_SEGMENT_SIZE ||
        image->end <= SOURCE_COM_ORIGIN)
        return false;
    for (uint32_t address = image->first; address < SOURCE_COM_ORIGIN; address++)
        if (image->bytes[address])
            return false;
    return true;
}

/* Only the tiny model puts code in DGROUP. */
static bool is_tiny(struct place start)
{
    return start.piece && start.piece->area && area_in_data_group(start.piece->area);
}

static void write_com(const struct image *image, struct source *source)
{
    source->origin = image->link->lowest = SOURCE_COM_ORIGIN;
    image->link->file_offset = -(uint32_t)SOURCE_COM_ORIGIN;
    source->bytes = g_bytes_new(image->bytes + SOURCE_COM_ORIGIN, image->end - SOURCE_COM_ORIGIN);
}

static bool write_exe(const struct image *image, struct place start, struct source *source)
{
    struct link *link = image->link;
    const GArray *relocations = image->relocations;
    if (relocations->len > UINT16_MAX)
        return link_fail(link, link->parts->pdata[0], (struct source_location){0},
                         "it names segments in more places than the 65,535 that an .EXE can list");
    const struct area *stack = find_stack(link);
    const uint32_t header =
        (HEADER_FIELDS + relocations->len * RELOCATION_SIZE + EXE_PAGE_SIZE - 1) / EXE_PAGE_SIZE *
        EXE_PAGE_SIZE;
    const uint32_t size = header + image->end;
    const uint32_t fields[] = {
        'M' | 'Z' << 8,
        size % EXE_PAGE_SIZE,
        (size + EXE_PAGE_SIZE - 1) / EXE_PAGE_SIZE,
        relocations->len,
        header / OMF_PARAGRAPH,
        MIN((link->size - image->end + OMF_PARAGRAPH - 1) / OMF_PARAGRAPH, UINT16_MAX),
        UINT16_MAX, /* it takes all the memory that there is */
        stack ? stack->frame / OMF_PARAGRAPH : 0,
        stack ? stack->address + stack->size - stack->frame : 0,
        0, /* no checksum */
        start.address - start.frame,
        start.frame / OMF_PARAGRAPH,
        HEADER_FIELDS,
    };
    uint8_t *file = g_malloc0(size);
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++)
        add_to(file + 2 * i, 2, fields[i]);
    for (size_t i = 0; i < relocations->len; i++) {
        struct place word = g_array_index(relocations, struct place, i);
        word.frame += (word.address - word.frame) / OMF_SEGMENT_SIZE * OMF_SEGMENT_SIZE;
        add_to(file + HEADER_FIELDS + i * RELOCATION_SIZE, RELOCATION_SIZE,
               word.frame / OMF_PARAGRAPH << 16 | (word.address - word.frame));
    }
    memcpy(file + header, image->bytes, image->end);
    source->bytes = g_bytes_new_take(file, size);
    link->file_offset = header;
    return true;
}

static bool write_flat(const struct image *image, struct source *source, uint16_t test_segment)
{
    const struct omf_fixup *fixup = image->relocated_fixup;
    if (image->relocations->len > 0 && !image->link->records)
        return link_fail(image->link, image->relocated_part,
                         part_line(image->relocated_part, fixup->segment, fixup->offset),
                         "a .COM program cannot hold a segment's address; use CS, or make an .EXE "
                         "with ..start in place of ORG");
    for (unsigned i = 0; i < image->relocations->len; i++)
        add_to(image->bytes + g_array_index(image->relocations, struct place, i).address, 2,
               test_segment);
    write_com(image, source);
    return true;
}

/* Without a start address a program starts at its first byte, as it does from other linkers. */
static bool find_start(const struct image *image, struct place *start)
{
    struct link *link = image->link;
    if (link->starter) {
        *start = resolve(link->starter, link->starter->object->start, *start);
        start->address += link->starter->object->start.displacement;
        return (!start->absolute && start->address < link->size &&
                start->address - start->frame < OMF_SEGMENT_SIZE) ||
               link_fail(link, link->starter, (struct source_location){0},
                         "its start address lies outside the program; name a label in the code");
    }
    start->address = image->first == SOURCE_COM_ORIGIN ? SOURCE_COM_ORIGIN : 0;
    link_warn(link, "no module has a start address, so the program starts at its first byte; name "
                    "one after END, or in NASM as ..start");
    return true;
}

static bool write_file(const struct image *image, struct source *source, uint16_t test_segment)
{
    struct link *link = image->link;
    struct place start = {0};
    if (image->end == 0)
        return link_fail(link, link->parts->pdata[0], (struct source_location){0},
                         "it links to no bytes; it needs an instruction");
    if (link->flat)
        return write_flat(image, source, test_segment);
    if (!find_start(image, &start))
        return false;
    const struct piece *wide = find_use32(link, start.address);
    if (wide)
        return fail_use32(link, wide, start.address, "the program starts");
    if (is_shaped_as_com(image, start) && !find_stack(link)) {
        const struct omf_fixup *fixup = image->relocated_fixup;
        if (image->relocations->len == 0) {
            write_com(image, source);
            return true;
        }
        g_autofree char *where = part_place(
            image->relocated_part, part_line(image->relocated_part, fixup->segment, fixup->offset));
        link_warn(link,
                  "it starts at 100h, but is linked as an .EXE, since %s needs a segment's "
                  "address",
                  where);
    }
    if (image->relocations->len == 0 && is_tiny(start))
        link_warn(link,
                  "it has the tiny model but %s, so it is linked as an .EXE, where DS does not "
                  "point at its data; for a .COM, %s",
                  is_shaped_as_com(image, start) ? "a stack segment" : "does not start at 100h",
                  is_shaped_as_com(image, start)
                      ? "remove .STACK"
                      : "put ORG 100h and the start label first in the code");
    return write_exe(image, start, source);
}

bool link_write(struct link *link, struct source *source, uint16_t test_segment)
{
    g_autofree uint8_t *bytes = g_malloc0(link->size + 1);
    g_autoptr(GArray) relocations = g_array_new(false, false, sizeof(struct place));
    struct image image = {link, bytes, .first = UINT32_MAX, .relocations = relocations};
    for (unsigned p = 0; p < link->parts->len; p++)
        if (!add_part(&image, link->parts->pdata[p]))
            return false;
    return write_file(&image, source, test_segment);
}
