#include "emu/source/build.h"

#include "emu/base/file.h"
#include "emu/host/file.h"
#include "emu/source/clean.h"
#include "emu/source/omf/link.h"
#include "emu/source/project.h"
#include "emu/source/shelf.h"

enum { MOST_NEIGHBOURS = 1024, MOST_NEIGHBOUR_BYTES = 64 << 20 };

/* A file beside the main one that may define a missing name. */
struct neighbour {
    char *path;
    GBytes *contents;
    GHashTable *names; /* that it seems to define, in lower case */
    bool opened;
    struct module *module; /* NULL if it did not open */
    GPtrArray *diagnostics;
};

struct build {
    const char *path, *folder;
    struct source_options options; /* for modules other than the main one */
    struct link *link;
    GHashTable *linked; /* real paths */
    bool from_object;
    GPtrArray *neighbours;
    GString *found; /* the names of those that were linked */
    const char *other_program,
        *its_name; /* one that was left out, and a missing name that it has */
};

static bool is_linked(const struct build *build, const char *path)
{
    g_autofree char *real = host_real_path(path);
    return real && g_hash_table_contains(build->linked, real);
}

static void note_linked(struct build *build, const char *path)
{
    char *real = host_real_path(path);
    if (real)
        g_hash_table_add(build->linked, real);
}

static bool add(struct build *build, const struct module *module, GError **error)
{
    if (!module->object && !module->members)
        return base_fail(error, BASE_ERROR_INPUT,
                         "%s makes a whole program, and no object that could be linked with others",
                         module->source->path);
    link_add(build->link, module);
    note_linked(build, module->source->path);
    /* A file that it includes is no module of its own. */
    for (size_t i = 0; module->source->assembled && i < source_file_count(module->source); i++)
        note_linked(build, source_file(module->source, i)->name);
    return true;
}

/* So that `--with *.asm` may name the main file too. */
static bool add_named(struct build *build, const char *given, GError **error)
{
    g_autofree char *found = file_find(given);
    const char *path = found ? found : given;
    if (is_linked(build, path))
        return true;
    g_autoptr(GBytes) contents =
        source_read_file(&build->options, path, SOURCE_MAX_TEXT_SIZE, error);
    g_autofree char *folder = g_path_get_dirname(path);
    if (contents && !module_is_built(path, contents) && !source_is_text(path, contents))
        return base_fail(error, BASE_ERROR_INPUT,
                         "%s is no source, OMF object or library, so it cannot be linked", path);
    const struct module *module =
        contents ? shelf_open(path, folder, contents, true, &build->options, error) : NULL;
    return module && add(build, module, error);
}

/* ---- Modules beside the main one ---- */

static void free_neighbour(void *data)
{
    struct neighbour *neighbour = data;
    g_free(neighbour->path);
    g_bytes_unref(neighbour->contents);
    g_hash_table_unref(neighbour->names);
    g_ptr_array_unref(neighbour->diagnostics);
    g_free(neighbour);
}

static void open_neighbour(const struct build *build, struct neighbour *neighbour)
{
    if (neighbour->opened)
        return;
    struct source_options options = build->options;
    options.diagnostics = neighbour->diagnostics;
    g_autoptr(GError) failure = NULL;
    neighbour->opened = true;
    neighbour->module =
        shelf_open(neighbour->path, build->folder, neighbour->contents, true, &options, &failure);
    if (failure && !source_first_error(neighbour->diagnostics))
        source_diagnose(neighbour->diagnostics, SOURCE_ERROR, neighbour->path, 0, failure->message);
    /* From here on the names are the true ones. */
    if (neighbour->module) {
        g_hash_table_remove_all(neighbour->names);
        module_list_publics(neighbour->module, neighbour->names);
    }
}

