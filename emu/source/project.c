#include "emu/source/project.h"

#include <string.h>

#include "emu/host/file.h"

struct project {
    GPtrArray *named, *implied; /* real paths */
};

static void add(GPtrArray *paths, const char *path)
{
    char *real = host_real_path(path);
    if (real)
        g_ptr_array_add(paths, real);
}

struct project *project_new(const char *folder, const char *const *named)
{
    struct project *project = g_new(struct project, 1);
    project->named = g_ptr_array_new_with_free_func(g_free);
    project->implied = g_ptr_array_new_with_free_func(g_free);
    add(project->implied, ".");
    project_add_source_folder(project, folder);
    for (; named && *named; named++)
        project_add_named(project, *named);
    return project;
}

void project_free(struct project *project)
{
    g_ptr_array_unref(project->named);
    g_ptr_array_unref(project->implied);
    g_free(project);
}

static bool is_root(const char *real)
{
    return *g_path_skip_root(real) == '\0';
}

static bool is_same(const char *path, const char *other)
{
    return host_same_file(host_file_at(path), host_file_at(other));
}

static bool holds_unrelated_things(const char *real)
{
    return is_root(real) || host_file_at(real).shared || is_same(real, g_get_home_dir()) ||
           is_same(real, g_get_tmp_dir());
}

static char *find_work_tree(const char *real)
{
    if (holds_unrelated_things(real))
        return NULL;
    g_autofree char *mark = g_build_filename(real, ".git", NULL);
    g_autofree char *parent = g_path_get_dirname(real);
    return g_file_test(mark, G_FILE_TEST_EXISTS) ? g_strdup(real) : find_work_tree(parent);
}

void project_add_source_folder(struct project *project, const char *folder)
{
    g_autofree char *real = host_real_path(folder);
    add(project->implied, real);
    if (!real || holds_unrelated_things(real))
        return;
    g_autofree char *tree = find_work_tree(real), *parent = g_path_get_dirname(real);
    if (tree || !holds_unrelated_things(parent))
        add(project->implied, tree ? tree : parent);
}

void project_add_named(struct project *project, const char *path)
{
    add(project->named, path);
}

static bool is_within(const char *folder, const char *path)
{
    g_autofree char *real = host_path_within(folder, path, &(struct host_file){0});
    return real != NULL;
}

/* Merely standing in the root or in the home folder does not make a project of the whole system, or
 * of the hidden files in which programs keep keys and passwords. */
static bool reaches(const char *folder, const char *real)
{
    if (!is_within(folder, real))
        return false;
    const char *below = real + strlen(folder) + !is_root(folder);
    const char *home = g_get_home_dir();
    if (is_root(folder) && strchr(below, G_DIR_SEPARATOR))
        return false;
    if (is_same(folder, home))
        return below[0] != '.';
    return !is_within(folder, home) || !is_within(home, real);
}

bool project_has(const struct project *project, const char *path)
{
    g_autofree char *real = host_real_path(path);
    for (unsigned i = 0; real && i < project->implied->len; i++)
        if (reaches(project->implied->pdata[i], real))
            return true;
    for (unsigned i = 0; real && i < project->named->len; i++)
        if (is_within(project->named->pdata[i], real))
            return true;
    return false;
}
