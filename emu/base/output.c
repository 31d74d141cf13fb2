#include "emu/base/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "emu/host/file.h"
#include "emu/host/spool.h"

struct output {
    char *path;
    char *target;   /* the regular file to replace, or NULL to write in place */
    FILE *standard; /* stdout or stderr, if that is where the path leads */
    FILE *spool;
};

/* Leaves the cause of a failure in errno. */
static bool choose_target(struct output *output)
{
    if (strcmp(output->path, "-") == 0) {
        output->standard = stdout;
        return true;
    }
    struct host_file file = host_file_at(output->path);
    if (file.kind == HOST_ABSENT) {
        output->target = g_strdup(output->path);
        return errno == ENOENT && output->path[0] != '\0';
    }
    if (file.kind == HOST_FOLDER) {
        errno = EISDIR;
        return false;
    }
    output->standard = host_same_file(file, host_file_behind(stdout))   ? stdout
                       : host_same_file(file, host_file_behind(stderr)) ? stderr
                                                                        : NULL;
    if (!output->standard && file.kind == HOST_PLAIN)
        output->target = host_real_path(output->path);
    return output->standard || host_may_write(output->path);
}

struct output *output_open(const char *path, GError **error)
{
    g_autoptr(Output) output = g_new0(struct output, 1);
    output->path = g_strdup(path);
    if (choose_target(output))
        output->spool = host_spool_open(output->target);
    if (output->spool)
        return g_steal_pointer(&output);
    base_fail_errno(error, "write", path);
    return NULL;
}

const char *output_path(const struct output *output)
{
    return output->path;
}

FILE *output_stream(struct output *output)
{
    return output->spool;
}

static bool deliver(const struct output *output)
{
    if (output->standard)
        return host_spool_copy(output->spool, output->standard);
    if (output->target)
        return host_spool_replace(output->spool, output->target);
    FILE *device = g_fopen(output->path, "wb");
    bool copied = device && host_spool_copy(output->spool, device);
    return device && fclose(device) == 0 && copied;
}

bool output_commit(struct output *output, GError **error)
{
    errno = ENOSPC; /* stands if a write failed earlier, whose own errno is gone */
    bool spooled = fflush(output->spool) == 0 && !ferror(output->spool);
    return (spooled && deliver(output)) || base_fail_errno(error, "write", output->path);
}

void output_free(struct output *output)
{
    if (!output)
        return;
    if (output->spool)
        fclose(output->spool);
    g_free(output->target);
    g_free(output->path);
    g_free(output);
}
