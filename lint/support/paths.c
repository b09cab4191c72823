#include "support/paths.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_from(Arena *arena, const char *directory, const char *path)
{
    if (path_is_within(path, directory))
        return path_relative(path, directory);
    return text_format(arena, "../%s", path_from(arena, path_directory(arena, directory), path));
}

Strings paths_resolve(Arena *arena, const Strings *paths)
{
    Strings resolved = {0};
    vec_each (path, paths)
        vec_push(arena, &resolved, path_resolve(arena, *path));
    return resolved;
}

bool path_is_among(const char *path, const Strings *others)
{
    vec_each (other, others)
        if (path_is_within(path, *other))
            return true;
    return false;
}

const char *repository_of(Arena *arena, const char *path)
{
    for (; !text_equal(path, "/"); path = path_directory(arena, path))
        if (access(path_join(arena, path, ".git"), F_OK) == 0)
            return path;
    return NULL;
}

bool file_deliver(Arena *arena, const char *path, const void *data, size_t size)
{
    struct stat status;
    if (lstat(path, &status) != 0 || S_ISREG(status.st_mode))
        return make_directories(arena, path_directory(arena, path)) && file_replace(arena, path, data, size);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    bool is_written = file_write_all(descriptor, data, size);
    return close(descriptor) == 0 && is_written;
}

static long count_slashes(const char *path)
{
    long count = 0;
    for (; *path; path++)
        count += *path == '/';
    return count;
}

long path_distance(const char *from, const char *to)
{
    enum {
        STEP_UP = 64,
    };
    size_t common = 0;
    while (from[common] && from[common] == to[common])
        common++;
    return count_slashes(from + common) * STEP_UP + count_slashes(to + common);
}

// The room is claimed first, so that a full disk leaves the old contents whole.
static bool overwrite(const char *path, const void *data, size_t size)
{
    int descriptor = open(path, O_WRONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    errno = posix_fallocate(descriptor, 0, (off_t)size);
    bool is_written =
        !errno && file_write_all(descriptor, data, size) && ftruncate(descriptor, (off_t)size) == 0;
    return close(descriptor) == 0 && is_written;
}

bool file_rewrite(Arena *arena, const char *path, const void *data, size_t size)
{
    struct stat status;
    if (access(path, W_OK) != 0 || stat(path, &status) != 0)
        return false;
    // Ctrl-C must leave neither half a file nor a temporary one.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    bool is_written =
        status.st_nlink > 1 ? overwrite(path, data, size) : file_replace(arena, path, data, size);
    sigprocmask(SIG_SETMASK, &before, NULL);
    return is_written;
}
