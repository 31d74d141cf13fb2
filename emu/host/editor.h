/* Lines from the terminal, with editing, history and completion. */
#ifndef EMU_HOST_EDITOR_H
#define EMU_HOST_EDITOR_H

#include <glib.h>
#include <stdbool.h>

struct host_editor_hooks {
    void *context;
    const char *prompt;
    /* Waits until host_standard_input is ready. Returning false breaks the line off. */
    bool (*await)(void *context);
    /* The words that could stand at the end of `line`, in place of its last one, `*word`. */
    GPtrArray *(*words)(void *context, const char *line, const char **word);
};

struct host_editor *host_editor_new(const struct host_editor_hooks *hooks);
void host_editor_free(struct host_editor *editor);
/* The next line, which starts as `draft` unless that is NULL; NULL at the end of input. If it was
 * broken off, `entered` is false and it is what had been typed. g_free() it. */
char *host_editor_read(struct host_editor *editor, const char *draft, bool *entered);

#endif
