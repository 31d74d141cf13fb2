#include "emu/machine/dos/tree.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

/* Both kinds of note hold the version of the base's file that the guest deleted or copied. */
#define MARKER_PREFIX ".deleted."
#define ORIGIN_PREFIX ".copied."

static void node_free(gpointer data)
{
    struct dos_node *node = data;
    g_clear_pointer(&node->children, g_tree_destroy);
    g_clear_pointer(&node->draft, g_byte_array_unref);
    g_free(node->base);
    g_free(node->top);
    g_free(node);
}

void dos_tree_forget(struct dos_tree *tree)
{
    g_clear_pointer(&tree->root, node_free);
    tree->nodes_read = 0;
}

char *dos_tree_locate(const struct dos_tree *tree, const struct dos_node *node,
                      struct host_file *file)
{
    return node->top ? host_path_within(tree->top, node->top, file)
                     : host_path_within(tree->base, node->base, file);
}

static gint compare_names(gconstpointer a, gconstpointer b, gpointer unused)
{
    (void)unused;
    return strcmp(a, b);
}

static gint compare_listed(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorted, so that the choice among names that differ only in case is not the host's. */
static GPtrArray *list_folder(const char *path)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GDir) folder = path ? g_dir_open(path, 0, NULL) : NULL;
    for (const char *name; folder && (name = g_dir_read_name(folder));)
        g_ptr_array_add(names, g_strdup(name));
    g_ptr_array_sort(names, compare_listed);
    return names;
}

static struct dos_node *node_new(struct dos_node *folder, const char *name, uint8_t attributes)
{
    struct dos_node *node = g_new0(struct dos_node, 1);
    node->name = dos_name_of_host(name);
    node->parent = folder;
    node->attributes = attributes;
    g_tree_replace(folder->children, node->name.text, node);
    return node;
}

static struct dos_node *child_of_host_name(const struct dos_node *folder, const char *name)
{
    return g_tree_lookup(folder->children, dos_name_of_host(name).text);
}

/* The attributes of an entry, or 0 if the guest does not see it. */
static uint8_t classify(const char *root, const char *name, const char *path)
{
    struct host_file file = host_entry_at(path);
    if (file.kind == HOST_LINK) /* and stays one, if it leads out */
        g_free(host_path_within(root, path, &file));
    if (name[0] == '.')
        return 0;
    return file.kind == HOST_FOLDER ? DOS_FOLDER : file.kind == HOST_PLAIN ? DOS_ARCHIVE : 0;
}

static char *version_of(const char *path)
{
    struct host_file file = host_file_at(path);
    return g_strdup_printf("%jd bytes at %jd.%09ld\n", (intmax_t)file.size,
                           (intmax_t)file.modified.tv_sec, file.modified.tv_nsec);
}

static char *note_name(const char *prefix, const struct dos_node *node)
{
    return g_strconcat(prefix, node->name.text, NULL);
}

static bool is_as_noted(const char *prefix, const struct dos_node *node)
{
    g_autofree char *name = note_name(prefix, node);
    g_autofree char *path = g_build_filename(node->parent->top, name, NULL);
    g_autofree char *version = version_of(node->base), *noted = NULL;
    return host_entry_at(path).size == (int64_t)strlen(version) &&
           g_file_get_contents(path, &noted, NULL, NULL) && strcmp(noted, version) == 0;
}

/* By the change time, which unlike the modification time cannot be set or copied. chmod and a new
 * hard link move it too, and the note tells those from an edit. */
static bool edited_after(const struct dos_node *node, const char *other, const char *note_prefix)
{
    struct host_file since = host_file_at(other);
    return since.kind && host_file_at(node->base).changed_ns > since.changed_ns &&
           !is_as_noted(note_prefix, node);
}

/* The user has edited a file since the guest changed its copy. The guest should see the edit. */
static bool set_aside(struct dos_tree *tree, const struct dos_node *node, const char *name)
{
    if (tree->rehearsal)
        return tree->held_back = true;
    g_autofree char *path = g_build_filename(node->parent->top, name, NULL);
    g_autofree char *aside = g_strdup_printf("%s/.older.XXXXXX.%s", node->parent->top, name);
    int reserved = g_mkstemp(aside);
    if (reserved < 0 || !g_close(reserved, NULL) || g_rename(path, aside) != 0)
        return false;
    g_autofree char *line = g_strdup_printf(
        "%s is newer than the program's copy, which is now kept as %s", node->base, aside);
    tree->warn(tree->context, line);
    return true;
}

/* A link to a folder on the way here would make a tree without end, and one layer, which may lie
 * inside the other, must not be reached through it. */
static bool leads_back(const struct dos_tree *tree, const struct dos_node *folder, const char *path)
{
    struct host_file file = host_file_at(path);
    bool back = !file.kind || host_same_file(file, host_file_at(tree->top));
    for (; folder && !back; folder = folder->parent)
        back = host_same_file(file, host_file_at(folder->base)) ||
               host_same_file(file, host_file_at(folder->top));
    return back;
}

static void read_base_entry(const struct dos_tree *tree, struct dos_node *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder->base, name, NULL);
    uint8_t attributes = classify(tree->base, name, path);
    if (attributes == DOS_FOLDER && leads_back(tree, folder, path))
        return;
    if (attributes && !child_of_host_name(folder, name))
        node_new(folder, name, attributes)->base = g_steal_pointer(&path);
}

static void read_marker(struct dos_tree *tree, struct dos_node *folder, const char *name)
{
    if (!g_str_has_prefix(name, MARKER_PREFIX))
        return;
    struct dos_node *node = g_tree_lookup(folder->children, name + strlen(MARKER_PREFIX));
    g_autofree char *path = g_build_filename(folder->top, name, NULL);
    if (tree->base && node && !edited_after(node, path, MARKER_PREFIX)) {
        dos_tree_drop(node);
        tree->hides = true;
    }
}

