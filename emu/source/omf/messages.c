/* The linker's errors, each at the source line that caused it where that is known. */
#include <stdarg.h>

#include "emu/base/text.h"
#include "emu/source/omf/internal.h"

const char *part_path(const struct part *part)
{
    return part->module ? part->module->source->path : "the linker";
}

static bool has_text(const struct part *part)
{
    return part->module && part->module->object;
}

struct source_location part_line(const struct part *part, unsigned segment, uint32_t offset)
{
    for (unsigned i = 0; has_text(part) && i < part->module->spans->len; i++) {
        const struct module_span *at = &g_array_index(part->module->spans, struct module_span, i);
        if (at->segment == segment && offset - at->span.offset < at->span.size)
            return at->span.at;
    }
    return (struct source_location){0};
}

char *part_place(const struct part *part, struct source_location at)
{
    if (at.file)
        return g_strdup_printf("%s:%u", at.file->name, at.line);
    return part->module && part->module->members
               ? g_strdup_printf("%s (%s)", part_path(part), part->object->name)
               : g_strdup(part_path(part));
}

bool link_fail(struct link *link, const struct part *part, struct source_location at,
               const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *whole = part_place(part, (struct source_location){0});
    source_diagnose(link->diagnostics, SOURCE_ERROR, at.file ? at.file->name : whole, at.line,
                    message);
    return false;
}

void link_warn(struct link *link, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    source_diagnose(link->diagnostics, SOURCE_WARNING, part_path(link->parts->pdata[0]), 0,
                    message);
}

static struct source_location find_definition(const struct part *part, const char *name)
{
    return has_text(part) ? module_find_definition(part->module, name)
                          : (struct source_location){0};
}

static struct source_location line_of(const struct definition *definition)
{
    const struct omf_public *entry = definition->entry;
    struct source_location at = find_definition(definition->part, entry->name);
    return at.file ? at : part_line(definition->part, entry->segment, entry->offset);
}

void link_fail_doubled(struct link *link, const struct definition *first,
                       const struct definition *second)
{
    struct source_location earlier = line_of(first), later = line_of(second);
    g_autofree char *place = part_place(first->part, earlier);
    if (earlier.file && later.file && strcmp(earlier.file->name, later.file->name) == 0)
        link_fail(link, second->part, later,
                  "'%s' is defined twice, as both %s and %s include this line; define it in one "
                  "module",
                  second->entry->name, part_path(first->part), part_path(second->part));
    else
        link_fail(link, second->part, later,
                  "'%s' is defined here and in %s; rename one, or do not make both public",
                  second->entry->name, place);
}

static char *advise(const struct link *link, const char *name)
{
    for (unsigned p = 0; p < link->parts->len; p++) {
        struct source_location at = find_definition(link->parts->pdata[p], name);
        if (at.file)
            return g_strdup_printf("%s:%u has it, but needs PUBLIC (in NASM, GLOBAL) for it",
                                   at.file->name, at.line);
    }
    unsigned count = 0;
    g_autofree const char **names =
        (const char **)g_hash_table_get_keys_as_array(link->defined.exact, &count);
    g_autofree char *near = text_near_matches(name, names, count);
    if (near)
        return g_strdup_printf("did you mean %s? Otherwise add its module with --with", near);
    for (unsigned p = 0; p < link->parts->len; p++) {
        const char *library = ((struct part *)link->parts->pdata[p])->object->library;
        if (library)
            return g_strdup_printf("add its module, or the library %s, with --with", library);
    }
    return g_strdup("add its source, object or library with --with");
}

void link_fail_undefined(struct link *link, const struct part *part, unsigned external)
{
    const struct omf_object *object = part->object;
    struct source_location at = {0};
    for (unsigned i = 0; i < object->fixups->len; i++) {
        const struct omf_fixup *fixup = ITEM(object->fixups, fixup, i);
        if (fixup->address.target.method == OMF_BY_EXTERNAL &&
            fixup->address.target.index == external) {
            at = part_line(part, fixup->segment, fixup->offset);
            break;
        }
    }
    const char *name = ITEM(object->externals, external, external)->name;
    g_autofree char *advice = advise(link, name);
    link_fail(link, part, at, "no module defines '%s'; %s", name, advice);
}
