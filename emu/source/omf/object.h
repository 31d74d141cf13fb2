/* An object module in Intel's OMF, as DOS assemblers and compilers write it.
 *
 * Indices count from 0 here, and every one has been checked. Names are as the file has them, so
 * they need not be UTF-8. */
#ifndef EMU_SOURCE_OMF_OBJECT_H
#define EMU_SOURCE_OMF_OBJECT_H

#include <stdint.h>

#include "emu/base/error.h"

#define OMF_NONE G_MAXUINT /* as an index */

enum { OMF_PARAGRAPH = 16, OMF_SEGMENT_SIZE = 0x10000, OMF_MEMORY = 1 << 20 };

enum omf_combine { OMF_PRIVATE, OMF_PUBLIC, OMF_STACK, OMF_COMMON, OMF_ABSOLUTE };

struct omf_segment {
    const char *name, *class_name;
    enum omf_combine combine;
    uint32_t size, alignment;
    uint32_t address; /* linear, if it is absolute */
    unsigned group;   /* or OMF_NONE */
    bool use32;       /* its instructions are encoded for a 32-bit segment */
    bool debugging;   /* it is for a debugger, and no part of the program */
};

/* A name that this module defines. */
struct omf_public {
    const char *name;
    bool local;              /* only this module's externals see it */
    unsigned group, segment; /* each may be OMF_NONE */
    uint16_t frame;          /* without a segment */
    uint32_t offset;
};

/* A name that it uses. A communal is a variable that the linker makes if no module defines it. */
struct omf_external {
    const char *name;
    bool local;
    enum { OMF_PLAIN, OMF_NEAR_COMMUNAL, OMF_FAR_COMMUNAL } kind;
    uint32_t size;
    unsigned fallback; /* the external that stands in for a weak one, or OMF_NONE */
};

/* Bytes of a segment, with repeated blocks written out. */
struct omf_data {
    unsigned segment;
    uint32_t offset, size;
    uint32_t start; /* in the object's `bytes` */
};

enum omf_method {
    OMF_BY_SEGMENT,
    OMF_BY_GROUP,
    OMF_BY_EXTERNAL,
    OMF_BY_NUMBER,   /* the index is a paragraph */
    OMF_BY_LOCATION, /* these two are for frames only */
    OMF_BY_TARGET,
};

struct omf_datum {
    enum omf_method method;
    unsigned index;
};

/* A target, and the segment register's value, or frame, from which it is to be reached. */
struct omf_address {
    struct omf_datum frame, target;
    uint32_t displacement;
};

/* Bytes to which an address is added: its offset, then its frame if `with_frame`. */
struct omf_fixup {
    unsigned segment;
    uint32_t offset;
    unsigned after; /* this many of the object's `data` */
    uint8_t offset_size;
    bool high_byte, with_frame;
    bool relative; /* to the end of these bytes, as in a near CALL */
    struct omf_address address;
};

struct omf_line {
    const char *file;
    unsigned line, segment;
    uint32_t offset;
};

/* Translators keep their debugging information in these. */
struct omf_comment {
    uint8_t class;
    bool wide;            /* its offsets have 32 bits */
    const uint8_t *bytes; /* a zero byte follows them */
    size_t size;
};

struct omf_object {
    const char *name;
    /* Of struct omf_segment, omf_public and so on, in the file's order. */
    GArray *segments, *publics, *externals, *data, *fixups, *lines, *comments;
    GPtrArray *groups;   /* their names */
    const char *library; /* the first that it asks for, as by INCLUDELIB, or NULL */
    GByteArray *bytes;
    bool dos_order; /* DOSSEG */
    bool has_start;
    struct omf_address start;
    GStringChunk *strings;
};

/* Whether the file begins as an object or a library does. */
bool omf_is_object(GBytes *file);
bool omf_is_library(GBytes *file);

/* `path` is for messages. */
struct omf_object *omf_object_read(const char *path, GBytes *file, GError **error);
struct omf_object *omf_object_new(void); /* an empty one */
void omf_object_free(void *data);        /* accepts NULL */

/* Returns an array that owns each `struct omf_object *` of a file that is a library. */
GPtrArray *omf_library_read(const char *path, GBytes *file, GError **error);

/* The first segment of that name in any letter case, or OMF_NONE. */
unsigned omf_find_segment(const struct omf_object *object, const char *name);

#endif
