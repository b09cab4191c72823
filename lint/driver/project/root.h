// Where a project ends.
#pragma once

#include "support/files.h"

#include <sys/stat.h>
#include <unistd.h>

static inline bool is_common_ground(Arena *arena, const char *directory)
{
    const char *home = getenv("HOME");
    struct stat status;
    return text_equal(directory, "/") || (home && text_equal(directory, path_resolve(arena, home))) ||
           stat(directory, &status) != 0 || (status.st_mode & S_ISVTX);
}

static inline const char *indexed_root(Arena *arena, const char *directory)
{
    for (const char *at = directory; !is_common_ground(arena, at); at = path_directory(arena, at))
        if (access(path_join(arena, at, ".git"), F_OK) == 0)
            return at;
    const char *parent = path_directory(arena, directory);
    return is_common_ground(arena, parent) ? directory : parent;
}
