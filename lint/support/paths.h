// Paths that the user wrote, or will read. A function that fails leaves the cause in errno.
#pragma once

#include "support/files.h"

// Resolved `path` relative to resolved `directory`, with ".." where needed.
const char *path_from(Arena *arena, const char *directory, const char *path);

Strings paths_resolve(Arena *arena, const Strings *paths);

// Whether `path` is one of `others`, or lies below one. All are resolved.
bool path_is_among(const char *path, const Strings *others);

// The top of the git work tree that holds the resolved path, or NULL.
const char *repository_of(Arena *arena, const char *path);

// Like file_replace, but it follows links, creates missing directories, and writes into a pipe or
// a device such as /dev/stdout.
bool file_deliver(Arena *arena, const char *path, const void *data, size_t size);

// Between two resolved paths; lower is nearer. A step up counts for more than any number down.
long path_distance(const char *from, const char *to);

// Gives an existing file, under all of its names, new contents. It must be writable itself.
bool file_rewrite(Arena *arena, const char *path, const void *data, size_t size);