static void read_top_entry(struct dos_tree *tree, struct dos_node *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder->top, name, NULL);
    uint8_t attributes = classify(tree->top, name, path);
    struct dos_node *node = child_of_host_name(folder, name);
    if (!attributes || (node && node->top) ||
        (attributes == DOS_FOLDER && leads_back(tree, folder, path)))
        return;
    if (!node || node->attributes != attributes)
        node = node_new(folder, name, attributes);
    else if (attributes != DOS_FOLDER && edited_after(node, path, ORIGIN_PREFIX) &&
             set_aside(tree, node, name))
        return;
    node->top = g_steal_pointer(&path);
}

GTree *dos_tree_children(struct dos_tree *tree, struct dos_node *folder)
{
    if (folder->children)
        return folder->children;
    folder->children = g_tree_new_full(compare_names, NULL, NULL, node_free);
    g_autoptr(GPtrArray) base = list_folder(folder->base);
    g_autoptr(GPtrArray) top = list_folder(folder->top);
    for (guint i = 0; i < base->len; i++)
        read_base_entry(tree, folder, base->pdata[i]);
    for (guint i = 0; i < top->len; i++)
        read_marker(tree, folder, top->pdata[i]);
    for (guint i = 0; i < top->len; i++)
        read_top_entry(tree, folder, top->pdata[i]);
    tree->nodes_read += base->len + top->len;
    return folder->children;
}

static struct dos_node *find_child(struct dos_tree *tree, struct dos_node *folder, const char *name)
{
    if (!dos_node_is_folder(folder))
        return NULL;
    GTree *children = dos_tree_children(tree, folder);
    struct dos_node *node = child_of_host_name(folder, name);
    if (node || !dos_name_is_legal(name))
        return node;
    struct dos_padded padded = dos_name_pad(name);
    return g_tree_lookup(children, dos_name_unpad(&padded).text);
}

struct dos_node *dos_tree_find(struct dos_tree *tree, const char *path)
{
    if (!tree->root) {
        tree->root = g_new0(struct dos_node, 1);
        tree->root->attributes = DOS_FOLDER;
        tree->root->base = g_strdup(tree->base);
        if (tree->top && g_file_test(tree->top, G_FILE_TEST_IS_DIR))
            tree->root->top = g_strdup(tree->top);
    }
    struct dos_node *node = tree->root;
    g_auto(GStrv) parts = g_strsplit(path, "\\", -1);
    for (char **part = parts; *part; part++)
        node = find_child(tree, node, *part);
    return node;
}

static bool make_top_folder(struct dos_tree *tree, struct dos_node *folder)
{
    if (folder->top)
        return true;
    g_autofree char *name = folder->parent ? g_path_get_basename(folder->base) : NULL;
    g_autofree char *path = name ? dos_tree_place(tree, folder->parent, name) : g_strdup(tree->top);
    if (!path || (name ? g_mkdir : g_mkdir_with_parents)(path, HOST_FOLDER_MODE) != 0)
        return false;
    folder->top = g_steal_pointer(&path);
    return true;
}

char *dos_tree_place(struct dos_tree *tree, struct dos_node *folder, const char *name)
{
    errno = EROFS;
    if (tree->rehearsal || !tree->top || !make_top_folder(tree, folder))
        return NULL;
    struct host_file file;
    g_autofree char *real = dos_tree_locate(tree, folder, &file);
    return real ? g_build_filename(folder->top, name, NULL) : NULL;
}

struct dos_node *dos_tree_add(struct dos_node *folder, const char *top, uint8_t attributes)
{
    g_autofree char *name = g_path_get_basename(top);
    struct dos_node *node = node_new(folder, name, attributes);
    node->top = g_strdup(top);
    return node;
}

struct dos_node *dos_tree_add_draft(struct dos_node *folder, const char *name, uint8_t attributes)
{
    struct dos_node *node = node_new(folder, name, attributes);
    node->draft = g_byte_array_new();
    return node;
}

void dos_tree_move_draft(struct dos_node *node, struct dos_node *folder, const char *name)
{
    g_tree_steal(node->parent->children, node->name.text);
    node->name = dos_name_of_host(name);
    node->parent = folder;
    g_tree_replace(folder->children, node->name.text, node);
}

static bool write_note(struct dos_tree *tree, const char *prefix, struct dos_node *node)
{
    g_autofree char *name = note_name(prefix, node);
    g_autofree char *path = dos_tree_place(tree, node->parent, name);
    g_autofree char *version = version_of(node->base);
    return path && g_file_set_contents_full(path, version, -1,
                                            G_FILE_SET_CONTENTS_CONSISTENT |
                                                G_FILE_SET_CONTENTS_ONLY_EXISTING,
                                            HOST_FILE_MODE, NULL);
}

bool dos_tree_note_origin(struct dos_tree *tree, struct dos_node *node)
{
    return write_note(tree, ORIGIN_PREFIX, node);
}

bool dos_tree_hide(struct dos_tree *tree, struct dos_node *node)
{
    return !node->base || write_note(tree, MARKER_PREFIX, node);
}

void dos_tree_clear_notes(const struct dos_tree *tree, const struct dos_node *folder)
{
    g_autoptr(GPtrArray) names = list_folder(tree->base ? folder->top : NULL);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder->top, names->pdata[i], NULL);
        if (g_str_has_prefix(names->pdata[i], MARKER_PREFIX) ||
            g_str_has_prefix(names->pdata[i], ORIGIN_PREFIX))
            g_unlink(path);
    }
}

void dos_tree_drop(struct dos_node *node)
{
    g_tree_remove(node->parent->children, node->name.text);
}
