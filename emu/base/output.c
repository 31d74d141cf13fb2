#include "emu/base/output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { NEW_FILE_MODE = 0666, PERMISSION_BITS = 0777 };

struct output {
    char *path;
    char *target;   /* the regular file to replace, or NULL to write in place */
    FILE *standard; /* stdout or stderr, if that is where the path leads */
    FILE *spool;
};

/* Holds back Ctrl-C and its kin while a temporary file has a name. */
static sigset_t block_signals(void)
{
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

static FILE *standard_stream_of(const struct stat *file)
{
    FILE *streams[] = {stdout, stderr};
    for (size_t i = 0; i < G_N_ELEMENTS(streams); i++) {
        struct stat open;
        if (fstat(fileno(streams[i]), &open) == 0 && open.st_dev == file->st_dev &&
            open.st_ino == file->st_ino)
            return streams[i];
    }
    return NULL;
}

/* These helpers leave the cause of a failure in errno. */
static bool choose_target(struct output *output)
{
    struct stat file;
    if (strcmp(output->path, "-") == 0) {
        output->standard = stdout;
        return true;
    }
    if (stat(output->path, &file) != 0) {
        output->target = strdup(output->path);
        return errno == ENOENT && output->path[0] != '\0';
    }
    if (S_ISDIR(file.st_mode)) {
        errno = EISDIR;
        return false;
    }
    output->standard = standard_stream_of(&file);
    if (!output->standard && S_ISREG(file.st_mode))
        output->target = realpath(output->path, NULL);
    return output->standard || access(output->path, W_OK) == 0;
}

/* A spool beside the target also proves that its folder can be written. */
static bool open_spool(struct output *output)
{
    g_autofree char *name = output->target
                                ? g_strconcat(output->target, ".XXXXXX", NULL)
                                : g_build_filename(g_get_tmp_dir(), "emu13-XXXXXX", NULL);
    sigset_t before = block_signals();
    int descriptor = g_mkstemp(name);
    if (descriptor >= 0) {
        unlink(name);
        output->spool = fdopen(descriptor, "w+b");
    }
    sigprocmask(SIG_SETMASK, &before, NULL);
    return output->spool != NULL;
}

struct output *output_open(const char *path, GError **error)
{
    g_autoptr(Output) output = g_new0(struct output, 1);
    output->path = g_strdup(path);
    if (choose_target(output) && open_spool(output))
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

static bool copy_spool(FILE *spool, FILE *to)
{
    char block[1 << 16];
    rewind(spool);
    for (size_t count; (count = fread(block, 1, sizeof block, spool)) > 0;)
        if (fwrite(block, 1, count, to) != count)
            return false;
    return !ferror(spool) && fflush(to) == 0;
}

static bool copy_and_close(FILE *spool, FILE *to)
{
    if (!to)
        return false;
    bool copied = copy_spool(spool, to);
    return fclose(to) == 0 && copied;
}

static bool replace_target(const struct output *output)
{
    g_autofree char *name = g_strconcat(output->target, ".XXXXXX", NULL);
    int descriptor = g_mkstemp_full(name, O_WRONLY, NEW_FILE_MODE);
    if (descriptor < 0)
        return false;
    struct stat old;
    if (stat(output->target, &old) == 0)
        fchmod(descriptor, old.st_mode & PERMISSION_BITS);
    if (copy_and_close(output->spool, fdopen(descriptor, "wb")) &&
        rename(name, output->target) == 0)
        return true;
    int cause = errno;
    unlink(name);
    errno = cause;
    return false;
}

static bool deliver(const struct output *output)
{
    if (output->standard)
        return copy_spool(output->spool, output->standard);
    if (!output->target)
        return copy_and_close(output->spool, fopen(output->path, "wb"));
    sigset_t before = block_signals();
    bool replaced = replace_target(output);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return replaced;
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
    free(output->target);
    g_free(output->path);
    g_free(output);
}
