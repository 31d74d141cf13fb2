#include "emu/base/claim.h"

#include "emu/host/file.h"

/* Sets of paths, since a file's number goes to another once it is replaced. */
static GHashTable *inputs, *outputs;
G_LOCK_DEFINE_STATIC(claims);

/* Adds the path to one set, and fails if the other has the same file. */
static bool claim(const char *path, GHashTable **own, GHashTable **other, GError **error)
{
    struct host_file file = host_file_at(path);
    if (file.kind != HOST_PLAIN)
        return true;
    G_LOCK(claims);
    if (!*own)
        *own = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(*own, g_strdup(path));
    g_autoptr(GList) rivals = *other ? g_hash_table_get_keys(*other) : NULL;
    const GList *rival = rivals;
    while (rival && !host_same_file(file, host_file_at(rival->data)))
        rival = rival->next;
    if (rival)
        base_fail(error, BASE_ERROR_INPUT,
                  "writing %s would overwrite the input '%s'; give the output another name",
                  own == &outputs ? path : (char *)rival->data,
                  own == &outputs ? (char *)rival->data : path);
    G_UNLOCK(claims);
    return !rival;
}

bool claim_input(const char *path, GError **error)
{
    return claim(path, &inputs, &outputs, error);
}

bool claim_output(const char *path, GError **error)
{
    return claim(path, &outputs, &inputs, error);
}

void claim_release_output(const char *path)
{
    G_LOCK(claims);
    if (outputs)
        g_hash_table_remove(outputs, path);
    G_UNLOCK(claims);
}
