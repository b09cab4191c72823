#include "support/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool read_to_end(Arena *arena, int descriptor, Buffer *contents)
{
    struct stat status;
    size_t expected = fstat(descriptor, &status) == 0 ? (size_t)status.st_size : 0;
    *contents = (Buffer){.items = arena_alloc(arena, expected + 2), .capacity = expected + 2};
    for (;;) {
        contents->items =
            vec_reserve(arena, contents->items, contents->count, contents->count + 2, &contents->capacity, 1);
        ssize_t size =
            read(descriptor, contents->items + contents->count, contents->capacity - contents->count - 1);
        if (size == 0 || (size < 0 && errno != EINTR))
            return size == 0;
        if (size > 0)
            contents->count += (size_t)size;
    }
}

bool file_read(Arena *arena, const char *path, Buffer *contents)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    bool complete = read_to_end(arena, descriptor, contents);
    int cause = errno;
    close(descriptor);
    errno = cause;
    return complete;
}

bool file_write_all(int descriptor, const void *data, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(descriptor, (const char *)data + done, size - done);
        if (written < 0 && errno != EINTR)
            return false;
        if (written > 0)
            done += (size_t)written;
    }
    return true;
}

bool file_replace(Arena *arena, const char *path, const void *data, size_t size)
{
    const char *temporary = text_format(arena, "%s.%d.tmp", path, (int)getpid());
    int descriptor = open(temporary, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return false;
    struct stat old;
    bool exists = stat(path, &old) == 0;
    // Only root can give a file away, and only root's replacement would have changed its owner.
    bool written = (!exists || geteuid() != 0 || fchown(descriptor, old.st_uid, old.st_gid) == 0) &&
                   (!exists || fchmod(descriptor, old.st_mode & 07777) == 0) &&
                   file_write_all(descriptor, data, size);
    if (close(descriptor) == 0 && written && rename(temporary, path) == 0)
        return true;
    int cause = errno;
    unlink(temporary);
    errno = cause;
    return false;
}

bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_directory(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

struct stat *file_statuses(Arena *arena, const Strings *paths)
{
    struct stat *statuses = arena_array(arena, struct stat, paths->count);
    const char *directory = "";
    int descriptor = -1;
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        size_t length = (size_t)(path_name(path) - path);
        if (length != strlen(directory) || strncmp(path, directory, length) != 0) {
            if (descriptor >= 0)
                close(descriptor);
            directory = text_slice(arena, path, length);
            descriptor = open(directory, O_PATH | O_CLOEXEC);
        }
        if ((descriptor < 0 ? stat(path, &statuses[i])
                            : fstatat(descriptor, path + length, &statuses[i], 0)) != 0)
            statuses[i] = (struct stat){0};
    }
    if (descriptor >= 0)
        close(descriptor);
    return statuses;
}

bool make_directories(Arena *arena, const char *path)
{
    if (is_directory(path))
        return true;
    const char *parent = path_directory(arena, path);
    return !text_equal(parent, path) && make_directories(arena, parent) &&
           (mkdir(path, 0777) == 0 || is_directory(path));
}

bool list_directory(Arena *arena, const char *path, Strings *names)
{
    *names = (Strings){0};
    DIR *directory = opendir(path);
    if (!directory)
        return false;
    for (const struct dirent *entry = readdir(directory); entry; entry = readdir(directory))
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            vec_push(arena, names, text_copy(arena, entry->d_name));
    closedir(directory);
    strings_sort(names);
    return true;
}

const char *path_join(Arena *arena, const char *directory, const char *name)
{
    if (name[0] == '/' || text_equal(directory, "."))
        return name;
    char *path = arena_alloc(arena, strlen(directory) + strlen(name) + 2);
    char *end = stpcpy(path, directory);
    if (end == path || end[-1] != '/')
        *end++ = '/';
    stpcpy(end, name);
    return path;
}

const char *path_directory(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : text_slice(arena, path, (size_t)(slash - path));
}

const char *path_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path_name(path), '.');
    return dot ? dot : "";
}

const char *path_resolve(Arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    if (realpath(path, resolved))
        return text_copy(arena, resolved);
    const char *parent = path_directory(arena, path);
    if (text_equal(parent, path))
        return path;
    return path_join(arena, path_resolve(arena, parent), path_name(path));
}

const char *path_from_program(Arena *arena, const char *path)
{
    const char *directory = path_directory(arena, path_resolve(arena, "/proc/self/exe"));
    return path_resolve(arena, path_join(arena, directory, path));
}

bool path_is_within(const char *path, const char *directory)
{
    size_t length = text_equal(directory, "/") ? 0 : strlen(directory);
    return strncmp(path, directory, length) == 0 && (path[length] == '/' || !path[length]);
}

const char *path_relative(const char *path, const char *directory)
{
    if (!path_is_within(path, directory) || text_equal(path, directory))
        return path;
    return path + (text_equal(directory, "/") ? 1 : strlen(directory) + 1);
}
