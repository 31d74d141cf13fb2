/* The source files that a record names. They were on another machine, so they are looked for near
 * the program; and as a program can come from anyone, only within its project. */
#ifndef EMU_SOURCE_COMPILED_TEXTS_H
#define EMU_SOURCE_COMPILED_TEXTS_H

#include "emu/source/compiled/record.h"

struct text {
    char *path;
    enum record_language language;
    char *whole;
    char **code; /* its lines without comments, in lower case */
    unsigned line_count;
    GPtrArray *includes; /* the names that C has in #include "..." */
    bool stale, reported;
    struct source_document *document; /* once it has one */
};

struct texts *texts_new(const char *program, const struct source_options *options);
void texts_free(struct texts *texts);
typedef struct texts Texts;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Texts, texts_free)

/* The same for each name of one file, and NULL if it cannot be had. */
struct text *texts_find(struct texts *texts, const char *name, enum record_language language);

/* Whether it was changed after that file was made, and not merely copied with it. */
bool text_is_newer(const struct text *text, const char *made);

/* Makes it one of the source's files, unless it is. */
const struct source_file *text_file(struct text *text, struct source *source);

/* "" if there is no such line. */
static inline const char *text_code(const struct text *text, unsigned line)
{
    return line > 0 && line <= text->line_count ? text->code[line - 1] : "";
}

#endif
