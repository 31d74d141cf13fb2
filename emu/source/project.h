/* The files that source may name. Source can come from anyone, and what it includes shows in
 * reports that are passed on, so it gets its own project and nothing else of the user's. */
#ifndef EMU_SOURCE_PROJECT_H
#define EMU_SOURCE_PROJECT_H

#include <glib.h>
#include <stdbool.h>

/* The working folder, a source's `folder` as below, and the `named` folders, which end with NULL
 * and may be NULL. */
struct project *project_new(const char *folder, const char *const *named);
void project_free(struct project *project);
typedef struct project Project;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Project, project_free)

/* Adds a source's folder and its git work tree or else its parent, unless that is a place for
 * unrelated things: the home folder, one for temporary files, or the root. */
void project_add_source_folder(struct project *project, const char *folder);

/* Adds a file, or all of a folder, that the user named. */
void project_add_named(struct project *project, const char *path);

/* Goes by where the file really is, past links and "..". */
bool project_has(const struct project *project, const char *path);

#endif
