#include "emu/host/file.h"

#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static struct host_file describe(int failed, const struct stat *info)
{
    if (failed)
        return (struct host_file){0};
    return (struct host_file){.kind = S_ISREG(info->st_mode)   ? HOST_PLAIN
                                      : S_ISDIR(info->st_mode) ? HOST_FOLDER
                                      : S_ISLNK(info->st_mode) ? HOST_LINK
                                                               : HOST_SPECIAL,
                              .shared = info->st_mode & S_ISVTX,
                              .device = info->st_dev,
                              .number = info->st_ino,
                              .size = info->st_size,
                              .modified = info->st_mtim,
                              .changed_ns = info->st_ctim.tv_sec * INT64_C(1000000000) +
                                            info->st_ctim.tv_nsec};
}

struct host_file host_file_at(const char *path)
{
    struct stat info;
    return describe(!path || stat(path, &info), &info);
}

struct host_file host_entry_at(const char *path)
{
    struct stat info;
    return describe(lstat(path, &info), &info);
}

struct host_file host_file_behind(FILE *stream)
{
    struct stat info;
    return describe(fstat(fileno(stream), &info), &info);
}

char *host_real_path(const char *path)
{
    return path ? realpath(path, NULL) : NULL;
}

char *host_path_within(const char *root, const char *path, struct host_file *file)
{
    g_autofree char *real_root = host_real_path(root), *real = host_real_path(path);
    if (!real_root || !real || !g_str_has_prefix(real, real_root))
        return NULL;
    char next = real[strlen(real_root)];
    if (next != '/' && next != '\0' && strcmp(real_root, "/") != 0)
        return NULL;
    *file = host_file_at(real);
    return file->kind == HOST_PLAIN || file->kind == HOST_FOLDER ? g_steal_pointer(&real) : NULL;
}

bool host_may_write(const char *path)
{
    return access(path, W_OK) == 0;
}

bool host_make(const char *path, bool folder)
{
    if (folder)
        return mkdir(path, HOST_FOLDER_MODE) == 0;
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL, HOST_FILE_MODE);
    return descriptor >= 0 && close(descriptor) == 0;
}

bool host_set_modified(const char *path, struct timespec modified)
{
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, modified};
    return utimensat(AT_FDCWD, path, times, AT_SYMLINK_NOFOLLOW) == 0;
}

FILE *host_open_existing(const char *path, bool writing)
{
    int descriptor =
        open(path, (writing ? O_WRONLY : O_RDONLY) | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    FILE *stream = descriptor >= 0 ? fdopen(descriptor, writing ? "wb" : "rb") : NULL;
    if (stream)
        setvbuf(stream, NULL, _IONBF, 0);
    return stream;
}

int64_t host_position(FILE *stream)
{
    return ftello(stream);
}

bool host_seek(FILE *stream, int64_t position)
{
    return fseeko(stream, position, SEEK_SET) == 0;
}

bool host_resize(FILE *stream, int64_t size)
{
    return ftruncate(fileno(stream), size) == 0;
}
