/* Reads OMF records. A read past a record's end gives 0 and marks the object as bad, so the
 * handlers need no checks of their own for that. */
#include "emu/source/omf/object.h"

#include <string.h>

#include "emu/base/bytes.h"

/* The next odd number is the same record with 32-bit fields. */
enum record_type {
    THEADR = 0x80,
    LHEADR = 0x82,
    COMENT = 0x88,
    MODEND = 0x8A,
    EXTDEF = 0x8C,
    TYPDEF = 0x8E,
    PUBDEF = 0x90,
    LOCSYM = 0x92,
    LINNUM = 0x94,
    LNAMES = 0x96,
    SEGDEF = 0x98,
    GRPDEF = 0x9A,
    FIXUPP = 0x9C,
    LEDATA = 0xA0,
    LIDATA = 0xA2,
    COMDEF = 0xB0,
    BAKPAT = 0xB2,
    LEXTDEF = 0xB4,
    LPUBDEF = 0xB6,
    LCOMDEF = 0xB8,
    CEXTDEF = 0xBC,
    COMDAT = 0xC2,
    LLNAMES = 0xCA,
    VERNUM = 0xCC,
    VENDEXT = 0xCE,
    LIBRARY_HEADER = 0xF0,
    LIBRARY_END = 0xF1,
};

enum comment_class {
    OLD_LIBRARY = 0x81,
    DOS_ORDER = 0x9E,
    LIBRARY = 0x9F,
    WEAK_EXTERNALS = 0xA8,
    LAZY_EXTERNALS = 0xA9,
    BORLAND_FILE = 0xE8,
};

enum {
    RECORD_HEAD = 3,
    THREADS = 4,
    MOST_NESTING = 32,
    MOST_MEMBERS = 0x10000, /* a library's dictionary has 16 bits for a module's page */
    /* What repeated blocks may grow to in one file, which is several times all of memory. */
    MOST_REPEATED = 16 << 20,
    MOST_REPEATED_FIXUPS = 1 << 20,
};

/* Where `size` bytes at `position` of a LIDATA record went: to `offset` in the segment, and to
 * wherever the blocks around them repeat that. */
struct block {
    uint32_t position, size, offset;
    uint32_t count, stride;
    unsigned outer; /* or OMF_NONE */
};

struct reader {
    const uint8_t *file, *next, *file_end;
    const uint8_t *at, *end; /* of the record's contents */
    bool wide;
    const char *fault; /* the first */
    size_t repeated, repeated_fixups;
    struct omf_object *object;
    GPtrArray *names;
    const char *source_file;
    const char *numbered_files[UINT8_MAX + 1];
    struct omf_datum threads[2][THREADS]; /* of targets, and of frames */
    GArray *blocks;                       /* of the last data record, if it is a LIDATA */
    GArray *contents; /* the indices of those that hold bytes, and not further blocks */
    unsigned last_data;
};

static const char for_cpp[] = "it has functions that modules share, as C++ makes them";

static uint32_t refuse(struct reader *reader, const char *fault)
{
    reader->fault = reader->fault ? reader->fault : fault;
    reader->at = reader->end;
    return 0;
}

static bool more(const struct reader *reader)
{
    return reader->at < reader->end && !reader->fault;
}

static uint32_t take(struct reader *reader, unsigned size)
{
    if (size > (size_t)(reader->end - reader->at))
        return refuse(reader, "a record is too short");
    return bytes_take(&reader->at, size);
}

static uint32_t take_offset(struct reader *reader)
{
    return take(reader, reader->wide ? 4 : 2);
}

static const char *take_text(struct reader *reader, size_t length)
{
    if (length > (size_t)(reader->end - reader->at))
        length = refuse(reader, "a name is longer than its record");
    reader->at += length;
    return g_string_chunk_insert_len(reader->object->strings, (const char *)reader->at - length,
                                     (gssize)length);
}

static const char *take_name(struct reader *reader)
{
    return take_text(reader, take(reader, 1));
}

/* One of `count` things, or OMF_NONE. */
static unsigned take_optional(struct reader *reader, unsigned count)
{
    unsigned index = take(reader, 1);
    if (index & 0x80)
        index = (index & 0x7F) << 8 | take(reader, 1);
    if (index > count)
        index = refuse(reader, "it refers to something that it does not define");
    return index - 1;
}