/* Source is assembled only once it seems to have a name that is missing. */
static void add_neighbour(struct build *build, const char *path, GBytes *contents)
{
    struct neighbour *neighbour = g_new(struct neighbour, 1);
    *neighbour = (struct neighbour){g_strdup(path), g_bytes_ref(contents),
                                    g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                                    .diagnostics = source_diagnostics_new()};
    g_ptr_array_add(build->neighbours, neighbour);
    if (module_is_built(path, contents)) {
        open_neighbour(build, neighbour);
        return;
    }
    g_autofree char *text = clean_text(path, contents, NULL);
    for (char *rest = text, *line; rest && (line = source_next_token(&rest, "\n"));)
        module_list_defined(line, neighbour->names);
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static void list_folder(GPtrArray *paths, const char *folder, const char *extensions)
{
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    for (const char *name; entries && (name = g_dir_read_name(entries));)
        if (file_has_any_extension(name, extensions))
            g_ptr_array_add(paths, strcmp(folder, ".") == 0 ? g_strdup(name)
                                                            : g_build_filename(folder, name, NULL));
}

/* Libraries are also looked for in the folders for includes. */
static void find_neighbours(struct build *build)
{
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Project) project = project_new(build->folder, build->options.include_dirs);
    list_folder(paths, build->folder, ".asm .nas .obj .lib");
    for (const char *const *dir = build->options.include_dirs; dir && *dir; dir++) {
        if (!host_same_file(host_file_at(*dir), host_file_at(build->folder)))
            list_folder(paths, *dir, ".lib");
    }
    g_ptr_array_sort(paths, compare_paths);
    size_t size = 0;
    for (unsigned i = 0; i < MIN(paths->len, MOST_NEIGHBOURS) && size < MOST_NEIGHBOUR_BYTES; i++) {
        const char *path = paths->pdata[i];
        if (host_file_at(path).kind != HOST_PLAIN || !project_has(project, path) ||
            is_linked(build, path))
            continue;
        g_autoptr(GBytes) contents =
            source_read_file(&build->options, path, SOURCE_MAX_TEXT_SIZE, NULL);
        size += contents ? g_bytes_get_size(contents) : 0;
        if (contents)
            add_neighbour(build, path, contents);
    }
}

enum { SAME_KIND, BROKEN, OTHER_KIND, LIBRARY, OTHER_PROGRAM };

/* The lowest rank is chosen. Source goes before an object, which may be an old build of it, even
 * if the source has an error; but objects go first if the program itself is one. A module with a
 * start of its own is another program, and is never linked unasked. */
static unsigned rank_of(const struct build *build, const struct neighbour *neighbour)
{
    const struct module *module = neighbour->module;
    if (!module)
        return build->from_object ? LIBRARY : BROKEN;
    if (module->members)
        return LIBRARY;
    if (module->object && module->object->has_start && link_has_start(build->link))
        return OTHER_PROGRAM;
    return module_is_built(neighbour->path, neighbour->contents) == build->from_object ? SAME_KIND
                                                                                       : OTHER_KIND;
}

/* C puts an underscore before the names in its source, and so do assemblers that follow it. */
static bool may_define(const struct neighbour *neighbour, const char *folded)
{
    return g_hash_table_contains(neighbour->names, folded) ||
           (!neighbour->module && *folded == '_' &&
            g_hash_table_contains(neighbour->names, folded + 1));
}

/* Returns the best neighbour that defines the name, and sets `*rival` if another is as good. */
static struct neighbour *find_definer(const struct build *build, const char *name,
                                      const struct neighbour **rival)
{
    g_autofree char *folded = g_ascii_strdown(name, -1);
    struct neighbour *best = NULL;
    for (unsigned i = 0; i < build->neighbours->len; i++) {
        struct neighbour *neighbour = build->neighbours->pdata[i];
        if (!may_define(neighbour, folded) || is_linked(build, neighbour->path))
            continue;
        open_neighbour(build, neighbour);
        if (!may_define(neighbour, folded))
            continue;
        if (!best || rank_of(build, neighbour) < rank_of(build, best)) {
            best = neighbour;
            *rival = NULL;
        } else if (rank_of(build, neighbour) == rank_of(build, best)) {
            *rival = neighbour;
        }
    }
    return best;
}

/* The user did not name these files, and so is told how they come into it. */
static bool fail_after_search(const struct build *build, GError **error)
{
    struct source_diagnostic *failure = source_first_error(build->options.diagnostics);
    if (build->other_program)
        source_remark(failure, "%s defines '%s', but has a start address of its own",
                      build->other_program, build->its_name);
    if (build->found->len > 0)
        source_remark(failure, "emu13 chose %s for missing names; --with chooses others",
                      build->found->str);
    return source_fail_with(build->options.diagnostics, error);
}

