/* What the files of emu/source share. */
#ifndef EMU_SOURCE_INTERNAL_H
#define EMU_SOURCE_INTERNAL_H

#include <string.h>

#include "emu/source/source.h"

struct source {
    char *path;
    GBytes *bytes;
    uint32_t origin;
    bool lacks_start;
    bool assembled, compiled;
    bool linked;     /* a linker's record of it has been read */
    const char *cpu; /* that is declared for all instructions so far; "" if there is none */
    GStringChunk *strings;
    GPtrArray *warnings; /* ends with NULL */
    GPtrArray *files;    /* of struct source_document */
    GArray *sections, *symbols, *spans;
    size_t label_count;          /* the symbols that are not constants */
    GHashTable *labels_by_value; /* for disassembly */
};

struct source_document {
    struct source_file file;
    GPtrArray *lines;          /* the storage of `file.lines` */
    unsigned index;            /* among the source's files, until it is finished */
    bool listed;               /* the assembler did read it */
    const char *folder, *text; /* not made UTF-8; they last only as long as the workspace */
};

/* Cuts the next token out of `*rest`, passing over any `separators` before it; NULL at the end. */
static inline char *source_next_token(char **rest, const char *separators)
{
    char *token = *rest + strspn(*rest, separators);
    *rest = token + strcspn(token, separators);
    if (**rest)
        *(*rest)++ = '\0';
    return *token ? token : NULL;
}

/* ---- source.c ---- */

struct source *source_new(const char *path);
/* A copy in valid UTF-8 that lives as long as the source. `length` may be -1. */
const char *source_keep(struct source *source, const char *text, gssize length);

/* Sorts and indexes what has been added. */
void source_finish(struct source *source);

/* ---- open.c ---- */

bool source_is_text(const char *path, GBytes *contents); /* by its name, or else its contents */
/* The ways to read a path from another machine, longest first: "C:\GAME\MAIN.C" gives
 * C/GAME/MAIN.C, GAME/MAIN.C and MAIN.C. */
GStrv source_path_ends(const char *path);
/* As file_read(), and notes that the program depends on the file. */
GBytes *source_read_file(const struct source_options *options, const char *path, size_t limit,
                         GError **error);

/* ---- diagnostics.c ---- */

/* Adds one to the array, and returns it. */
struct source_diagnostic *source_diagnose(GPtrArray *diagnostics, enum source_severity severity,
                                          const char *file, unsigned line, const char *message);
/* Adds to its message, in brackets. */
void source_remark(struct source_diagnostic *diagnostic, const char *format, ...)
    G_GNUC_PRINTF(2, 3);
/* Fails with the first error, and says how many more there are. */
bool source_fail_with(const GPtrArray *diagnostics, GError **error);
/* Makes the first few the source's warnings. */
void source_show_warnings(struct source *source, const GPtrArray *diagnostics);

/* ---- symbols.c ---- */

/* `kind` is SOURCE_CONSTANT or SOURCE_LABEL; source_index_symbols() tells the labels apart. */
void source_add_symbol(struct source *source, const char *name, enum source_symbol_kind kind,
                       uint32_t value, uint32_t offset);
void source_index_symbols(struct source *source);

/* ---- lines.c ---- */

struct source_document *source_add_document(struct source *source, const char *name);
void source_document_free(void *document);
void source_set_line(struct source_document *document, unsigned line, const char *kept_text);
/* Sets every line, from text that clean_text() gave. */
void source_set_text(struct source *source, struct source_document *document, const char *text);
void source_index_lines(struct source *source);

/* ---- nasm/map.c ---- */

/* Adds the origin, sections and symbols of a NASM map. Returns the length of the binary that it
 * describes, or -1 if it lists no sections. */
int64_t source_read_map(struct source *source, const char *text);

/* ---- nasm/listing.c ---- */

/* Adds spans from a listing that NASM made of a workspace, whose files are the source's documents
 * and whose map has been read. */
void source_read_own_listing(struct source *source, const char *text);

/* The same for a module, whose object takes the place of the map. */
struct module;
void source_read_object_listing(struct module *module, const char *text);

/* Adds documents and spans from any NASM listing, and sections and labels unless a map gave them.
 * Adds no spans and returns false if it does not describe the source's bytes. */
bool source_read_listing(struct source *source, const char *text, const char *main_name);

#endif
