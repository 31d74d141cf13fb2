#include "emu/base/output.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <string.h>

#include "emu/base/claim.h"
#include "emu/base/text.h"
#include "emu/host/file.h"
#include "emu/host/spool.h"
#include "emu/host/terminal.h"

enum { TELLING_SIZE = 4096 };

struct output {
    char *path;
    const struct output_kind *kind;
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

static bool may_replace(const struct output *output, GError **error)
{
    if (output->target && !claim_output(output->path, error))
        return false;
    if (host_file_at(output->target).size == 0)
        return true;
    FILE *old = g_fopen(output->target, "rb");
    if (!old)
        return base_fail_errno(error, "check what is in", output->path);
    char start[TELLING_SIZE];
    size_t size = fread(start, 1, sizeof start, old);
    fclose(old);
    g_autoptr(GRegex) own =
        g_regex_new(output->kind->start, G_REGEX_RAW | G_REGEX_DOTALL | G_REGEX_ANCHORED, 0, NULL);
    return g_regex_match_full(own, start, (gssize)size, 0, 0, NULL, NULL) ||
           base_fail(error, BASE_ERROR_INPUT,
                     "will not overwrite %s, which is not %s; give another name, or remove that "
                     "file first",
                     output->path, output->kind->name);
}

struct output *output_open(const char *path, const struct output_kind *kind, GError **error)
{
    g_autoptr(Output) output = g_new0(struct output, 1);
    output->path = g_strdup(path);
    output->kind = kind;
    if (choose_target(output))
        output->spool = host_spool_open(output->target);
    if (!output->spool)
        base_fail_errno(error, "write", path);
    return output->spool && may_replace(output, error) ? g_steal_pointer(&output) : NULL;
}

const char *output_path(const struct output *output)
{
    return output->path;
}

FILE *output_stream(struct output *output)
{
    return output->spool;
}

static bool copy_to(FILE *spool, FILE *stream)
{
    if (!host_is_terminal(stream))
        return host_spool_copy(spool, stream);
    g_autoptr(GString) all = g_string_new(NULL);
    rewind(spool);
    for (int byte; (byte = getc(spool)) != EOF;)
        g_string_append_c(all, (char)byte);
    g_autofree char *text = text_printable(all->str);
    return fputs(text, stream) >= 0 && fflush(stream) == 0;
}

static bool deliver(const struct output *output)
{
    if (output->standard)
        return copy_to(output->spool, output->standard);
    if (output->target)
        return host_spool_replace(output->spool, output->target);
    FILE *device = g_fopen(output->path, "wb");
    bool copied = device && copy_to(output->spool, device);
    return device && fclose(device) == 0 && copied;
}

bool output_commit(struct output *output, GError **error)
{
    if (!may_replace(output, error))
        return false;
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
    claim_release_output(output->path);
    g_free(output->target);
    g_free(output->path);
    g_free(output);
}
