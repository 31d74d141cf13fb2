#include "emu/source/shelf.h"

#include "emu/host/file.h"
#include "emu/source/nasm/labels.h"
#include "emu/source/omf/lines.h"
#include "emu/source/toolchain.h"

struct source_shelf {
    GHashTable *entries; /* by all that bears on the result, apart from the files */
};

struct entry {
    struct module *module;
    GBytes *contents;
    GPtrArray *files, *diagnostics;
    char *state; /* of the files */
};

static void free_entry(void *data)
{
    struct entry *entry = data;
    g_clear_pointer(&entry->module, module_free);
    g_bytes_unref(entry->contents);
    g_ptr_array_unref(entry->files);
    g_ptr_array_unref(entry->diagnostics);
    g_free(entry->state);
    g_free(entry);
}

struct source_shelf *source_shelf_new(void)
{
    struct source_shelf *shelf = g_new(struct source_shelf, 1);
    shelf->entries = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_entry);
    return shelf;
}

void source_shelf_free(struct source_shelf *shelf)
{
    g_hash_table_unref(shelf->entries);
    g_free(shelf);
}

static char *key_of(const char *path, bool for_linking, const struct source_options *options)
{
    GString *key = g_string_new(NULL);
    const char *const texts[] = {path, options->assembler, options->cpu, options->prologue,
                                 options->epilogue};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_append_printf(key, "%s\n", texts[i] ? texts[i] : "");
    for (const char *const *define = options->defines; define && *define; define++)
        g_string_append_printf(key, "D%s\n", *define);
    for (const char *const *dir = options->include_dirs; dir && *dir; dir++)
        g_string_append_printf(key, "I%s\n", *dir);
    g_string_append_printf(key, "%d", for_linking);
    return g_string_free(key, false);
}

/* NULL if one has changed since `time`, as it may have while it was being assembled. */
static char *state_of(const GPtrArray *files, int64_t time)
{
    g_autoptr(GString) state = g_string_new(NULL);
    for (unsigned i = 0; i < files->len; i++) {
        struct host_file file = host_file_at(files->pdata[i]);
        if (file.changed_ns / 1000 >= time)
            return NULL;
        g_string_append_printf(state, "%ju %jd %jd,", (uintmax_t)file.number, (intmax_t)file.size,
                               (intmax_t)file.changed_ns);
    }
    return g_strdup(state->str);
}

/* A whole program is handed over, and so is not kept. */
static bool is_current(const struct entry *entry, GBytes *contents)
{
    g_autofree char *state = state_of(entry->files, INT64_MAX);
    return entry->module && entry->module->source && g_strcmp0(state, entry->state) == 0 &&
           g_bytes_equal(entry->contents, contents);
}

static struct module *read_built(const char *path, GBytes *contents,
                                 const struct source_options *options, GError **error)
{
    g_autoptr(Module) module = module_new(path);
    if (omf_is_library(contents))
        module->members = omf_library_read(path, contents, error);
    else
        module->object = omf_object_read(path, contents, error);
    if (module->object) {
        nasm_add_labels(module);
        omf_add_source(module, options);
    }
    return module->object || module->members ? g_steal_pointer(&module) : NULL;
}

static struct entry *make(const char *path, const char *folder, GBytes *contents, bool for_linking,
                          const struct source_options *given, GError **error)
{
    const int64_t start = g_get_real_time();
    struct entry *entry = g_new(struct entry, 1);
    struct source_options options = *given;
    entry->contents = g_bytes_new(g_bytes_get_data(contents, NULL), g_bytes_get_size(contents));
    entry->files = options.files_read = g_ptr_array_new_with_free_func(g_free);
    entry->diagnostics = options.diagnostics = source_diagnostics_new();
    entry->module = module_is_built(path, contents)
                        ? read_built(path, contents, &options, error)
                        : toolchain_assemble(path, folder, contents, for_linking, &options, error);
    entry->state = state_of(entry->files, start);
    return entry;
}

struct module *shelf_open(const char *path, const char *folder, GBytes *contents, bool for_linking,
                          const struct source_options *options, GError **error)
{
    g_autofree char *key = key_of(path, for_linking, options);
    struct entry *entry = g_hash_table_lookup(options->shelf->entries, key);
    if (!entry || !is_current(entry, contents)) {
        entry = make(path, folder, contents, for_linking, options, error);
        g_hash_table_insert(options->shelf->entries, g_steal_pointer(&key), entry);
    }
    for (unsigned i = 0; options->files_read && i < entry->files->len; i++)
        g_ptr_array_add(options->files_read, g_strdup(entry->files->pdata[i]));
    for (unsigned i = 0; i < entry->diagnostics->len; i++) {
        const struct source_diagnostic *own = entry->diagnostics->pdata[i];
        source_diagnose(options->diagnostics, own->severity, own->file, own->line, own->message)
            ->subject = g_strdup(own->subject);
    }
    return entry->module;
}
