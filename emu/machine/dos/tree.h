/* The names on drive C:, as the union of two host folders. The base is only read. The top takes
 * every change: it is the overlay, or with write-through the user's folder, and then there is no
 * base. A marker file in the top hides a name of the base.
 *
 * A guest's path only selects among names that the host has listed, so it cannot lead out. Names
 * that begin with a dot, links that lead out or in a circle, special files and the layers
 * themselves are not listed. */
#ifndef EMU_MACHINE_DOS_TREE_H
#define EMU_MACHINE_DOS_TREE_H

#include <glib.h>

#include "emu/host/file.h"
#include "emu/machine/dos/names.h"
#include "emu/machine/dos/state.h"

struct dos_node {
    struct dos_name name;
    struct dos_node *parent;
    GTree *children;   /* by name; NULL until the folder has been read */
    char *base, *top;  /* host paths; NULL where that layer lacks it */
    GByteArray *draft; /* in a rehearsal: the contents, once it has been made or changed */
    uint8_t attributes;
    bool touched; /* in this run, at `stamp` */
    struct dos_stamp stamp;
};

struct dos_tree {
    char *base, *top;
    struct dos_node *root; /* what has been read so far */
    size_t nodes_read;
    bool hides;     /* a marker of an earlier run has hidden a name */
    bool rehearsal; /* changes are made to the nodes alone */
    bool held_back; /* there has been such a change */
    void (*warn)(void *context, const char *line);
    void *context;
};

/* Drops what has been read, and with it every node. */
void dos_tree_forget(struct dos_tree *tree);

/* Each part of the path matches a host name in full, or else is cut to 8.3. NULL if absent. */
struct dos_node *dos_tree_find(struct dos_tree *tree, const char *path);
GTree *dos_tree_children(struct dos_tree *tree, struct dos_node *folder);

static inline bool dos_node_is_folder(const struct dos_node *node)
{
    return node && node->attributes & DOS_FOLDER;
}

/* The node's host path without links, or NULL unless it is a file or folder inside its layer. */
char *dos_tree_locate(const struct dos_tree *tree, const struct dos_node *node,
                      struct host_file *file);

/* Where `name` in `folder` belongs in the top, whose folders it makes. NULL sets errno. */
char *dos_tree_place(struct dos_tree *tree, struct dos_node *folder, const char *name);
/* Enters an empty file or folder that the host does not have. */
struct dos_node *dos_tree_add_draft(struct dos_node *folder, const char *name, uint8_t attributes);
/* Gives a node another folder and name, and tells the host nothing. */
void dos_tree_move_draft(struct dos_node *node, struct dos_node *folder, const char *name);
/* Enters what the caller has just made at `top`. */
struct dos_node *dos_tree_add(struct dos_node *folder, const char *top, uint8_t attributes);
/* Notes which version of the base's file is about to be copied. False sets errno. */
bool dos_tree_note_origin(struct dos_tree *tree, struct dos_node *node);
/* Hides the node's part in the base from later runs. False sets errno. */
bool dos_tree_hide(struct dos_tree *tree, struct dos_node *node);
/* Removes markers and notes from a folder in the top, so that it can be removed in turn. */
void dos_tree_clear_notes(const struct dos_tree *tree, const struct dos_node *folder);
void dos_tree_drop(struct dos_node *node);

#endif
