/* Holds a record against the program's bytes. A line table gives only where lines begin, and a map
 * has no checksum, so both the ends of lines and the signs of another build come from the code. */
#include "emu/base/bytes.h"
#include "emu/source/compiled/record.h"

enum {
    OP_CALL_FAR = 0x9A,
    OP_INT = 0xCD,
    INT_OVERLAY = 0x3F,

    LINES_FOR_EACH_ODDITY = 100, /* inline code can be spelt in bytes that do not decode */
};

struct record_image record_image_of(const struct source *source)
{
    uint32_t size = (uint32_t)source_size(source), header = MIN(source_header_size(source), size);
    const uint8_t *file = source_bytes(source);
    if (header < EXE_HEADER_SIZE)
        return (struct record_image){file, 0, size, source_origin(source), source_origin(source)};
    uint32_t last = bytes_word(file + EXE_LAST_PAGE_BYTES) % EXE_PAGE_SIZE;
    uint32_t end = bytes_word(file + EXE_PAGES) * EXE_PAGE_SIZE - (last ? EXE_PAGE_SIZE - last : 0);
    return (struct record_image){
        file, header, CLAMP(end, header, size) - header, 0,
        record_address(bytes_word(file + EXE_CS), bytes_word(file + EXE_IP))};
}

static bool holds(const struct record_image *image, uint32_t address)
{
    return address - image->address < image->size;
}

/* Zeros stand for what lies outside the image. */
static void fetch(const struct record_image *image, uint32_t address, uint8_t *code, unsigned size)
{
    for (unsigned i = 0; i < size; i++)
        code[i] =
            holds(image, address + i) ? image->file[record_file_offset(image, address + i)] : 0;
}

struct disassembly record_decode(const struct record_image *image, uint32_t address)
{
    uint8_t code[DISASSEMBLY_MAX_LENGTH];
    fetch(image, address, code, sizeof code);
    disassembly_respell_float(code);
    return disassemble(code, sizeof code, 0, false, NULL);
}

static bool begins_something(const struct record *record, uint32_t address)
{
    return record_next(record->names, address) == address ||
           record_next(record->lines, address) == address;
}

/* C calls only what has a name or a line. A near call wraps around in its segment. */
static bool is_stray_call(const struct record *record, const struct record_image *image,
                          uint32_t address, const struct disassembly *instruction)
{
    enum { SEGMENT_SIZE = 0x10000 };
    uint8_t code[5];
    fetch(image, address, code, sizeof code);
    if (code[0] == OP_CALL_FAR)
        return !begins_something(record,
                                 record_address(bytes_word(code + 3), bytes_word(code + 1)));
    uint32_t target = address + instruction->target;
    return instruction->flow == DISASSEMBLY_CALL && instruction->relative &&
           !begins_something(record, target) && !begins_something(record, target - SEGMENT_SIZE);
}

struct walk {
    uint32_t end;  /* after the return that ends the line's code, or else the limit */
    bool returned; /* there was such a return */
    bool odd;      /* it does not look like the code of a line */
};

static struct walk walk_line(const struct record *record, const struct record_image *image,
                             const struct record_line *line, uint32_t limit)
{
    enum record_language language = record_table_of(record, line)->language;
    struct walk walk = {.end = line->address};
    bool data_may_follow = false;
    for (uint32_t furthest = 0; walk.end < limit && !walk.returned;) {
        struct disassembly instruction = record_decode(image, walk.end);
        uint32_t target = walk.end + (uint32_t)(int16_t)instruction.target;
        if (instruction.relative && instruction.flow != DISASSEMBLY_CALL && target < limit)
            furthest = MAX(furthest, target);
        walk.odd |= language == RECORD_C && !data_may_follow && record->names->len > 0 &&
                    is_stray_call(record, image, walk.end, &instruction);
        walk.end += instruction.length;
        walk.odd |= walk.end > limit && !data_may_follow && limit - line->address > 1;
        walk.returned = instruction.flow >= DISASSEMBLY_RETURN && furthest < walk.end;
        data_may_follow |= instruction.flow >= DISASSEMBLY_JUMP || language == RECORD_ASSEMBLY;
    }
    walk.end = MIN(walk.end, limit);
    return walk;
}