static unsigned take_index(struct reader *reader, unsigned count)
{
    unsigned index = take_optional(reader, count);
    return index == OMF_NONE ? refuse(reader, "it refers to something that it does not define")
                             : index;
}

static const char *take_listed_name(struct reader *reader)
{
    unsigned index = take_optional(reader, reader->names->len);
    return index == OMF_NONE ? "" : reader->names->pdata[index];
}

static struct omf_segment *segment_at(const struct reader *reader, unsigned index)
{
    return &g_array_index(reader->object->segments, struct omf_segment, index);
}

/* ---- Definitions ---- */

static void read_segment(struct reader *reader)
{
    static const uint32_t alignments[] = {1, 1, 2, OMF_PARAGRAPH, 256, 4, 4096, 1};
    static const enum omf_combine combines[] = {OMF_PRIVATE, OMF_PUBLIC, OMF_PUBLIC, OMF_PUBLIC,
                                                OMF_PUBLIC,  OMF_STACK,  OMF_COMMON, OMF_PUBLIC};
    unsigned attributes = take(reader, 1);
    struct omf_segment segment = {.alignment = alignments[attributes >> 5],
                                  .combine = combines[attributes >> 2 & 7],
                                  .group = OMF_NONE,
                                  .use32 = attributes & 1};
    if (attributes >> 5 == 0) {
        segment.combine = OMF_ABSOLUTE;
        segment.address = take(reader, 2) * OMF_PARAGRAPH;
        segment.address += take(reader, 1);
    }
    segment.size = take_offset(reader);
    if (attributes & 2) /* the "big" bit, for a size that is one more than the field can hold */
        segment.size = reader->wide ? UINT32_MAX : OMF_SEGMENT_SIZE;
    segment.name = take_listed_name(reader);
    segment.class_name = take_listed_name(reader);
    segment.debugging = strcmp(segment.class_name, "DEBSYM") == 0 ||
                        strcmp(segment.class_name, "DEBTYP") == 0 ||
                        strcmp(segment.class_name, "DWARF") == 0;
    if (segment.size > OMF_MEMORY)
        refuse(reader, "a segment is larger than all of memory");
    g_array_append_val(reader->object->segments, segment);
}

static void read_group(struct reader *reader)
{
    g_ptr_array_add(reader->object->groups, (void *)take_listed_name(reader));
    while (more(reader)) {
        take(reader, 1); /* always "a segment follows" */
        unsigned segment = take_index(reader, reader->object->segments->len);
        if (!reader->fault && segment_at(reader, segment)->group == OMF_NONE)
            segment_at(reader, segment)->group = reader->object->groups->len - 1;
    }
}

static void read_publics(struct reader *reader, bool local)
{
    struct omf_public entry = {.local = local};
    entry.group = take_optional(reader, reader->object->groups->len);
    entry.segment = take_optional(reader, reader->object->segments->len);
    if (entry.segment == OMF_NONE)
        entry.frame = (uint16_t)take(reader, 2);
    while (more(reader)) {
        entry.name = take_name(reader);
        entry.offset = take_offset(reader);
        take_optional(reader, G_MAXUINT); /* its type */
        g_array_append_val(reader->object->publics, entry);
    }
}

static uint64_t take_length(struct reader *reader)
{
    unsigned first = take(reader, 1);
    return first <= 0x80 ? first : take(reader, first == 0x81 ? 2 : first == 0x84 ? 3 : 4);
}

static void read_externals(struct reader *reader, bool local, bool communal)
{
    enum { FAR_DATA = 0x61, NEAR_DATA };
    while (more(reader)) {
        struct omf_external external = {take_name(reader), local, .fallback = OMF_NONE};
        take_optional(reader, G_MAXUINT); /* its type */
        if (communal) {
            unsigned kind = take(reader, 1);
            uint64_t size = take_length(reader);
            size *= kind == FAR_DATA ? take_length(reader) : 1;
            if (kind != FAR_DATA && kind != NEAR_DATA)
                refuse(reader, for_cpp);
            if (size > OMF_MEMORY)
                refuse(reader, "a variable is larger than all of memory");
            external.kind = kind == FAR_DATA ? OMF_FAR_COMMUNAL : OMF_NEAR_COMMUNAL;
            external.size = (uint32_t)size;
        }
        g_array_append_val(reader->object->externals, external);
    }
}