static bool take_neighbour(struct build *build, struct neighbour *neighbour, GError **error)
{
    GPtrArray *diagnostics = build->options.diagnostics;
    g_ptr_array_extend_and_steal(diagnostics, neighbour->diagnostics);
    neighbour->diagnostics = source_diagnostics_new();
    g_string_append_printf(build->found, "%s%s", build->found->len ? ", " : "", neighbour->path);
    return neighbour->module ? add(build, neighbour->module, error)
                             : fail_after_search(build, error);
}

/* What is in doubt waits, since a module that is certain may settle it. */
static bool add_neighbours(struct build *build, GError **error)
{
    for (bool first = true;; first = false) {
        g_autoptr(GPtrArray) missing = link_missing(build->link);
        if (first && missing->len > 0)
            find_neighbours(build);
        struct neighbour *certain = NULL, *broken = NULL;
        g_autoptr(GError) doubt = NULL;
        build->other_program = NULL;
        for (unsigned i = 0; i < missing->len && !certain; i++) {
            const struct neighbour *rival = NULL;
            struct neighbour *best = find_definer(build, missing->pdata[i], &rival);
            if (best && rank_of(build, best) == OTHER_PROGRAM) {
                build->other_program = best->path;
                build->its_name = missing->pdata[i];
            } else if (best && !best->module) {
                broken = broken ? broken : best;
            } else if (!rival) {
                certain = best;
            } else if (!doubt) {
                base_fail(&doubt, BASE_ERROR_INPUT,
                          "%s needs '%s', which both %s and %s define; choose one with --with",
                          build->path, (const char *)missing->pdata[i], best->path, rival->path);
            }
        }
        if (!certain && doubt)
            return base_fail(error, BASE_ERROR_INPUT, "%s", doubt->message);
        if (!certain && !broken)
            return true;
        if (!take_neighbour(build, certain ? certain : broken, error))
            return false;
    }
}

/* ---- The program ---- */

static struct source *link_all(struct build *build, const struct module *first, GError **error)
{
    const struct source_options *options = &build->options;
    if (first->members) {
        base_fail(error, BASE_ERROR_INPUT,
                  "%s is a library; give the program that uses it, and add this with --with",
                  build->path);
        return NULL;
    }
    bool added = add(build, first, error);
    for (const char *const *path = options->modules; added && path && *path; path++)
        added = add_named(build, *path, error);
    if (!added || !add_neighbours(build, error))
        return NULL;
    const unsigned said = options->diagnostics->len;
    g_autofree char *note = g_strdup_printf("linked with %s", build->found->str);
    if (build->found->len > 0)
        source_diagnose(options->diagnostics, SOURCE_WARNING, build->path, 0, note);
    struct source *source = link_program(build->link, build->path, options->test_segment);
    /* Only the first few warnings are shown, and the assemblers may have had many. */
    for (unsigned i = said; source && i < options->diagnostics->len; i++)
        g_ptr_array_insert(options->diagnostics, (int)(i - said),
                           g_ptr_array_steal_index(options->diagnostics, i));
    if (!source)
        fail_after_search(build, error);
    return source;
}

static struct source *link_modules(const struct module *first, struct build build, GError **error)
{
    g_autoptr(Link) link = link_new(build.options.diagnostics);
    g_autoptr(GPtrArray) neighbours = g_ptr_array_new_with_free_func(free_neighbour);
    g_autoptr(GHashTable) linked = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GString) found = g_string_new(NULL);
    build.link = link;
    build.neighbours = neighbours;
    build.linked = linked;
    build.found = found;
    build.options.prologue = build.options.epilogue = NULL;
    return link_all(&build, first, error);
}

struct source *build_program(const char *path, const char *folder, GBytes *contents,
                             const struct source_options *given, GError **error)
{
    struct source_options options = *given;
    struct source_shelf *own = given->shelf ? NULL : source_shelf_new();
    options.shelf = own ? own : given->shelf;
    const bool for_linking = options.modules && *options.modules;
    struct module *first = shelf_open(path, folder, contents, for_linking, &options, error);
    struct source *source = NULL;
    if (first && (for_linking || first->object || first->members))
        source = link_modules(
            first,
            (struct build){path, folder, options, .from_object = module_is_built(path, contents)},
            error);
    else if (first)
        source = g_steal_pointer(&first->source);
    if (source) {
        source_finish(source);
        source_show_warnings(source, options.diagnostics);
    }
    g_clear_pointer(&own, source_shelf_free);
    return source;
}
