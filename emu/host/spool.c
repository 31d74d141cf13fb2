#include "emu/host/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "emu/host/file.h"

/* Holds back Ctrl-C and its kin while a temporary file has a name. */
static sigset_t block_signals(void)
{
    sigset_t all, before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    return before;
}

FILE *host_spool_open(const char *beside)
{
    g_autofree char *name = beside ? g_strconcat(beside, ".XXXXXX", NULL)
                                   : g_build_filename(g_get_tmp_dir(), "emu13-XXXXXX", NULL);
    sigset_t before = block_signals();
    int descriptor = g_mkstemp(name);
    if (descriptor >= 0)
        unlink(name);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return descriptor >= 0 ? fdopen(descriptor, "w+b") : NULL;
}

bool host_spool_copy(FILE *spool, FILE *to)
{
    char block[1 << 16];
    rewind(spool);
    for (size_t count; (count = fread(block, 1, sizeof block, spool)) > 0;)
        if (fwrite(block, 1, count, to) != count)
            return false;
    return !ferror(spool) && fflush(to) == 0;
}

bool host_spool_replace(FILE *spool, const char *path)
{
    g_autofree char *name = g_strconcat(path, ".XXXXXX", NULL);
    sigset_t before = block_signals();
    int descriptor = g_mkstemp_full(name, O_WRONLY, HOST_FILE_MODE);
    FILE *copy = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    struct stat old;
    if (copy && stat(path, &old) == 0)
        fchmod(descriptor, old.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
    bool copied = copy && host_spool_copy(spool, copy);
    bool replaced = copy && fclose(copy) == 0 && copied && rename(name, path) == 0;
    int cause = errno;
    if (!replaced && descriptor >= 0)
        unlink(name);
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return replaced;
}