static void read_lines(struct reader *reader)
{
    take_optional(reader, G_MAXUINT); /* a group, which means nothing */
    struct omf_line line = {.file = reader->source_file};
    line.segment = take_index(reader, reader->object->segments->len);
    while (more(reader)) {
        line.line = take(reader, 2);
        line.offset = take_offset(reader);
        g_array_append_val(reader->object->lines, line);
    }
}

static void read_comment(struct reader *reader)
{
    struct omf_object *object = reader->object;
    take(reader, 1); /* whether to list or purge it */
    struct omf_comment comment = {.class = (uint8_t)take(reader, 1), .wide = reader->wide};
    comment.size = (size_t)(reader->end - reader->at);
    comment.bytes = (const uint8_t *)g_string_chunk_insert_len(
        object->strings, (const char *)reader->at, (gssize)comment.size);
    g_array_append_val(object->comments, comment);
    object->dos_order |= comment.class == DOS_ORDER;
    if (!object->library && (comment.class == LIBRARY || comment.class == OLD_LIBRARY))
        object->library = (const char *)comment.bytes;
    if (comment.class == BORLAND_FILE && more(reader)) {
        const char **file = &reader->numbered_files[take(reader, 1)];
        *file = more(reader) ? take_name(reader) : *file;
        reader->source_file = *file ? *file : object->name;
    }
    while ((comment.class == WEAK_EXTERNALS || comment.class == LAZY_EXTERNALS) && more(reader)) {
        unsigned weak = take_index(reader, object->externals->len);
        unsigned fallback = take_index(reader, object->externals->len);
        if (!reader->fault)
            g_array_index(object->externals, struct omf_external, weak).fallback = fallback;
    }
}

/* ---- Data ---- */

static void read_block(struct reader *reader, const struct omf_data *data, const uint8_t *first,
                       unsigned outer, unsigned depth)
{
    GByteArray *bytes = reader->object->bytes;
    const unsigned start = bytes->len, index = reader->blocks->len;
    struct block block = {.offset = data->offset + start - data->start, .outer = outer};
    block.count = take_offset(reader);
    unsigned inner = take(reader, 2);
    if (inner == 0) {
        block.size = take(reader, 1);
        block.position = (uint32_t)(reader->at - first);
        const char *content = take_text(reader, block.size);
        g_byte_array_append(bytes, (const uint8_t *)content, reader->fault ? 0 : block.size);
        g_array_append_val(reader->contents, index);
    }
    g_array_append_val(reader->blocks, block);
    if (depth == MOST_NESTING)
        refuse(reader, "repeated data is nested too deep");
    for (; inner > 0 && !reader->fault; inner--)
        read_block(reader, data, first, index, depth + 1);
    const uint32_t stride = bytes->len - start;
    g_array_index(reader->blocks, struct block, index).stride = stride;
    const uint64_t size = (uint64_t)stride * block.count;
    reader->repeated += size > stride ? MIN(size - stride, MOST_REPEATED + 1) : 0;
    if (reader->repeated > MOST_REPEATED) {
        refuse(reader, "repeated data is larger than all of memory");
        return;
    }
    g_byte_array_set_size(bytes, start + (unsigned)size);
    for (uint32_t done = stride; done < size; done += stride)
        memcpy(bytes->data + start + done, bytes->data + start, stride);
}

static void read_data(struct reader *reader, bool repeated)
{
    struct omf_object *object = reader->object;
    struct omf_data data = {.start = object->bytes->len};
    data.segment = take_index(reader, object->segments->len);
    data.offset = take_offset(reader);
    g_array_set_size(reader->blocks, 0);
    g_array_set_size(reader->contents, 0);
    for (const uint8_t *first = reader->at; repeated && more(reader);)
        read_block(reader, &data, first, OMF_NONE, 0);
    g_byte_array_append(object->bytes, reader->at, (unsigned)(reader->end - reader->at));
    data.size = object->bytes->len - data.start;
    if (!reader->fault &&
        (uint64_t)data.offset + data.size > segment_at(reader, data.segment)->size)
        refuse(reader, "it has data past the end of a segment");
    reader->last_data = object->data->len;
    g_array_append_val(object->data, data);
}

