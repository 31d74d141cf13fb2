/* What an assembler makes of one source file: a whole program, or an object for the linker. */
#ifndef EMU_SOURCE_MODULE_H
#define EMU_SOURCE_MODULE_H

#include "emu/source/internal.h"
#include "emu/source/omf/object.h"

/* Places count within this object's own part of one of its `segments`. */
struct module_label {
    const char *name; /* from source_keep() */
    unsigned segment;
    uint32_t offset;
};

struct module_span {
    unsigned segment;
    struct source_span span;
};

struct module {
    /* Without an object, this is the program: bytes, origin, sections, symbols and spans, but not
     * yet finished. With one, it has only documents, constants and warnings. */
    struct source *source;
    struct omf_object *object;
    GPtrArray *members; /* the objects of a library */
    bool for_linking;   /* set beforehand: source that could be either is to make an object */
    /* What the object does not tell. A label takes the place of a public name that has the same
     * place and differs only in letter case. Without spans, the linker makes them from the
     * object's lines, whose files it looks up with source_find_file(), the first by default. */
    GArray *labels, *spans;
};

struct module *module_new(const char *path);
void module_free(struct module *module);
typedef struct module Module;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Module, module_free)

/* Whether the file is, or is named as, an object or a library. */
bool module_is_built(const char *path, GBytes *contents);

/* These add names in lower case to a set that frees them: those that others can link to, and those
 * that a line in any dialect seems to define or to export. */
void module_list_publics(const struct module *module, GHashTable *names);
void module_list_defined(const char *line, GHashTable *names);

/* The line that seems to define a name. Its `file` is NULL if there is none. */
struct source_location module_find_definition(const struct module *module, const char *name);

#endif
