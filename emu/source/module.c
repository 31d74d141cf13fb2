#include "emu/source/module.h"

#include "emu/base/file.h"
#include "emu/source/statement.h"

struct module *module_new(const char *path)
{
    struct module *module = g_new0(struct module, 1);
    module->source = source_new(path);
    module->labels = g_array_new(false, false, sizeof(struct module_label));
    module->spans = g_array_new(false, false, sizeof(struct module_span));
    return module;
}

void module_free(struct module *module)
{
    g_array_unref(module->spans);
    g_array_unref(module->labels);
    omf_object_free(module->object);
    g_clear_pointer(&module->members, g_ptr_array_unref);
    source_free(module->source);
    g_free(module);
}

bool module_is_built(const char *path, GBytes *contents)
{
    return file_has_any_extension(path, ".obj .lib") ||
           (!source_is_text(path, contents) && !source_has_binary_name(path) &&
            (omf_is_object(contents) || omf_is_library(contents)));
}

static void list_publics(void *data, void *names)
{
    const struct omf_object *object = data;
    for (unsigned i = 0; i < object->publics->len; i++) {
        const struct omf_public *entry = &g_array_index(object->publics, struct omf_public, i);
        if (!entry->local)
            g_hash_table_add(names, g_ascii_strdown(entry->name, -1));
    }
}

void module_list_publics(const struct module *module, GHashTable *names)
{
    if (module->object)
        list_publics(module->object, names);
    if (module->members)
        g_ptr_array_foreach(module->members, list_publics, names);
}

/* Empty if there is none. */
static struct statement_word defined_by(const char *line)
{
    const struct statement statement = statement_split(line);
    if (statement.label.length > 0)
        return statement.label;
    if (statement_word_in(statement.operation, "proc label"))
        return statement.operand;
    return statement_word_in(statement.operand, "proc label") ? statement.operation
                                                              : statement.label;
}

void module_list_defined(const char *line, GHashTable *names)
{
    const struct statement_word word = defined_by(line);
    if (word.length > 0)
        g_hash_table_add(names, g_ascii_strdown(word.text, (gssize)word.length));
    const struct statement statement = statement_split(line);
    if (!statement_word_in(statement.operation, "public global"))
        return;
    g_autofree char *list = statement_tidy(statement.operand.text);
    for (char *rest = list, *name; (name = source_next_token(&rest, " ,:]"));)
        g_hash_table_add(names, g_ascii_strdown(name, -1));
}

struct source_location module_find_definition(const struct module *module, const char *name)
{
    for (unsigned i = 0; i < module->source->files->len; i++) {
        const struct source_document *document = module->source->files->pdata[i];
        struct source_location at = {&document->file, 1};
        for (; document->listed && at.line <= at.file->line_count; at.line++) {
            const struct statement_word word = defined_by(source_text(at));
            if (word.length > 0 && statement_word_in(word, name))
                return at;
        }
    }
    return (struct source_location){0};
}