/* Adds to bytes that an earlier record gave, as a one-pass translator must. */
static void read_patches(struct reader *reader)
{
    struct omf_object *object = reader->object;
    unsigned segment = take_index(reader, object->segments->len), kind = take(reader, 1);
    struct omf_fixup fixup = {.offset_size = kind == 0   ? 1
                                             : kind == 1 ? 2
                                                         : 4,
                              .address = {{OMF_BY_NUMBER, 0}, {OMF_BY_NUMBER, 0}, 0}};
    while (more(reader)) {
        fixup.offset = take_offset(reader);
        fixup.address.displacement = take_offset(reader);
        if ((uint64_t)fixup.offset + fixup.offset_size > segment_at(reader, segment)->size)
            refuse(reader, "a fixup lies outside its data");
        fixup.segment = segment;
        fixup.after = object->data->len;
        g_array_append_val(object->fixups, fixup);
    }
}

/* ---- Fixups ---- */

static struct omf_datum take_datum(struct reader *reader, unsigned method)
{
    const struct omf_object *object = reader->object;
    const unsigned counts[] = {object->segments->len, object->groups->len, object->externals->len};
    if (method > OMF_BY_TARGET)
        refuse(reader, "a fixup has an unknown kind of frame");
    return (struct omf_datum){method, method < OMF_BY_NUMBER    ? take_index(reader, counts[method])
                                      : method == OMF_BY_NUMBER ? take(reader, 2)
                                                                : 0};
}

/* Four bits: a method, or else a thread, which is a datum that an earlier record set aside. */
static struct omf_datum take_either(struct reader *reader, bool frame, unsigned bits)
{
    if (!(bits & 8))
        return take_datum(reader, bits & (frame ? 7 : 3));
    struct omf_datum thread = reader->threads[frame][bits % THREADS];
    if (thread.index == OMF_NONE)
        refuse(reader, "a fixup uses a thread that is not defined");
    return thread;
}

static struct omf_address take_address(struct reader *reader)
{
    unsigned bits = take(reader, 1);
    struct omf_address address = {.frame = take_either(reader, true, bits >> 4)};
    address.target = take_either(reader, false, bits & 0xF);
    address.displacement = bits & 4 ? 0 : take_offset(reader);
    return address;
}

static void repeat_fixup(struct reader *reader, struct omf_fixup fixup, unsigned index)
{
    if (index == OMF_NONE) {
        g_array_append_val(reader->object->fixups, fixup);
        return;
    }
    const struct block *block = &g_array_index(reader->blocks, struct block, index);
    for (uint32_t i = 0; i < block->count && !reader->fault; i++, fixup.offset += block->stride) {
        if (i > 0 && ++reader->repeated_fixups > MOST_REPEATED_FIXUPS)
            refuse(reader, "repeated data is larger than all of memory");
        repeat_fixup(reader, fixup, block->outer);
    }
}

static void place_fixup(struct reader *reader, struct omf_fixup fixup, uint32_t position)
{
    const struct omf_data *data =
        &g_array_index(reader->object->data, struct omf_data, reader->last_data);
    const uint32_t end = position + fixup.offset_size + 2 * fixup.with_frame;
    fixup.segment = data->segment;
    fixup.after = reader->object->data->len;
    fixup.offset = data->offset + position;
    if (reader->blocks->len == 0 && end <= data->size) {
        g_array_append_val(reader->object->fixups, fixup);
        return;
    }
    for (unsigned i = 0; i < reader->contents->len; i++) {
        unsigned index = g_array_index(reader->contents, unsigned, i);
        const struct block *block = &g_array_index(reader->blocks, struct block, index);
        if (block->position > position)
            break;
        if (end <= block->position + block->size) {
            fixup.offset = block->offset + position - block->position;
            repeat_fixup(reader, fixup, index);
            return;
        }
    }
    refuse(reader, "a fixup lies outside its data");
}