/* An overlay's segment holds only stubs, and its code is elsewhere in the file. */
static void drop_overlays(struct record *record, const struct record_image *image)
{
    struct record_line *lines = (struct record_line *)record->lines->data;
    unsigned kept = 0;
    for (unsigned i = 0; i < record->lines->len; i++) {
        uint8_t code[2];
        fetch(image, lines[i].frame, code, sizeof code);
        if (lines[i].number > 0 && (code[0] != OP_INT || code[1] != INT_OVERLAY))
            lines[kept++] = lines[i];
    }
    g_array_set_size(record->lines, kept);
}

static bool measure_lines(struct record *record, const struct record_image *image)
{
    unsigned oddities = 0;
    for (unsigned i = 0; i < record->lines->len; i++) {
        struct record_line *line = &g_array_index(record->lines, struct record_line, i);
        uint32_t next = record_next(record->lines, line->address + 1);
        uint32_t limit = MIN(record_next(record->names, line->address + 1),
                             record_next(record->ends, line->address + 1));
        limit = MIN(MIN(limit, next), image->address + image->size);
        if (!holds(image, line->address)) {
            oddities += record_table_of(record, line)->language != RECORD_ASSEMBLY;
            continue;
        }
        struct walk walk = walk_line(record, image, line, limit);
        /* Bytes up to the module's next line are this one's, even if a table in them spells RET. */
        bool inner = limit == next && line[1].table == line->table;
        line->size = (inner ? limit : walk.end) - line->address;
        line->returns = walk.returned;
        oddities += walk.odd;
    }
    return oddities <= record->lines->len / LINES_FOR_EACH_ODDITY;
}

/* Linkers leave out what has no contents at the end. In C that is whole segments; Pascal and
 * assembly can have variables without a value in the last that has some. */
static bool has_size(const struct record *record, const struct record_image *image)
{
    uint32_t end = image->address + image->size;
    bool of_c = record_is_of_c(record), fits = false;
    for (unsigned i = 0; i < record->segments->len; i++) {
        const struct record_segment *segment =
            &g_array_index(record->segments, struct record_segment, i);
        uint32_t stop = segment->address + segment->size;
        bool whole = of_c || (segment->code && record->of_pascal);
        if (whole && segment->code && stop > end)
            return false;
        fits |= (end >= stop && end < stop + RECORD_PARAGRAPH) ||
                (!whole && end >= segment->address && end < stop);
    }
    return fits;
}

/* Each word that DOS relocates holds the paragraph of some segment's start. */
static bool has_segments(const struct record *record, const struct record_image *image)
{
    if (image->header == 0)
        return true;
    uint32_t at = bytes_word(image->file + EXE_RELOCATIONS);
    unsigned count = bytes_word(image->file + EXE_RELOCATION_COUNT);
    for (; count > 0 && at + 4 <= image->header; count--, at += 4) {
        uint8_t word[2];
        fetch(image, record_address(bytes_word(image->file + at + 2), bytes_word(image->file + at)),
              word, sizeof word);
        uint32_t frame = record_address(bytes_word(word), 0);
        if (record_next(record->segments, frame) - frame >= RECORD_PARAGRAPH)
            return false;
    }
    return true;
}

bool record_measure(struct record *record, const struct record_image *image, GError **error)
{
    drop_overlays(record, image);
    record_sort(record);
    if (record->is_map && !record->has_entry && image->header > 0)
        return base_fail(error, BASE_ERROR_INPUT, "it is cut short, or of a .COM");
    const char *differs = NULL;
    if (record->is_map && record->entry != image->entry && image->header > 0)
        differs = "entry point";
    else if (record->is_map && !has_size(record, image))
        differs = "size";
    else if (record->is_map && !has_segments(record, image))
        differs = "layout";
    else if (!measure_lines(record, image) && record->apart)
        differs = "code";
    return !differs ||
           base_fail(error, BASE_ERROR_INPUT, "it is of another build, whose %s differs", differs);
}