static void read_fixups(struct reader *reader)
{
    static const struct omf_fixup kinds[16] = {
        [0] = {.offset_size = 1},
        [1] = {.offset_size = 2},
        [2] = {.with_frame = true},
        [3] = {.offset_size = 2, .with_frame = true},
        [4] = {.offset_size = 1, .high_byte = true},
        [5] = {.offset_size = 2},
        [9] = {.offset_size = 4},
        [11] = {.offset_size = 4, .with_frame = true},
        [13] = {.offset_size = 4},
    };
    while (more(reader)) {
        unsigned bits = take(reader, 1);
        if (!(bits & 0x80)) {
            bool frame = bits & 0x40;
            reader->threads[frame][bits % THREADS] =
                take_datum(reader, bits >> 2 & (frame ? 7 : 3));
            continue;
        }
        uint32_t position = (bits & 3) << 8 | take(reader, 1);
        struct omf_fixup fixup = kinds[bits >> 2 & 0xF];
        fixup.relative = !(bits & 0x40);
        fixup.address = take_address(reader);
        if (fixup.offset_size == 0 && !fixup.with_frame)
            refuse(reader, "a fixup is of an unknown kind");
        if (reader->last_data == OMF_NONE)
            refuse(reader, "a fixup lies outside its data");
        if (!reader->fault)
            place_fixup(reader, fixup, position);
    }
}

/* ---- Records ---- */

static void read_end(struct reader *reader)
{
    struct omf_object *object = reader->object;
    object->has_start = take(reader, 1) & 0x40;
    if (object->has_start)
        object->start = take_address(reader);
    if (object->start.frame.method == OMF_BY_LOCATION)
        object->start.frame.method = OMF_BY_TARGET;
}

static void read_contents(struct reader *reader, enum record_type type)
{
    switch (type) {
    case THEADR: /* a later one names the file of the lines that follow */
    case LHEADR:
        reader->source_file = take_name(reader);
        reader->object->name = reader->object->name ? reader->object->name : reader->source_file;
        break;
    case LNAMES:
    case LLNAMES:
        while (more(reader))
            g_ptr_array_add(reader->names, (void *)take_name(reader));
        break;
    case COMENT:
        read_comment(reader);
        break;
    case MODEND:
        read_end(reader);
        break;
    case SEGDEF:
        read_segment(reader);
        break;
    case GRPDEF:
        read_group(reader);
        break;
    case PUBDEF:
    case LPUBDEF:
        read_publics(reader, type == LPUBDEF);
        break;
    case EXTDEF:
    case LEXTDEF:
        read_externals(reader, type == LEXTDEF, false);
        break;
    case COMDEF:
    case LCOMDEF:
        read_externals(reader, type == LCOMDEF, true);
        break;
    case LINNUM:
        read_lines(reader);
        break;
    case LEDATA:
    case LIDATA:
        read_data(reader, type == LIDATA);
        break;
    case BAKPAT:
        read_patches(reader);
        break;
    case FIXUPP:
        read_fixups(reader);
        break;
    case TYPDEF:
    case LOCSYM:
    case VERNUM:
    case VENDEXT:
        break;
    case COMDAT:
    case CEXTDEF:
        refuse(reader, for_cpp);
        break;
    default:
        refuse(reader, "it has an unknown kind of record");
    }
}

/* Translators differ on the checksum, and linkers ignore it. */
static enum record_type read_record(struct reader *reader)
{
    reader->at = reader->end = reader->next;
    size_t left = (size_t)(reader->file_end - reader->next);
    size_t size = left < RECORD_HEAD ? 0 : bytes_word(reader->next + 1);
    if (size == 0 || size > left - RECORD_HEAD)
        return refuse(reader, "it is cut short");
    enum record_type type = reader->next[0] & ~1;
    reader->wide = reader->next[0] & 1;
    reader->at = reader->next + RECORD_HEAD;
    reader->end = reader->at + size - 1;
    if (!reader->object->name && type != THEADR && type != LHEADR)
        return refuse(reader, "a module does not begin with its name");
    read_contents(reader, type);
    if (!reader->fault)
        reader->next = reader->end + 1;
    return type;
}

struct omf_object *omf_object_new(void)
{
    enum { STRING_BLOCK = 512 };
    struct omf_object *object = g_new(struct omf_object, 1);
    *object = (struct omf_object){
        .segments = g_array_new(false, false, sizeof(struct omf_segment)),
        .publics = g_array_new(false, false, sizeof(struct omf_public)),
        .externals = g_array_new(false, false, sizeof(struct omf_external)),
        .data = g_array_new(false, false, sizeof(struct omf_data)),
        .fixups = g_array_new(false, false, sizeof(struct omf_fixup)),
        .lines = g_array_new(false, false, sizeof(struct omf_line)),
        .comments = g_array_new(false, false, sizeof(struct omf_comment)),
        .groups = g_ptr_array_new(),
        .bytes = g_byte_array_sized_new(1),
        .strings = g_string_chunk_new(STRING_BLOCK),
    };
    return object;
}

void omf_object_free(void *data)
{
    struct omf_object *object = data;
    if (!object)
        return;
    GArray *arrays[] = {object->segments, object->publics, object->externals, object->data,
                        object->fixups,   object->lines,   object->comments};
    for (size_t i = 0; i < G_N_ELEMENTS(arrays); i++)
        g_array_unref(arrays[i]);
    g_ptr_array_unref(object->groups);
    g_byte_array_unref(object->bytes);
    g_string_chunk_free(object->strings);
    g_free(object);
}

static struct omf_object *read_module(struct reader *reader, const char *path, GError **error)
{
    reader->names = g_ptr_array_new();
    reader->blocks = g_array_new(false, false, sizeof(struct block));
    reader->contents = g_array_new(false, false, sizeof(unsigned));
    reader->object = omf_object_new();
    reader->last_data = OMF_NONE;
    memset(reader->numbered_files, 0, sizeof reader->numbered_files);
    for (unsigned i = 0; i < THREADS; i++)
        reader->threads[false][i].index = reader->threads[true][i].index = OMF_NONE;
    while (read_record(reader) != MODEND && !reader->fault) {
    }
    g_ptr_array_unref(reader->names);
    g_array_unref(reader->blocks);
    g_array_unref(reader->contents);
    if (!reader->fault)
        return reader->object;
    omf_object_free(reader->object);
    base_fail(error, BASE_ERROR_INPUT, "%s cannot be linked, as %s (at byte %td); %s", path,
              reader->fault, reader->next - reader->file,
              reader->fault == for_cpp ? "link it with its compiler's linker, and give the .exe"
                                       : "build it again");
    return NULL;
}

static struct reader reader_of(GBytes *file)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    bytes = bytes ? bytes : (const uint8_t *)"";
    return (struct reader){.file = bytes, .next = bytes, .file_end = bytes + size};
}

struct omf_object *omf_object_read(const char *path, GBytes *file, GError **error)
{
    struct reader reader = reader_of(file);
    return read_module(&reader, path, error);
}

bool omf_is_object(GBytes *file)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    return size > RECORD_HEAD && bytes[0] == THEADR && bytes_word(bytes + 1) == bytes[3] + 2;
}

/* A library's header fills one page, and each module begins on one. Returns 0 for other files. */
static size_t page_size(GBytes *file)
{
    size_t size = 0;
    const uint8_t *bytes = g_bytes_get_data(file, &size);
    if (size < RECORD_HEAD || bytes[0] != LIBRARY_HEADER)
        return 0;
    size_t page = RECORD_HEAD + bytes_word(bytes + 1);
    return page >= OMF_PARAGRAPH && (page & (page - 1)) == 0 ? page : 0;
}

bool omf_is_library(GBytes *file)
{
    return page_size(file) > 0;
}

/* The dictionary at the end only repeats the modules' public names. */
GPtrArray *omf_library_read(const char *path, GBytes *file, GError **error)
{
    struct reader reader = reader_of(file);
    const size_t page = page_size(file), size = g_bytes_get_size(file);
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(omf_object_free);
    for (size_t at = page; at >= size || reader.file[at] != LIBRARY_END;) {
        reader.next = reader.file + MIN(at, size);
        if (objects->len == MOST_MEMBERS)
            refuse(&reader, "it has more modules than a library can list");
        struct omf_object *object = read_module(&reader, path, error);
        if (!object)
            return NULL;
        g_ptr_array_add(objects, object);
        at = ((size_t)(reader.next - reader.file) + page - 1) & ~(page - 1);
    }
    return g_steal_pointer(&objects);
}

unsigned omf_find_segment(const struct omf_object *object, const char *name)
{
    for (unsigned i = 0; i < object->segments->len; i++)
        if (g_ascii_strcasecmp(g_array_index(object->segments, struct omf_segment, i).name, name) ==
            0)
            return i;
    return OMF_NONE;
}
